"""The public functions. Each does what the command of its name does, and returns the result."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack, cast

from swordmaster.cards.rules import RuleSet
from swordmaster.deckbuilder.builder import BuildOptions, build
from swordmaster.deckbuilder.casting import Casting
from swordmaster.deckbuilder.character import Character
from swordmaster.deckbuilder.deck import MAX_DECK_CARDS, Deck
from swordmaster.deckbuilder.entries import expand
from swordmaster.deckbuilder.fighters import Fighter, read_options
from swordmaster.deckbuilder.legality import check, require_legal
from swordmaster.deckbuilder.styles import DEFAULT_STYLE
from swordmaster.files.documents import rechecked
from swordmaster.files.errors import InputError, SwordmasterError, quoted, whole_number
from swordmaster.files.reading import PathLike
from swordmaster.files.writing import Writer
from swordmaster.printout.choices import Choices, PerFighter

if TYPE_CHECKING:
    from swordmaster.engine.duel.game import Duel
    from swordmaster.engine.duel.matchup import Matchup
    from swordmaster.engine.duel.seating import BotLike
    from swordmaster.engine.summary import Summary
    from swordmaster.learning.environment import DuelEnv
    from swordmaster.preparation import Prepared

FighterLike = Deck | Character | PathLike
"""A deck, a character, or the path of a sheet, roster, folder, deck file or deck list."""

_log = logging.getLogger("swordmaster")


class DeckOptions(TypedDict, total=False):
    """The keywords of every function that may build a deck: `build`'s options."""

    rules: PathLike
    cards: PathLike
    style: str
    sets: int | None
    allow: Iterable[str]
    pick: Iterable[str]
    for_sheet: PathLike


class PrintOptions(DeckOptions, total=False):
    """The keywords of the functions that print: those, and `print`'s options."""

    format: str
    paper: str
    backs: str
    flip: str
    offset: tuple[float, float]
    bleed: float
    gutter: float
    ink_saver: bool
    font: PathLike
    colour: PerFighter
    portrait: PerFighter
    sleeved: bool
    thickness: float


def build_deck(fighter: FighterLike, **options: Unpack[DeckOptions]) -> Deck:
    """A legal deck for a character or sheet. A deck or deck file is checked, and kept as it is."""
    return _load([fighter], _casting(options), one_each=True)[0].deck


def check_deck(deck: Deck | PathLike, *, rules: PathLike | None = None) -> list[str]:
    """Every rule that the deck breaks, each with its fix. A legal deck has none."""
    casting = _casting({"rules": rules} if rules else {})
    deck = _sound(deck) if isinstance(deck, Deck) else casting.unchecked(_path(deck)).deck
    return list(check(deck, casting.options.rules).problems)


def simulate(
    a: FighterLike,
    b: FighterLike,
    n: int | None = None,
    *,
    error: str | float | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    bot_a: BotLike = "steady",
    bot_b: BotLike = "steady",
    endurance_a: int | None = None,
    endurance_b: int | None = None,
    **options: Unpack[DeckOptions],
) -> Summary:
    """Play `n` duels (10,000, or 200 if search plays), or until the `error` is as small as "0.2%".

    The same seed gives the same result, whatever `jobs` is.
    """
    from swordmaster.engine.dice import seed_or_new
    from swordmaster.engine.duel.seating import seat_bot
    from swordmaster.engine.duel.simulation import simulate_matchup
    from swordmaster.engine.precision import read_error

    matchup = _matchup(a, b, (endurance_a, endurance_b), options)
    bots = seat_bot(bot_a), seat_bot(bot_b)
    return simulate_matchup(matchup, bots, n, seed_or_new(seed), jobs, error=read_error(error))


def start_duel(
    a: FighterLike,
    b: FighterLike,
    *,
    seed: int | None = None,
    index: int = 0,
    endurance_a: int | None = None,
    endurance_b: int | None = None,
    **options: Unpack[DeckOptions],
) -> Duel:
    """Deal a duel to be played move by move: the same deal as `simulate`'s duel `index`."""
    from swordmaster.engine.dice import seed_or_new
    from swordmaster.engine.duel.game import Duel

    return Duel(_matchup(a, b, (endurance_a, endurance_b), options), seed_or_new(seed), index)


def duel_env(
    a: FighterLike,
    b: FighterLike,
    *,
    render_mode: str | None = None,
    endurance_a: int | None = None,
    endurance_b: int | None = None,
    **options: Unpack[DeckOptions],
) -> DuelEnv:
    """These fighters' duels as a PettingZoo AEC environment, with the agents "a" and "b"."""
    if not find_spec("pettingzoo"):
        raise SwordmasterError(
            "duel_env needs PettingZoo; install Swordmaster's learning extra, "
            "or run: pip install pettingzoo"
        )
    from swordmaster.learning.environment import DuelEnv

    return DuelEnv(_matchup(a, b, (endurance_a, endurance_b), options), render_mode)


def print_cards(
    fighters: Iterable[FighterLike],
    output: PathLike,
    *,
    since: Deck | PathLike | None = None,
    extra: str | None = None,
    force: bool = False,
    **options: Unpack[PrintOptions],
) -> int:
    """Write the fighters' cards, or an extra, and return how many pages or images that made."""
    from swordmaster.printout.advancement import swaps
    from swordmaster.printout.duel import print_fighters

    choices, casting = _choices_and_casting(options)
    choices.check([extra] if extra else [], cards=not extra)
    found = _several(fighters, casting)
    writer = Writer([*casting.sources, *_files(options)], force)
    saved, printed = print_fighters(
        found, casting, Path(output), choices, since=since, extra=extra, writer=writer
    )
    for note in (*saved.warnings, *map(swaps, printed if since else ())):
        _log.warning("%s", note)
    return saved.pages


def prep(
    fighters: Iterable[FighterLike],
    folder: PathLike,
    *,
    n: int | None = None,
    seed: int | None = None,
    shared: bool = False,
    extra: str | Iterable[str] = (),
    force: bool = False,
    **options: Unpack[PrintOptions],
) -> Prepared:
    """Write deck files and the cards into a folder, and work out the odds of every pair."""
    from swordmaster.preparation import prepare

    extras = [extra] if isinstance(extra, str) else list(extra)
    choices, casting = _choices_and_casting(options)
    choices.check(extras)
    prepared = prepare(
        _several(fighters, casting),
        Path(folder),
        casting.options.rules,
        choices,
        shared=shared,
        extras=extras,
        n=n,
        seed=seed,
        writer=Writer([*casting.sources, *_files(options)], force),
    )
    for warning in prepared.warnings:
        _log.warning("%s", warning)
    return prepared


def _choices_and_casting(given: PrintOptions) -> tuple[Choices, Casting]:
    rest: dict[str, Any] = dict(given)
    names = (PrintOptions.__optional_keys__ - DeckOptions.__optional_keys__) & rest.keys()
    made = {name: value for name in names if (value := rest.pop(name)) is not None}
    return Choices(**made), _casting(cast(DeckOptions, rest))


def _build_options(given: DeckOptions) -> BuildOptions:
    if unknown := given.keys() - DeckOptions.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    rules = given.get("rules")
    return read_options(
        rechecked(rules, "rules") if isinstance(rules, RuleSet) else rules and _path(rules),
        map(_path, _each(given.get("cards"))),
        given.get("style") or DEFAULT_STYLE,
        given.get("sets"),
        _each(given.get("allow")),
    )


def _each(given: Any) -> list[Any]:
    """One value, several or none."""
    if isinstance(given, Iterable) and not isinstance(given, str | Character):
        return list(given)
    return [] if given is None else [given]


def _path(given: object) -> str:
    if not isinstance(given, str | os.PathLike):
        raise InputError(f"{quoted(given)} is no path; name a file, as text or as a Path")
    return str(given)


def _files(given: DeckOptions) -> list[str]:
    return expand(map(str, [given.get("rules"), *_each(given.get("cards"))]))


def _casting(given: DeckOptions) -> Casting:
    owners = list(map(_path, _each(given.get("for_sheet"))))
    return Casting(_build_options(given), list(map(str, _each(given.get("pick")))), owners=owners)


def _several(fighters: Iterable[FighterLike], casting: Casting) -> list[Fighter]:
    return _load(_each(fighters), casting, one_each=False)


def _load(given: Sequence[FighterLike], casting: Casting, *, one_each: bool) -> list[Fighter]:
    """The fighters in the order given, except that a roster draws later files up behind it."""
    paths = [_path(each) for each in given if not isinstance(each, Deck | Character)]
    read = (casting.seats if one_each else casting.several)(paths) if paths else []
    for note in dict.fromkeys(casting.notes):
        _log.warning("%s", note)
    casting.raise_errors()
    found: list[Fighter] = []
    for each in given:
        if isinstance(each, Deck | Character):
            found.append(_made_in_python(each, casting.options))
        else:
            taken = 1 if len(read) == len(paths) else len(read)
            found += read[:taken]
            read, paths = read[taken:], paths[1:]
    return found


def _made_in_python(fighter: Deck | Character, options: BuildOptions) -> Fighter:
    if isinstance(fighter, Character):
        return Fighter(build(rechecked(fighter, "the character"), options), source="")
    require_legal(deck := _sound(fighter), options.rules)
    return Fighter(deck, source="")


def _sound(deck: Deck) -> Deck:
    """With every value checked as a file's would be. Whether it is legal is another matter."""
    counts = {
        key: whole_number(n, f"the number of {key}", -MAX_DECK_CARDS, MAX_DECK_CARDS)
        for key, n in deck.cards.items()
    }
    homebrew = tuple(rechecked(card, f"the card {card}") for card in deck.homebrew)
    character = rechecked(deck.character, "the deck's character")
    return replace(deck, character=character, cards=counts, homebrew=homebrew)


def _matchup(
    a: FighterLike, b: FighterLike, start: tuple[int | None, int | None], options: DeckOptions
) -> Matchup:
    from swordmaster.engine.duel.matchup import Matchup

    casting = _casting(options)
    first, second = _load([a, b], casting, one_each=True)
    return Matchup.of(first.deck, second.deck, casting.options.rules, start)
