"""One duel, an action at a time. It runs the rules uncompiled, so it starts at once."""

from dataclasses import dataclass

import numpy as np

from swordmaster.engine.dice import Dice, below, seed_dice
from swordmaster.engine.fencing import rules as game
from swordmaster.engine.fencing.options import Options
from swordmaster.engine.fencing.rules import Position
from swordmaster.engine.fencing.simulation import choose, playbook_for, roll_die, succeeds
from swordmaster.engine.records import blank
from swordmaster.files.errors import InputError, RulesError
from swordmaster.files.messages import option

_WRAPPING = np.errstate(over="ignore")  # the dice wrap around on purpose


@dataclass(frozen=True)
class Result:
    success: bool
    amount: int = 0
    faces: tuple[int, ...] = ()
    """The dice, unless they were rolled elsewhere."""


class Duel:
    @_WRAPPING
    def __init__(self, options: Options, seed: int) -> None:
        self.options, self.rules = options, game.rules_of(options)
        self._dice: Dice = blank(Dice)
        seed_dice(self._dice, seed, 0, 0)
        self.at = _plain(game.first_position(self.rules, below(self._dice, 2)))

    @_WRAPPING
    def choice_of(self, bot: int) -> int:
        return choose(self.rules, playbook_for(self.options, bot), bot, self.at, self._dice)

    @_WRAPPING
    def roll(self, action: int) -> Result:
        if not succeeds(self.rules, action, self._dice):
            return Result(False)
        count = self.rules.dice[action]
        faces = tuple(int(roll_die(self.rules, action, self._dice)) for _ in range(count))
        return Result(True, sum(faces), faces)

    def check(self, action: int) -> None:
        """Raise the rule that forbids this action now, if one does."""
        if action not in game.allowed_actions(self.rules, self.at):
            raise RulesError(self._rule_against(action))

    def check_result(self, action: int, result: Result) -> None:
        chance, roll = game.odds_of(self.options, action)
        if chance == int(not result.success):
            raise InputError(f"That action {'always' if chance else 'never'} succeeds.")
        if result.success and not roll.count <= result.amount <= roll.highest:
            raise InputError(
                f"{roll} gives {roll.count} to {roll.highest}; type the total, or miss."
                if roll.count
                else "That action has no damage; type hit or miss."
            )

    def take(self, action: int, result: Result) -> None:
        self.check(action)
        self.check_result(action, result)
        self.at = _plain(game.after(self.rules, self.at, action, result.success, result.amount))

    def _rule_against(self, action: int) -> str:
        if self.at.stage == game.TRAPPED:
            return "A fencer held in corps-à-corps must choose !escape or !reverse."
        if action in (game.ESCAPE, game.REVERSE):
            return "Only a fencer held in corps-à-corps can get out of one."
        if action == game.RIPOSTE and not self.options.riposte:
            return (
                "The riposte is an optional rule, and is off; "
                + option("riposte", True)
                + " switches it on."
            )
        if action == game.HOLD and not self.options.corps:
            return (
                "Corps-à-corps is an optional rule, and is off; "
                + option("corps", True)
                + " switches it on."
            )
        if action in (game.RIPOSTE, game.HOLD):
            return (
                "A riposte or hold can only open a turn, "
                "when the foe's last action was an !attack or !quick that failed."
            )
        if action in (game.QUICK, game.QUICK_AT_GUARD) and self.at.stage == game.NO_QUICK:
            return "With an optional rule on, !quick is only for a turn that began with !quick."
        return "There is no opening to pass up."


def _plain(at: Position) -> Position:
    return Position(*map(int, at))
