"""Options as people give them, read in one way for every front."""

import os
import re
from collections.abc import Callable, Iterable
from typing import Any

from swordmaster.cards.catalog import check_card_changes, load_cards, load_rules
from swordmaster.cards.rules import RuleSet
from swordmaster.deckbuilder.allowances import DEFAULT_STYLE
from swordmaster.deckbuilder.builder import BuildOptions
from swordmaster.deckbuilder.character import Character
from swordmaster.deckbuilder.entries import expand
from swordmaster.files.documents import rechecked
from swordmaster.files.errors import InputError, quoted
from swordmaster.files.messages import option

Note = Callable[[str], object]
"""Is told what the user should know."""
Progress = Callable[[int, int], None]
"""Is told (done, total) as the work goes on."""


def unwatched(*told: object) -> None:
    """Notes or progress that nobody is shown."""


def read_options(
    rules: object = None,
    cards: object = None,
    style: str | None = None,
    sets: int | None = None,
    allow: object = None,
    form: str | None = None,
) -> BuildOptions:
    files = expand(map(path_of, each_of(cards)))
    homebrew = tuple(card for path in files for card in load_cards(path))
    if rules and not isinstance(rules, RuleSet):
        files.append(path_of(rules))
        rules = load_rules(files[-1])
    in_force = rechecked(rules, "rules") if isinstance(rules, RuleSet) else load_rules()
    check_card_changes(in_force, homebrew)
    return BuildOptions(
        rules=in_force,
        homebrew=homebrew,
        style=str(style or DEFAULT_STYLE).strip().lower(),
        sets=sets,
        allow=tuple(key for each in each_of(allow) for key in str(each).split(",") if key.strip()),
        files=tuple(files),
        rules_chosen=bool(rules),
        form=str(form).strip() if form else None,
    )


def each_of(given: Any) -> list[Any]:
    """One value, several or none."""
    if isinstance(given, Iterable) and not isinstance(given, str | Character):
        return list(given)
    return [] if given is None else [given]


def path_of(given: object) -> str:
    if not isinstance(given, str | os.PathLike):
        raise InputError(f"{quoted(given)} is no path; name a file, as text or as a Path")
    return str(given)


def read_odds(given: str | float) -> float:
    """60%, 60 and 0.6 are the same. A bare 1 could be 1% or 100%, so it is refused."""
    if found := re.fullmatch(r"\s*([0-9]*\.?[0-9]+)\s*(%?)\s*", str(given)):
        figure = float(found[1])
        odds = figure / 100 if found[2] or figure > 1 else figure
        if 0 < odds < 1:
            return odds
    fix = "give a chance above 0% and below 100%, as in 60%"
    raise InputError(option("odds") + f" is {quoted(given)}; {fix}")
