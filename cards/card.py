"""A card: a few declarative lines, checked when they are read."""

from enum import StrEnum
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from swordmaster.cards.effects import MEANINGS, Effect, Kind, Timing
from swordmaster.files.documents import Model, Whole
from swordmaster.files.errors import quoted, suggest
from swordmaster.files.names import one_line, slug

MAX_DAMAGE = 99
MAX_RATING = 10


def _one_of(words: type[StrEnum], what: str) -> BeforeValidator:
    def spelled(given: object) -> str:
        if slug(str(given)) not in list(words):
            raise ValueError(f"unknown {what} {quoted(given)}; {suggest(str(given), words)}")
        return slug(str(given))

    return BeforeValidator(spelled)


def _each_once(squares: tuple[int, ...]) -> tuple[int, ...]:
    if len(set(squares)) < len(squares):
        raise ValueError("a square is listed twice; list each once")
    return tuple(sorted(squares))


def _has_letters(name: str) -> str:
    if not slug(name):
        raise ValueError("it has no letter or digit; write a name")
    return one_line(name)


Squares = Annotated[tuple[Annotated[Whole, Field(ge=1, le=9)], ...], AfterValidator(_each_once)]
Damage = Annotated[Whole, Field(ge=0, le=MAX_DAMAGE)]
Name = Annotated[str, Field(max_length=200), AfterValidator(_has_letters)]


class Group(StrEnum):
    """Which part of a deck a card counts against."""

    CORE = "core"
    DODGE = "dodge"
    MANEUVER = "maneuver"
    SKILL = "skill"


class Needs(Model):
    """The rank in a skill that a skill card asks for."""

    skill: Annotated[Name, AfterValidator(slug)]
    rank: Annotated[Whole, Field(ge=1, le=MAX_RATING)]

    def __str__(self) -> str:
        return f"{skill_name(self.skill)} {self.rank}"


class Card(Model):
    name: Name
    kind: Annotated[Kind, _one_of(Kind, "kind")]
    core: bool = False
    squares: Squares = ()
    damage: Damage | None = None
    blocked_damage: Damage | None = None
    bonus_damage: Damage = 0
    """What an event adds to its attack's damage on a hit."""
    effects: tuple[Annotated[Effect, _one_of(Effect, "effect")], ...] = ()
    needs: Needs | None = None
    picture: Annotated[str, Field(min_length=1, max_length=4096)] | None = None
    """The path of a picture to print on it. It plays no part in telling two cards apart."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Card) and self._as_played() == other._as_played()

    def __hash__(self) -> int:
        return hash(self._as_played())

    def _as_played(self) -> tuple[object, ...]:
        return tuple([value for key, value in self.__dict__.items() if key != "picture"])

    @property
    def id(self) -> str:
        return slug(self.name)

    @property
    def group(self) -> Group:
        if self.core:
            return Group.CORE
        if self.needs:
            return Group.SKILL
        return Group.DODGE if self.kind is Kind.DODGE else Group.MANEUVER

    @property
    def timing(self) -> Timing | None:
        """When an event is played; None for every other card."""
        return next(iter(self._timings()), None) if self.kind is Kind.EVENT else None

    def __str__(self) -> str:
        return self.name

    def to_dict(self) -> dict[str, Any]:
        """The card as a homebrew file would state it."""
        return self.model_dump(mode="json", exclude_defaults=True)

    def _timings(self) -> set[Timing]:
        bonus = {Timing.WITH_ATTACK} if self.bonus_damage else set()
        return bonus | {MEANINGS[effect].timing for effect in self.effects}

    @model_validator(mode="after")
    def _numbers_fit_the_kind(self) -> Self:
        if self.kind is Kind.EVENT and self.squares:
            raise ValueError("an event has no squares; remove them")
        if self.kind is not Kind.EVENT and not self.squares:
            raise ValueError("it has no squares; add some, as in squares = [1, 2]")
        figures = (self.damage, self.blocked_damage)
        if self.kind is Kind.SPECIAL_ATTACK and None in figures:
            raise ValueError("a special attack needs both damage and blocked_damage; add them")
        if self.kind is not Kind.SPECIAL_ATTACK and figures != (None, None):
            raise ValueError('only kind = "special-attack" has its own damage; change one of them')
        if self.kind is not Kind.EVENT and self.bonus_damage:
            raise ValueError("only an event has bonus_damage; remove it")
        return self

    @model_validator(mode="after")
    def _effects_fit_together(self) -> Self:
        for effect in self.effects:
            if self.kind not in MEANINGS[effect].kinds:
                fitting = ", ".join(each for each in Effect if self.kind in MEANINGS[each].kinds)
                raise ValueError(f'"{effect}" is not for kind "{self.kind}"; use one of: {fitting}')
        if {Effect.HIDDEN, Effect.UNBLOCKABLE} <= set(self.effects):
            raise ValueError('an "unblockable" attack is face up; remove that or "hidden"')
        if self.kind is Kind.EVENT and not self._timings():
            raise ValueError("an event with no effect does nothing; add effects or bonus_damage")
        if self.kind is Kind.EVENT and len(self._timings()) > 1:
            raise ValueError("its effects are played at different moments; make two cards of it")
        return self


def skill_name(skill: str) -> str:
    """A skill's id as a sheet prints it: "martial-arts" is "Martial Arts"."""
    return skill.replace("-", " ").title()
