"""What a duel tells whoever referees it, and what it asks of them. Duelist 0 is A."""

from dataclasses import asdict, dataclass
from typing import Any, Protocol


@dataclass(frozen=True)
class Event:
    def to_dict(self) -> dict[str, Any]:
        return {"event": type(self).__name__.lower(), **asdict(self, dict_factory=_plain)}


def _plain(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    return {key: value.item() if hasattr(value, "item") else value for key, value in fields}


@dataclass(frozen=True)
class Phase(Event):
    number: int


@dataclass(frozen=True)
class Initiative(Event):
    roll_a: int
    total_a: int
    roll_b: int
    total_b: int


@dataclass(frozen=True)
class Turn(Event):
    who: int


@dataclass(frozen=True)
class Combat(Event):
    who: int
    purpose: str
    """A "strike" or a "defense"."""
    roll: int
    result: int
    line: int
    level: str


@dataclass(frozen=True)
class Answer(Event):
    """What came of a strike, where `who` defended."""

    who: int
    outcome: str
    strike: str
    """The level of the strike that was answered."""


@dataclass(frozen=True)
class Pull(Event):
    who: int
    blow: str


@dataclass(frozen=True)
class Location(Event):
    roll: int
    spot: str


@dataclass(frozen=True)
class Plate(Event):
    who: int
    roll: int
    stopped: bool


@dataclass(frozen=True)
class Wound(Event):
    who: int
    blow: str
    roll: int
    bonus: int
    av: int
    damage: int
    hp: int


@dataclass(frozen=True)
class Wear(Event):
    who: int
    roll: int
    bonus: int
    av: int
    loss: int
    dr: int


class Referee(Protocol):
    def roll(self, who: int, purpose: str, number: int, sides: int) -> int:
        """The sum of that many dice."""

    def pulls(self, who: int, blow: str, usually: bool) -> bool: ...

    def yields(self, who: int, usually: bool) -> bool: ...

    def hear(self, event: Event) -> None: ...
