"""Rule sets: every number and switch of the game."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from swordmaster.cards.card import Damage, Name, Squares
from swordmaster.files.documents import (
    Model,
    Whole,
    checked,
    read_table,
    shipped_table,
    take_format,
)
from swordmaster.files.errors import InputError, quoted, suggest
from swordmaster.files.reading import PathLike

RULES_FORMAT = 1
DEFAULT_RULES = "storyteller"
RULE_SETS = (DEFAULT_RULES, "classic")
_FOR_THE_BUILDER = {"spare_cards", "sets_from_endurance", "balanced_style"}


class CardNumbers(Model):
    """New numbers for a card. Its effects stay."""

    squares: Squares | None = None
    damage: Damage | None = None
    blocked_damage: Damage | None = None
    bonus_damage: Damage | None = None


class RuleSet(Model):
    name: Name
    hit_damage: Damage
    power_damage: Damage
    power_blocked_damage: Damage
    thrust_bonus: Damage
    exhaustion_damage: Damage
    minimum_deck: Annotated[Whole, Field(ge=1, le=800)]
    turn_limit: Annotated[Whole, Field(ge=1, le=100_000)]
    exertion_cards: Annotated[Whole, Field(ge=0, le=20)]
    head_shot_is_power: bool
    cards: dict[str, CardNumbers] = Field(default_factory=dict)
    # For the builder alone
    spare_cards: Annotated[Whole, Field(ge=0, le=700)] = 15
    """The draw pile that a deck should keep after the deal."""
    sets_from_endurance: Annotated[
        tuple[Annotated[Whole, Field(ge=0)], ...], Field(max_length=50)
    ] = ()
    """The Endurance from which a deck has at least one set, two, three and so on."""
    balanced_style: dict[
        Literal["dodge", "maneuver", "skill"], dict[str, Annotated[Whole, Field(ge=1, le=1000)]]
    ] = Field(default_factory=dict)
    """Weights by group and card id, in place of those in `data/styles.toml`."""

    def __str__(self) -> str:
        return self.name

    def to_dict(self) -> dict[str, Any]:
        """All that a duel depends on."""
        return self.model_dump(mode="json", exclude_none=True, exclude=_FOR_THE_BUILDER)


@cache
def _shipped(name: str) -> RuleSet:
    return rules_from_table(shipped_table(f"rules/{name}.toml"), name, base={})


def rules_from_table(
    table: dict[str, Any], source: str, base: dict[str, Any] | None = None
) -> RuleSet:
    """A rule set from a file's keys; those left out come from the set that it is `based_on`."""
    table = take_format(table, RULES_FORMAT, source)
    if base is None:
        parent = str(table.pop("based_on", DEFAULT_RULES)).strip().lower()
        if parent not in RULE_SETS:
            raise InputError(
                f"{source}: based_on is {quoted(parent)}; {suggest(parent, RULE_SETS)}"
            )
        base = _shipped(parent).model_dump()
    return checked(RuleSet, base | {"name": Path(source).stem} | table, source)


def read_rules(name_or_file: PathLike) -> RuleSet:
    """A shipped rule set by name, or a house one from its file."""
    given = str(name_or_file)
    if given.lower() in RULE_SETS:
        return _shipped(given.lower())
    if given.isalpha() and not Path(given).exists():
        raise InputError(
            f"no rule set or file is named {quoted(given)}; {suggest(given, RULE_SETS)}"
        )
    table = read_table(given)
    if not table:
        raise InputError(f"{given}: is empty; state what it changes, as in hit_damage = 3")
    return rules_from_table(table, given)
