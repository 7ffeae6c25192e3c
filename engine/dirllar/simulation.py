"""Duels that play themselves: many to count, or one to tell."""

import numpy as np

from swordmaster.engine.batches import Progress, play_duels
from swordmaster.engine.dice import Dice
from swordmaster.engine.dirllar.bout import ENDINGS, Bout
from swordmaster.engine.dirllar.events import Event
from swordmaster.engine.dirllar.procedure import begin, fight, play_many, seed_duel, throw
from swordmaster.engine.records import blank, copy_of
from swordmaster.engine.summary import Summary, Tally

_CHUNK = 10_000


class Recorder:
    """A referee who rolls and chooses just as a simulation does, and keeps what happens."""

    def __init__(self, seed: int, index: int = 0) -> None:
        self.events: list[Event] = []
        self._dice: Dice = blank(Dice)
        with np.errstate(over="ignore"):  # the dice wrap around on purpose
            seed_duel(self._dice, seed, index)

    def roll(self, who: int, purpose: str, number: int, sides: int) -> int:
        with np.errstate(over="ignore"):
            return int(throw(self._dice, number, sides))

    def pulls(self, who: int, blow: str, usually: bool) -> bool:
        return usually

    def yields(self, who: int, usually: bool) -> bool:
        return usually

    def hear(self, event: Event) -> None:
        self.events.append(event)


def simulate(
    bout: Bout,
    n: int,
    seed: int,
    jobs: int | None = None,
    progress: Progress | None = None,
    error: float | None = None,
) -> Summary:
    def play(first: int, count: int, tally: Tally) -> None:
        play_many(copy_of(bout), seed, first, count, tally)

    return play_duels(
        play, ENDINGS, n, seed, chunk=_CHUNK, jobs=jobs, progress=progress, error=error
    )


def record_duel(bout: Bout, seed: int, index: int) -> list[Event]:
    """Play duel number `index` of those that `simulate` counts. `bout` is left as it ended."""
    recorder = Recorder(seed, index)
    begin(bout)
    fight(bout, recorder)
    return recorder.events
