"""The rules' own account of what happened, so that nothing outside has to work it out again."""

from collections.abc import Iterable
from typing import NamedTuple

from swordmaster.engine.compiling import inlined
from swordmaster.engine.duel.matchup import Matchup
from swordmaster.engine.duel.moves import FACE_DOWN, POWER
from swordmaster.engine.duel.state import NO_CARD, Journal, State
from swordmaster.engine.records import as_array

ENTRY_KINDS = (
    "turn",
    "defense",
    "event",
    "attack",
    "reveal",
    "dodged",
    "blocked",
    "hit",
    "exert",
    "turn-over",
    "take-found",
    "discard",
    "draw",
    "exhausted",
)
(
    TURN_BEGINS,
    DEFENDS,
    PLAYS_EVENT,
    ATTACKS,  # value: the verb that it was played with
    REVEALS,
    DODGED,  # this and the next two are the results of an attack; value: the damage
    BLOCKED,
    HIT,
    EXERTS,  # value: the purpose
    TURNS_OVER,
    TAKES_FOUND,
    DISCARDS,
    DRAWS,
    EXHAUSTED,  # value: the damage
) = range(len(ENTRY_KINDS))

PURPOSES = ("defense", "attack", "power-attack", "power-block")
FOR_DEFENSE, FOR_ATTACK, FOR_POWER_ATTACK, FOR_POWER_BLOCK = range(len(PURPOSES))


@inlined
def note(state: State, what: int, fighter: int, card: int, value: int) -> None:
    journal = state.journal
    if journal.on:
        entry = journal.entries[journal.length]
        entry.what = what
        entry.fighter = fighter
        entry.card = card
        entry.value = value
        entry.endurance_a = state.table.fighters[0].endurance
        entry.endurance_b = state.table.fighters[1].endurance
        journal.length += 1


class LogEntry(NamedTuple):
    what: str
    """One of `ENTRY_KINDS`."""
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


def read_journal(matchup: Matchup, written: Journal) -> list[LogEntry]:
    entries = as_array(written.entries)[: written.length].tolist()
    return [_log_entry(matchup, *entry) for entry in entries]


def _log_entry(
    matchup: Matchup, what: int, fighter: int, row: int, value: int, a: int, b: int
) -> LogEntry:
    card = None if row == NO_CARD else matchup.ids[row]
    told = (ENTRY_KINDS[what], fighter, card, (a, b))
    if what == ATTACKS:
        return LogEntry(*told, power=bool(value & POWER), hidden=bool(value & FACE_DOWN))
    if what == EXERTS:
        return LogEntry(*told, purpose=PURPOSES[value])
    return LogEntry(*told, damage=value)


def seen_by(seat: int, log: list[LogEntry]) -> list[LogEntry]:
    """Without the cards that the other fighter drew or laid face down."""
    return [
        each._replace(card=None)
        if each.fighter != seat and (each.what == "draw" or each.hidden)
        else each
        for each in log
    ]


def by_turn(log: Iterable[LogEntry]) -> list[list[LogEntry]]:
    """The deal, then each turn, which starts with its "turn"."""
    turns: list[list[LogEntry]] = [[]]
    for happening in log:
        if happening.what == "turn":
            turns.append([])
        turns[-1].append(happening)
    return turns
