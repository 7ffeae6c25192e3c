"""Taking turns at one keyboard, from the deal to the end or to a break."""

import os
from pathlib import Path

from swordmaster import terminal
from swordmaster.commands.play import screen
from swordmaster.commands.play.keeping import Keeper
from swordmaster.commands.play.menu import Menu
from swordmaster.engine.duel.action import Action
from swordmaster.files.errors import InputError
from swordmaster.narration import outcome
from swordmaster.prompts import ask
from swordmaster.sitting.sitting import Sitting, prepare_hints


class _QuitError(Exception):
    """The player has asked to stop."""


def play(sitting: Sitting, keeper: Keeper) -> None:
    keyboard = _Keyboard(sitting, keeper)
    keeper.keep()
    try:
        keyboard.play_out()
        keeper.finish()
    except BaseException as stop:
        # Each move is on disk already. Saving now could catch the duel halfway through one.
        if keyboard.shared and not sitting.duel.over:
            screen.clear()
        terminal.say("\nThe duel is saved. To carry on:")
        terminal.say(f"  {keeper.resume_command()}", bold=True)
        if not isinstance(stop, _QuitError | EOFError):
            raise


class _Keyboard:
    def __init__(self, sitting: Sitting, keeper: Keeper) -> None:
        self._sitting, self._keeper = sitting, keeper
        self._hints = prepare_hints(sitting.matchup)
        people = [seat for seat, bot in enumerate(sitting.players) if bot is None]
        self.shared = len(people) > 1
        self._seated = None if self.shared else next(iter(people), 0)
        # A resumed duel is told from the player's own last turn.
        self._seen = [sum(map(len, sitting.history(seat)[:-3])) for seat in (0, 1)]
        seats = zip(sitting.matchup.names, sitting.player_names, strict=True)
        title = " against ".join(f"{name} ({player})" for name, player in seats)
        self._title = f"{title}, {sitting.matchup.rules} rules. Type help for the commands."

    def play_out(self) -> None:
        sitting = self._sitting
        if not self.shared:
            screen.write(self._title, bold=True)
        self._play_on()
        while not sitting.duel.over:
            seat = sitting.duel.active
            if seat != self._seated:
                self._hand_over(seat)
            for action in self._decide(seat):
                sitting.take(action)
            self._keeper.keep()  # before a bot, which may be anyone's code, has its turn
            self._play_on()
        terminal.say()
        self._tell(self._seated or 0)
        screen.write(outcome(sitting.duel), bold=True, colour="green")
        screen.write(f"The seed was {sitting.seed}.")

    def _play_on(self) -> None:
        done = len(self._sitting.actions)
        self._sitting.play_on()
        if len(self._sitting.actions) > done:
            self._keeper.keep()

    def _hand_over(self, seat: int) -> None:
        screen.clear()
        screen.write(self._title, bold=True)
        name = self._sitting.matchup.names[seat]
        question = f"Hand over to {name} (fighter {'AB'[seat]}), then press Enter."
        while ask(question, self._stop_or_save):
            pass
        self._seated = seat

    def _tell(self, seat: int) -> None:
        history = self._sitting.history(seat)
        screen.show_news(self._sitting.matchup, history, self._seen[seat])
        self._seen[seat] = sum(map(len, history))

    def _decide(self, seat: int) -> list[Action]:
        menu = Menu(self._sitting, seat)
        screen.show_table(menu)
        self._tell(seat)
        screen.show_decision(menu)
        actions: list[Action] = []
        while not actions:
            actions = ask(f"{menu.view.step.title()}>", lambda answer: self._obey(menu, answer))
        return actions

    def _obey(self, menu: Menu, answer: str) -> list[Action]:
        """The actions that an answer asks for; none if it was a command."""
        if self._stop_or_save(answer):
            return []
        match answer.lower().split():
            case []:
                screen.write("Type a number from the list, or help.")
            case ["help" | "?" | "h"]:
                screen.show_help()
            case ["hint"]:
                if self._hints.is_alive():
                    screen.write("Getting the first hint ready...")
                screen.write(f"Hint: {menu.words_for(self._sitting.hint(menu.view.seat))}")
            case ["look"]:
                screen.show_table(menu)
                screen.show_decision(menu)
            case ["discards"]:
                screen.show_discards(menu.view)
            case ["card"]:
                raise InputError("say which card, as in: card thrust")
            case ["card" | "help" | "?", *name]:
                screen.show_card(menu.card(" ".join(name)), menu.view)
            case _:
                return menu.understand(answer)
        return []

    def _stop_or_save(self, answer: str) -> bool:
        """Obey `quit` and `save`, which need no seat. False for any other answer."""
        word, _, file = answer.partition(" ")
        if answer.lower() in ("quit", "q", "exit"):
            raise _QuitError
        if word.lower() != "save":
            return False
        named = Path(os.path.expanduser(file.strip("\"'"))) if file else None  # noqa: PTH111
        if target := named or self._keeper.file:
            self._keeper.keep_as(target)
        terminal.say(f"Saved as {self._keeper.file}.")
        return True
