"""The rules' own account of what happened, so that nothing outside has to work it out again."""

from swordmaster.engine.compiling import inlined
from swordmaster.engine.duel.state import State

HAPPENINGS = (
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
) = range(len(HAPPENINGS))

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
