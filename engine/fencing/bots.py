"""The five bots. Nothing in this game is hidden, so a position is also a view."""

from typing import NamedTuple

import numpy as np

from swordmaster.engine.compiling import inlined
from swordmaster.engine.dice import Dice, below
from swordmaster.engine.fencing import rules as game
from swordmaster.engine.fencing.options import Options
from swordmaster.engine.fencing.rules import Position, Rules
from swordmaster.engine.fencing.solution import solve
from swordmaster.engine.fencing.sweeps import Array, node_of
from swordmaster.files.errors import InputError, quoted, suggest

BOTS = ("attack", "quick", "cautious", "random", "optimal")
ATTACKER, QUICK, CAUTIOUS, RANDOM, OPTIMAL = range(5)


class Playbook(NamedTuple):
    """What the optimal bot keeps of the solution."""

    slots: Array
    best: Array


def find_bot(name: str) -> int:
    if name.lower() not in BOTS:
        raise InputError(f"no bot is named {quoted(name)}; {suggest(name, BOTS)}")
    return BOTS.index(name.lower())


def playbook_for(options: Options, *bots: int) -> Playbook:
    if OPTIMAL not in bots:
        return Playbook(np.zeros(1, np.int64), np.zeros((1, 1, 1), np.int8))
    solution = solve(options)
    return Playbook(solution.slots, solution.best)


@inlined
def _any_of(choices: int, dice: Dice) -> int:
    count = 0
    for action in range(game.ACTION_COUNT):
        count += choices >> action & 1
    skip, chosen = below(dice, count), 0
    for action in range(game.ACTION_COUNT):  # without a branch, which chance would mispredict
        skip -= choices >> action & 1
        chosen += int(skip >= 0)
    return chosen


@inlined
def choose(rules: Rules, playbook: Playbook, bot: int, at: Position, dice: Dice) -> int:
    if bot == OPTIMAL:
        return int(
            playbook.best[at.hitpoints, at.foe_hitpoints, node_of(rules, playbook.slots, at)]
        )
    if bot == RANDOM:
        return _any_of(game.allowed(rules, at), dice)
    if at.stage == game.TRAPPED:
        return game.ESCAPE
    if bot == CAUTIOUS and 2 * at.guard < rules.guard and at.foe_guard and not at.opening:
        return game.RECOVER
    return game.QUICK if bot == QUICK else game.ATTACK
