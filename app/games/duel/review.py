"""Looking back on a duel with expert: how the chances went, and which choices cost most."""

from typing import NamedTuple

from swordmaster.engine.duel.action import Action
from swordmaster.engine.duel.expert.judging import cost_of, opinion
from swordmaster.engine.duel.game import Duel, matchup_of
from swordmaster.games.duel.narration import action_in_words
from swordmaster.games.duel.saving import decisions
from swordmaster.games.duel.session import Session

MOST_SLIPS = 3
LEAST_COST = 0.02
# The choices that expert liked least are played out briefly, and the worst of those at length.
_ROUNDS = ((12, 200), (5, 1000))


class Slip(NamedTuple):
    turn: int
    played: str
    better: str
    cost: float
    """In chance to win, for all that the player could know then."""


class Review(NamedTuple):
    chances: list[float]
    """The player's, as each turn begins and at the end."""
    slips: list[Slip]


class _Doubt(NamedTuple):
    cost: float
    duel: Duel
    taken: Action
    better: Action


def review(session: Session, seat: int) -> Review:
    chances: dict[int, float] = {}
    doubts = []
    for duel, taken in decisions(session):
        seen = opinion(duel)
        chances.setdefault(duel.turn, seen.chance if duel.active == seat else 1 - seen.chance)
        liking = seen.shares.get(taken, 0) / seen.shares[seen.best]
        if duel.active == seat and liking < 0.5:
            weight = 0.5 if taken.verb == "discard" else 1
            doubts.append(_Doubt(weight * (1 - liking), duel, taken, seen.best))
    for kept, playouts in _ROUNDS:
        worst = sorted(doubts, key=lambda each: -each.cost)[:kept]
        doubts = [e._replace(cost=cost_of(e.duel, e.taken, e.better, playouts)) for e in worst]
    worst = sorted(doubts, key=lambda each: -each.cost)[:MOST_SLIPS]
    line = [0.5]
    for turn in range(1, session.duel.turn + 1):
        line.append(chances.get(turn, line[-1]))
    result = 0.5 if session.duel.winner is None else float(session.duel.winner == seat)
    return Review([*line[1:], result], [_slip(each) for each in worst if each.cost >= LEAST_COST])


def _slip(doubt: _Doubt) -> Slip:
    matchup, step = matchup_of(doubt.duel), doubt.duel.step
    played, better = (action_in_words(matchup, each, step) for each in (doubt.taken, doubt.better))
    return Slip(doubt.duel.turn, played, better, doubt.cost)
