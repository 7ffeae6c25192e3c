"""The journal, read out in words."""

from typing import NamedTuple

from swordmaster.engine.duel import journal
from swordmaster.engine.duel.matchup import Matchup
from swordmaster.engine.duel.moves import FACE_DOWN, POWER
from swordmaster.engine.duel.state import NO_CARD, Journal
from swordmaster.engine.records import as_array


class Happening(NamedTuple):
    what: str
    """One of `journal.HAPPENINGS`."""
    fighter: int
    """Who did it or, for an attack's result, who took it."""
    card: str | None
    endurance: tuple[int, int]
    """Both fighters', afterwards."""
    damage: int = 0
    power: bool = False
    hidden: bool = False
    purpose: str | None = None
    """What an exertion was for."""


def read_journal(matchup: Matchup, written: Journal) -> list[Happening]:
    entries = as_array(written.entries)[: written.length].tolist()
    return [_happening(matchup, *entry) for entry in entries]


def _happening(
    matchup: Matchup, what: int, fighter: int, row: int, value: int, a: int, b: int
) -> Happening:
    card = None if row == NO_CARD else matchup.ids[row]
    told = (journal.HAPPENINGS[what], fighter, card, (a, b))
    if what == journal.ATTACKS:
        return Happening(*told, power=bool(value & POWER), hidden=bool(value & FACE_DOWN))
    if what == journal.EXERTS:
        return Happening(*told, purpose=journal.PURPOSES[value])
    return Happening(*told, damage=value)


def seen_by(seat: int, happenings: list[Happening]) -> list[Happening]:
    """Without the cards that the other fighter drew or laid face down."""
    return [
        each._replace(card=None)
        if each.fighter != seat and (each.what == "draw" or each.hidden)
        else each
        for each in happenings
    ]


def by_turn(happenings: list[Happening]) -> list[list[Happening]]:
    """The deal, then each turn, which starts with its "turn"."""
    turns: list[list[Happening]] = [[]]
    for happening in happenings:
        if happening.what == "turn":
            turns.append([])
        turns[-1].append(happening)
    return turns
