"""A duel at the terminal: asking for each action, and telling what came of it."""

from contextlib import suppress
from dataclasses import dataclass, field

from swordmaster import terminal
from swordmaster.commands.fencing.solve import show_choices
from swordmaster.engine.fencing import rules as game
from swordmaster.engine.fencing.duel import Duel, Result
from swordmaster.engine.fencing.notation import command_for, read_command, read_result
from swordmaster.engine.fencing.options import percent
from swordmaster.engine.fencing.rulebook import rules_text
from swordmaster.engine.fencing.rules import Position
from swordmaster.engine.fencing.solution import solve
from swordmaster.files.errors import InputError, RulesError
from swordmaster.prompts import ask, ask_line

HELP = """\
Type an action, and the dice are rolled for you: !attack, !quick, !recover guard 1d8.
For a roll made elsewhere, add its result: !attack 7, !quick miss, !recover 5, !hold hit.
An attack takes an opening; !attack guard passes it up.
Also: hint, undo, rules, help, quit."""


@dataclass
class Referee:
    duel: Duel
    names: tuple[str, str]
    bots: tuple[int | None, int | None]
    """None where a person plays."""
    narration: bool
    own_dice: bool
    _before: list[Position] = field(default_factory=list)
    _typed_early: str | None = None

    def run(self) -> None:
        """Play to the end. Raises EOFError if the players leave first."""
        while not game.is_over(self.duel.at):
            self._show_score()
            bot = self.bots[self.duel.at.seat]
            if bot is None:
                self._ask_for_action()
            else:
                action = self.duel.choice_of(bot)
                self._take(action, self.duel.roll(action))
        winner = game.winner(self.duel.at)
        terminal.say(f"\n{self.names[1 - winner]} falls. {self.names[winner]} wins.", bold=True)
        with suppress(EOFError):
            self._narrate(1 - winner, "tell your fencer's death")

    def _show_score(self) -> None:
        at = self.duel.at
        scores = [(at.hitpoints, at.guard), (at.foe_hitpoints, at.foe_guard)]
        sides = zip(self.names, scores[::-1] if at.seat else scores, strict=True)
        line = " | ".join(f"{name}: hit points {hp}, guard {guard}" for name, (hp, guard) in sides)
        terminal.say(f"\n{line}", bold=True)

    def _ask_for_action(self) -> None:
        at = self.duel.at
        if at.stage <= game.AFTER_MISS:
            self._narrate(at.seat, "describe your attempt")
        offer = " ".join(map(command_for, game.allowed_actions(self.duel.rules, at)))
        state = "held" if at.stage == game.TRAPPED else f"{at.actions} left"
        question = f"{self.names[at.seat]} ({state}) {offer} >"
        move, early, self._typed_early = None, self._typed_early, None
        if early:
            try:
                move = self._understand(early)
            except (InputError, RulesError) as error:
                terminal.say(str(error), colour="yellow")
        while not move and self.duel.at is at:
            move = ask(question, self._understand)
        if not move:  # undone
            return
        action, result = move
        if result is None and self.own_dice:
            result = ask("Result (a total, hit or miss):", lambda line: self._result(action, line))
        self._before.append(at)
        self._take(action, result or self.duel.roll(action))

    def _understand(self, line: str) -> tuple[int, Result | None] | None:
        word = line.strip().lower().lstrip("!")
        if word in ("quit", "exit"):
            raise EOFError
        if word in ("help", "?", ""):
            terminal.say(HELP)
        elif word == "rules":
            terminal.say("\n".join(rules_text(self.duel.options)))
        elif word == "hint":
            choices = solve(self.duel.options).choices(self.duel.at)
            show_choices({command_for(a)[1:]: chance for a, chance in choices.items()})
        elif word == "undo":
            if not self._before:
                raise InputError("There is nothing to undo.")
            self.duel.at = self._before.pop()
        else:
            action, result = read_command(self.duel.options, self.duel.at, line)
            self.duel.check(action)
            if result:
                self.duel.check_result(action, result)
            return action, result
        return None

    def _result(self, action: int, line: str) -> Result | None:
        if result := read_result(line):
            self.duel.check_result(action, result)
        return result

    def _take(self, action: int, result: Result) -> None:
        at = self.duel.at
        self.duel.take(action, result)
        chance, roll = game.odds_of(self.duel.options, action)
        rolled = "succeeds" if result.success else "fails"
        if result.amount:
            faces = " + ".join(map(str, result.faces)) + " = " if len(result.faces) > 1 else ""
            rolled += f"; {roll}: {faces}{result.amount}"
        terminal.say(f"{self.names[at.seat]}: {command_for(action)} ({percent(chance)}) {rolled}.")
        told, cue = self._outcome(at, action, result)
        if told:
            terminal.say(f"  {told}", colour="cyan")
        if cue and not game.is_over(self.duel.at):
            self._narrate(1 - at.seat, cue)

    def _outcome(self, at: Position, action: int, result: Result) -> tuple[str, str]:
        """What the action did, and what the foe is asked to tell of it."""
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

    def _narrate(self, seat: int, cue: str) -> None:
        """Ask for a line of the story. A command typed in its place is kept for its prompt."""
        if self.narration and self.bots[seat] is None and not self._typed_early:
            line = ask_line(f"{self.names[seat]}, {cue} (Enter skips):").strip()
            if line.startswith("!") or line.lower() in ("hint", "undo", "rules", "help", "quit"):
                self._typed_early = line
