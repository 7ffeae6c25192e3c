"""The exact odds of one exchange: an aggressor's strike and all that follows from it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from swordmaster.engine.dirllar import procedure
from swordmaster.engine.dirllar.bout import CHEST, HEAD, Bout
from swordmaster.engine.dirllar.procedure import COUNTERED, LANDED, OUTCOMES
from swordmaster.engine.dirllar.table import COMBAT_DIE, MISS
from swordmaster.engine.records import copy_of

_Levels = dict[int, float]


@dataclass(frozen=True)
class Exchange:
    """Chances, from the aggressor's side. The first five add up to 1."""

    missed: float
    parried: float
    beaten_back: float
    """The strike or a counter-strike."""
    lands: float
    counter_lands: float
    """The defender's counter-strike lands on the aggressor."""
    wounds: float
    is_wounded: float
    mean_damage_dealt: float
    mean_damage_taken: float


def exchange_odds(bout: Bout, aggressor: int) -> Exchange:
    """With the aids as they now are."""
    levels = [_levels(bout, who) for who in range(2)]
    ends = dict.fromkeys(OUTCOMES, 0.0)
    lands, wounds, damage = [0.0, 0.0], [0.0, 0.0], [0.0, 0.0]
    for strike, chance in levels[aggressor].items():
        for who, level, outcome, share in _ends(bout, levels, aggressor, strike, chance):
            ends[OUTCOMES[outcome]] += share
            if outcome == LANDED:
                harm = list(_damage(bout, who, level))
                lands[who] += share
                wounds[who] += share * sum(part for points, part in harm if points)
                damage[who] += share * sum(points * part for points, part in harm)
    sides = (each[who] for each in (lands, wounds, damage) for who in (aggressor, 1 - aggressor))
    return Exchange(ends["missed"], ends["parried"], ends["beaten-back"], *map(float, sides))


def is_harmless(bout: Bout) -> bool:
    """Whether nobody can ever be hurt, whichever aids wear out."""
    trial = copy_of(bout)
    a, b = trial.fighters[0], trial.fighters[1]
    states = [(me.dr, 0) if me.aid_wears else (me.dr,) for me in (a, b)]
    for dr_a, dr_b, aggressor in product(states[0], states[1], range(2)):
        a.dr, b.dr = dr_a, dr_b
        odds = exchange_odds(trial, aggressor)
        if odds.wounds or odds.is_wounded:
            return False
    return True


def _levels(bout: Bout, who: int) -> _Levels:
    rolls = Counter(procedure.reading(bout, who, roll + 1)[2] for roll in range(COMBAT_DIE))
    return {level: count / COMBAT_DIE for level, count in rolls.items()}


def _ends(
    bout: Bout, levels: list[_Levels], who: int, strike: int, chance: float
) -> Iterator[tuple[int, int, int, float]]:
    """Each way for a strike to end: the last striker, their level, the outcome and its chance."""
    defenses = levels[1 - who] if procedure.is_answered(bout, strike) else {MISS: 1.0}
    for defense, share in defenses.items():
        outcome = procedure.outcome_of(strike, defense)
        if outcome == COUNTERED:
            yield from _ends(bout, levels, 1 - who, defense, chance * share)
        else:
            yield who, strike, outcome, chance * share


def _damage(bout: Bout, who: int, strike: int) -> Iterator[tuple[int, float]]:
    """A landed strike's damage and its chance, where plate does not stop it."""
    me, foe = bout.fighters[who], bout.fighters[1 - who]
    blow = strike - int(me.pulls)
    number, sides = bout.damage_dice[blow], bout.damage_sides[blow]
    totals = np.ones(1)
    for _ in range(number):
        totals = np.convolve(totals, np.full(sides, 1 / sides))
    head = bout.head_on / bout.location_die if procedure.may_find_head(blow) else 0.0
    for spot, found in ((HEAD, head), (CHEST, 1 - head)):
        through = found * (1 - foe.stops[spot] / bout.plate_die)
        for roll, share in enumerate(totals, start=number):
            yield procedure.damage_of(bout, me, roll, foe.av[spot]), through * share
