"""Counting duels, and what the counts say: the same for every game."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from statistics import NormalDist
from typing import Annotated, Any, Protocol

from swordmaster.engine.compiling import inlined
from swordmaster.engine.records import Row, as_array, blank

NOBODY = -1
LONGEST_COUNTED = 255
Z_95 = NormalDist().inv_cdf(0.975)


class Tally(Protocol):
    matches: int
    wins: Annotated[Row[int], 2]
    first_mover_wins: int
    turns: int
    decisions: int
    endings: Annotated[Row[int], 4]
    lengths: Annotated[Row[int], LONGEST_COUNTED + 1]


@inlined
def count_duel(tally: Tally, winner: int, first_mover: int, turns: int, ending: int) -> None:
    """Count one duel. A draw is won by NOBODY, and its ending is ignored."""
    tally.matches += 1
    tally.turns += turns
    tally.lengths[min(turns, LONGEST_COUNTED)] += 1
    if winner != NOBODY:
        tally.wins[winner] += 1
        tally.endings[ending] += 1
        tally.first_mover_wins += int(winner == first_mover)


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """The 95% Wilson interval of a rate."""
    centre = (successes + Z_95**2 / 2) / (trials + Z_95**2)
    spread = Z_95 * math.sqrt(successes * (trials - successes) / trials + Z_95**2 / 4)
    spread /= trials + Z_95**2
    return (centre - spread if successes else 0.0, centre + spread if successes < trials else 1.0)


@dataclass(frozen=True)
class Summary:
    """The outcome of many duels between A and B."""

    matches: int
    seed: int
    wins: tuple[int, int]
    first_mover_wins: int
    mean_turns: float
    endings: Mapping[str, int]
    """How the duels that had a winner ended."""
    decisions: int
    """The choices put to bots. A move with no alternative is not one."""
    seconds: float
    """The time spent playing, without start-up or compiling."""
    _lengths: tuple[int, ...] = field(repr=False)

    @property
    def draws(self) -> int:
        return self.matches - sum(self.wins)

    @property
    def win_rate(self) -> float:
        """A's wins over all matches."""
        return self.wins[0] / self.matches

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval of `win_rate`."""
        return wilson(self.wins[0], self.matches)

    def turns_until(self, share: float) -> int:
        """The turn by which this share of the duels was over; 255 stands for any later one."""
        ended = enumerate(accumulate(self._lengths))
        return next(turn for turn, over in ended if over and over >= share * self.matches)

    def to_dict(self) -> dict[str, Any]:
        return {
            "matches": self.matches,
            "seed": self.seed,
            "wins": list(self.wins),
            "draws": self.draws,
            "win_rate": self.win_rate,
            "interval": list(self.interval),
            "first_mover_wins": self.first_mover_wins,
            "mean_turns": self.mean_turns,
            "endings": dict(self.endings),
            "decisions": self.decisions,
            "seconds": self.seconds,
        }


def summary_of(tally: Tally, endings: Sequence[str], seed: int, seconds: float) -> Summary:
    return Summary(
        matches=int(tally.matches),
        seed=seed,
        wins=(int(tally.wins[0]), int(tally.wins[1])),
        first_mover_wins=int(tally.first_mover_wins),
        mean_turns=int(tally.turns) / int(tally.matches),
        endings={name: int(tally.endings[number]) for number, name in enumerate(endings)},
        decisions=int(tally.decisions),
        seconds=seconds,
        _lengths=tuple(as_array(tally.lengths).tolist()),
    )


def tally_of(summary: Summary) -> Tally:
    tally: Tally = blank(Tally)
    tally.matches, tally.first_mover_wins = summary.matches, summary.first_mover_wins
    tally.turns, tally.decisions = round(summary.mean_turns * summary.matches), summary.decisions
    as_array(tally.wins)[:], as_array(tally.lengths)[:] = summary.wins, summary._lengths
    as_array(tally.endings)[: len(summary.endings)] = list(summary.endings.values())
    return tally
