"""A fencing duel with people in it: what they may do, and what came of it, in words."""

from typing import NamedTuple

from swordmaster.engine.fencing import rules as game
from swordmaster.engine.fencing.duel import Duel, Result
from swordmaster.engine.fencing.notation import command_for, read_command, read_position
from swordmaster.engine.fencing.options import Options, percent
from swordmaster.engine.fencing.rules import Position
from swordmaster.engine.fencing.simulation import find_bot, playbook_for
from swordmaster.engine.fencing.solution import solve
from swordmaster.files.errors import InputError


class Told(NamedTuple):
    roll: str
    outcome: str
    cue: str
    """What the foe is asked to tell of it."""


class Session:
    def __init__(
        self, options: Options, seed: int, names: tuple[str, str], bot: str | None
    ) -> None:
        """`bot` plays B, or a second person does."""
        self.duel, self.names = Duel(options, seed), names
        self.bots = (None, None if bot is None else find_bot(bot))
        self._before: list[Position] = []
        if self.bots[1] is not None:  # options that it cannot solve are refused before the duel
            playbook_for(options, self.bots[1])

    def start_at(self, position: str | None, seat: int | None) -> None:
        at = self.duel.at if position is None else read_position(self.duel.options, position)
        self.duel.at = at if seat is None else at._replace(seat=seat)

    def score(self) -> str:
        at = self.duel.at
        scores = [(at.hitpoints, at.guard), (at.foe_hitpoints, at.foe_guard)]
        sides = zip(self.names, scores[::-1] if at.seat else scores, strict=True)
        return " | ".join(f"{name}: hit points {hp}, guard {guard}" for name, (hp, guard) in sides)

    def hint(self) -> dict[str, float]:
        choices = solve(self.duel.options).choices(self.duel.at)
        return {command_for(action)[1:]: chance for action, chance in choices.items()}

    def undo(self) -> None:
        if not self._before:
            raise InputError("There is nothing to undo.")
        self.duel.at = self._before.pop()

    def read(self, line: str) -> tuple[int, Result | None]:
        """The legal action that was typed, with its result if it was rolled elsewhere."""
        action, result = read_command(self.duel.options, self.duel.at, line)
        self.duel.check(action)
        if result:
            self.duel.check_result(action, result)
        return action, result

    def take(self, action: int, result: Result | None = None) -> Told:
        at, result = self.duel.at, result or self.duel.roll(action)
        self.duel.take(action, result)
        self._before += [at] if self.bots[at.seat] is None else []
        chance, roll = game.odds_of(self.duel.options, action)
        rolled = "succeeds" if result.success else "fails"
        if result.amount:
            faces = " + ".join(map(str, result.faces)) + " = " if len(result.faces) > 1 else ""
            rolled += f"; {roll}: {faces}{result.amount}"
        told = f"{self.names[at.seat]}: {command_for(action)} ({percent(chance)}) {rolled}."
        return Told(told, *self._outcome(at, action, result))

    def _outcome(self, at: Position, action: int, result: Result) -> tuple[str, str]:
        to, foe = self.duel.at, self.names[1 - at.seat]
        _, guard, foe_hitpoints, foe_guard = to[:4] if to.seat == at.seat else to[2:4] + to[:2]
        if at.stage == game.TRAPPED:
            return f"They part, and {self.names[to.seat]} takes a turn of {to.actions}.", ""
        if action == game.RECOVER:
            return f"Guard {at.guard} → {guard}.", ""
        if not result.success:
            return "", "tell how you avoid it with ease"
        if action == game.HOLD:
            return f"{foe} is held in corps-à-corps.", ""
        if foe_hitpoints < at.foe_hitpoints:
            return f"{foe} is wounded: {at.foe_hitpoints} → {foe_hitpoints}.", "tell of the wound"
        opening = " An opening: the next attack goes at hit points." * to.opening
        told = f"{foe}'s guard {at.foe_guard} → {foe_guard}.{opening}"
        return told, "tell how you turn it aside, with trouble"
