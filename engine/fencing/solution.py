"""Chat fencing solved exactly: the chance to win, and the best action, in every position."""

from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import combinations_with_replacement, product

import numpy as np

from swordmaster.engine.fencing import rules as game
from swordmaster.engine.fencing.options import Options
from swordmaster.engine.fencing.rules import Position, Rules
from swordmaster.engine.fencing.sweeps import (
    MAX_SWEEPS,
    Array,
    Graph,
    node_of,
    phase_code,
    settle,
    sweep,
    unroll,
)
from swordmaster.files.errors import InputError, quoted, suggest
from swordmaster.files.messages import option

MAX_POSITIONS = 5_000_000
MAX_OUTCOMES = 150_000_000
MAX_LAYER_OUTCOMES = 5_000_000

# The actions that both fencers keep to, where they can.
STYLES = {"optimal": -1, "attack": 1 << game.ATTACK, "quick": 1 << game.QUICK}

Phase = tuple[int, int, int]
"""A position's actions left, stage and opening."""

_SMALLER = (
    "lower " + option("hitpoints") + " or " + option("max_guard") + ", or simulate with other bots"
)
_LIVELIER = (
    "raise the damage or its chance, or lower " + option("recovery") + " or " + option("max_guard")
)


@dataclass(frozen=True, eq=False)
class Solution:
    options: Options
    rules: Rules
    slots: Array
    values: Array
    """By hit points, the foe's hit points and node: the chance to win minus that to lose."""
    best: Array

    @property
    def first_mover_wins(self) -> float:
        return self.chance(game.first_position(self.rules, 0))

    def chance(self, at: Position) -> float:
        """The chance that the fencer to act wins."""
        return float(1 + self.values[self._place(at)]) / 2

    def best_action(self, at: Position) -> int:
        return int(self.best[self._place(at)])

    def choices(self, at: Position) -> dict[int, float]:
        """The chance to win after each allowed action, best first."""
        chances = {
            action: self._chance_after(at, action)
            for action in game.allowed_actions(self.rules, at)
        }
        return dict(sorted(chances.items(), key=lambda choice: -round(choice[1], 11)))

    def tables(self, phase: Phase) -> tuple[Array, Array]:
        """Chances and best actions, by hit points - 1, the foe's - 1, guard and the foe's guard."""
        hitpoints, guards = self.options.hitpoints, self.options.max_guard + 1
        slot = self.slots[phase_code(Position(0, 0, 0, 0, *phase))]
        values, best = (
            table[1:, 1:].reshape(hitpoints, hitpoints, guards, guards, -1)[..., slot]
            for table in (self.values, self.best)
        )
        return (1 + values) / 2, best

    def can_arise(self, phase: Phase) -> bool:
        code = phase_code(Position(0, 0, 0, 0, *phase))
        return bool(0 <= code < len(self.slots) - 1 and self.slots[code] >= 0)

    def _chance_after(self, at: Position, action: int) -> float:
        total = 0.0
        for success, amount, share in game.outcomes(self.options, action):
            to = game.after(self.rules, at, action, success, amount)
            total += share * (self.chance(to) if to.seat == at.seat else 1 - self.chance(to))
        return total

    def _place(self, at: Position) -> tuple[int, int, int]:
        return at.hitpoints, at.foe_hitpoints, node_of(self.rules, self.slots, at)


@lru_cache(maxsize=4)
def _solved(options: Options, style: int) -> Solution:
    rules = game.rules_of(options)
    phases = phases_of(options)
    slots = np.full(phase_code(Position(0, 0, 0, 0, *phases[-1])) + 2, -1)
    for slot, phase in enumerate(phases):
        slots[phase_code(Position(0, 0, 0, 0, *phase))] = slot
    slots[-1] = len(phases)

    ways = _ways(options)
    graph = _empty_graph(options, rules, phases, ways)
    _refuse_stalemate(options, rules)
    unroll(rules, np.array(phases), slots, style, ways, graph)
    return Solution(options, rules, slots, *_iterate(graph, options.hitpoints))


def solve(options: Options, style: str = "optimal") -> Solution:
    """The game with both fencers playing in this style. Recent solutions are remembered."""
    if style not in STYLES:
        raise InputError(f"no style is named {quoted(style)}; {suggest(style, STYLES)}")
    return _solved(options, STYLES[style])


def last_action(options: Options) -> Phase:
    """The phase of a turn's last action, with no opening and no !quick before it."""
    if options.actions == 1:
        return 1, game.START, 0
    return 1, game.NO_QUICK if options.riposte or options.corps else game.UNDER_WAY, 0


def phases_of(options: Options) -> list[Phase]:
    """The phases that the rules lead to, those late in a turn first."""
    rules = game.rules_of(options)
    found, waiting = set(), {(options.actions, game.START, 0)}
    while waiting:
        found.add(phase := waiting.pop())
        at = Position(1, 0, 1, 3, *phase)  # against a guard of 3, only damage 2 makes an opening
        for action, amount in product(game.allowed_actions(rules, at), range(3)):
            to = game.after(rules, at, action, amount > 0, amount)
            waiting |= {(int(to.actions), to.stage, to.opening)} - found
    return sorted(found)


def _ways(options: Options) -> Array:
    rolls = (game.odds_of(options, action)[1] for action in range(game.ACTION_COUNT))
    ways = np.zeros((game.ACTION_COUNT, 2 + max(roll.highest for roll in rolls)))
    for action in range(game.ACTION_COUNT):
        for success, amount, share in game.outcomes(options, action):
            ways[action, success + amount] = share
    return ways


def _empty_graph(options: Options, rules: Rules, phases: list[Phase], ways: Array) -> Graph:
    """Room for the graph, unless the game is too large."""
    pairs, layers = (options.max_guard + 1) ** 2, options.hitpoints**2
    actions = [a for p in phases for a in game.allowed_actions(rules, Position(1, 0, 1, 0, *p))]
    nodes, choices = pairs * len(phases), pairs * len(actions)
    edges = pairs * int(np.count_nonzero(ways[actions]))
    for size, limit, what in (
        (nodes * layers, MAX_POSITIONS, "positions"),
        (edges * layers, MAX_OUTCOMES, "outcomes of rolls"),
        (edges, MAX_LAYER_OUTCOMES, "outcomes of rolls for each pair of hit points"),
    ):
        if size > limit:
            raise InputError(
                f"these options make {size:,} {what}, and the solver's limit is {limit:,}; "
                + _SMALLER
            )
    return Graph(
        first_choice=np.zeros(nodes + 1, np.int32),
        action=np.zeros(choices, np.int8),
        first_edge=np.zeros(choices + 1, np.int32),
        target=np.zeros(edges, np.uint32),
        step=np.zeros(edges, np.uint16),
        weight=np.zeros(edges),
    )


def _refuse_stalemate(options: Options, rules: Rules) -> None:
    """Set the best attack rolls against the worst recoveries: even they must draw blood."""
    blows = [action for action in (game.ATTACK, game.QUICK) if rules.chance[action]]
    blow = max(blows, key=lambda action: game.odds_of(options, action)[1].highest)
    at = Position(1, 0, 1, options.max_guard, options.actions)
    seen = set()
    while at not in seen:
        seen.add(at)
        action = game.RECOVER if at.seat else blow
        roll = game.odds_of(options, action)[1]
        at = game.after(rules, at, action, True, roll.count if at.seat else roll.highest)
        if game.is_over(at):
            return
    raise InputError(
        "under these options a fencer at full guard who only recovers can never be wounded, "
        "so a duel need never end; " + _LIVELIER
    )


def _iterate(graph: Graph, hitpoints: int) -> tuple[Array, Array]:
    nodes = len(graph.first_choice) - 1
    values = np.zeros((hitpoints + 1, hitpoints + 1, nodes))
    values[:, 0], values[0, :] = 1, -1
    best = np.zeros(values.shape, np.int8)
    flat = values.reshape(-1), best.reshape(-1)

    def layers(own: int, foe: int) -> Array:
        left = np.maximum(foe - np.arange(hitpoints + 1), 0)
        starts = np.stack([own * (hitpoints + 1) + left, left * (hitpoints + 1) + own], axis=1)
        return np.array(starts.reshape(-1) * nodes, np.uint32)

    for low, high in combinations_with_replacement(range(1, hitpoints + 1), 2):
        if high > low:  # the neighbouring layer is a good first guess
            values[low, high], values[high, low] = values[low, high - 1], values[high - 1, low]
        first, last = low * (hitpoints + 1) + high, high * (hitpoints + 1) + low
        pair = values.reshape(-1, nodes)[first : last + 1 : max(last - first, 1)]
        if not settle(partial(sweep, graph, *flat, layers(low, high), layers(high, low)), pair):
            raise InputError(
                "under these options duels last too long to solve: the values do not settle "
                f"within the limit of {MAX_SWEEPS:,} passes; " + _LIVELIER
            )
    return values, best
