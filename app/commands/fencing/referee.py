"""A duel at the terminal: asking for each action, and telling what came of it."""

from contextlib import suppress
from dataclasses import dataclass

from swordmaster import terminal
from swordmaster.commands.fencing.solve import show_choices
from swordmaster.engine.fencing import rules as game
from swordmaster.engine.fencing.duel import Result
from swordmaster.engine.fencing.notation import command_for, read_result
from swordmaster.engine.fencing.rulebook import rules_text
from swordmaster.files.errors import InputError, RulesError
from swordmaster.files.messages import message_of
from swordmaster.games.fencing.session import Session
from swordmaster.terminal import ask, ask_line

HELP = """\
Type an action, and the dice are rolled for you: !attack, !quick, !recover guard 1d8.
For a roll made elsewhere, add its result: !attack 7, !quick miss, !recover 5, !hold hit.
An attack takes an opening; !attack guard passes it up.
Also: hint, undo, rules, help, quit."""


@dataclass
class Referee:
    session: Session
    narration: bool
    own_dice: bool
    _typed_early: str | None = None

    def __post_init__(self) -> None:
        self.duel, self.names, self.bots = self.session.duel, self.session.names, self.session.bots

    def run(self) -> None:
        """Play to the end. Raises EOFError if the players leave first."""
        while not game.is_over(self.duel.at):
            terminal.say(f"\n{self.session.score()}", bold=True)
            if (bot := self.bots[self.duel.at.seat]) is None:
                self._ask_for_action()
            else:
                self._take(self.duel.choice_of(bot))
        winner = game.winner(self.duel.at)
        terminal.say(f"\n{self.names[1 - winner]} falls. {self.names[winner]} wins.", bold=True)
        with suppress(EOFError):
            self._narrate(1 - winner, "tell your fencer's death")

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
                terminal.say(message_of(error), colour="yellow")
        while not move and self.duel.at is at:
            move = ask(question, self._understand)
        if not move:  # undone
            return
        action, result = move
        if result is None and self.own_dice:
            result = ask("Result (a total, hit or miss):", lambda line: self._result(action, line))
        self._take(action, result)

    def _understand(self, line: str) -> tuple[int, Result | None] | None:
        word = line.strip().lower().lstrip("!")
        if word in ("quit", "exit"):
            raise EOFError
        if word in ("help", "?", ""):
            terminal.say(HELP)
        elif word == "rules":
            terminal.say("\n".join(rules_text(self.duel.options)))
        elif word == "hint":
            show_choices(self.session.hint())
        elif word == "undo":
            self.session.undo()
        else:
            return self.session.read(line)
        return None

    def _result(self, action: int, line: str) -> Result | None:
        if result := read_result(line):
            self.duel.check_result(action, result)
        return result

    def _take(self, action: int, result: Result | None = None) -> None:
        foe, told = 1 - self.duel.at.seat, self.session.take(action, result)
        terminal.say(told.roll)
        if told.outcome:
            terminal.say(f"  {told.outcome}", colour="cyan")
        if told.cue and not game.is_over(self.duel.at):
            self._narrate(foe, told.cue)

    def _narrate(self, seat: int, cue: str) -> None:
        """Ask for a line of the story. A command typed in its place is kept for its prompt."""
        if self.narration and self.bots[seat] is None and not self._typed_early:
            line = ask_line(f"{self.names[seat]}, {cue} (Enter skips):").strip()
            if line.startswith("!") or line.lower() in ("hint", "undo", "rules", "help", "quit"):
                self._typed_early = line
