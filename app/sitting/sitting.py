"""A duel between people, or a person and a bot, which can be saved at any move."""

from collections.abc import Sequence

from swordmaster.engine.cache import BackgroundCompiler
from swordmaster.engine.duel.action import Action
from swordmaster.engine.duel.bots import BuiltInBot, find_bot
from swordmaster.engine.duel.game import Duel, advice, happenings_of
from swordmaster.engine.duel.happenings import Happening, by_turn, seen_by
from swordmaster.engine.duel.matchup import Matchup
from swordmaster.engine.duel.seating import Bot
from swordmaster.engine.duel.view import View
from swordmaster.files.errors import RulesError

HUMAN = "human"
_PASS = Action("pass")


class Sitting:
    """It holds every secret. A seat is shown only `view`, `history` and `hint`."""

    def __init__(
        self, matchup: Matchup, seed: int, players: Sequence[Bot | None], duel: Duel | None = None
    ) -> None:
        """A player is a bot, or None for a person."""
        self.matchup, self.seed, self.players = matchup, seed, tuple(players)
        self.duel = duel or Duel(matchup, seed)
        self.actions: list[Action] = []

    @property
    def player_names(self) -> list[str]:
        return [HUMAN if player is None else player.name for player in self.players]

    def view(self, seat: int) -> View:
        return self.duel.view(seat)

    def history(self, seat: int) -> list[list[Happening]]:
        """Each turn so far, as this seat saw it."""
        return by_turn(seen_by(seat, happenings_of(self.duel)))[1:]

    def hint(self, seat: int, bot: str = "search") -> Action:
        self._check_turn(seat)
        return advice(self.duel, find_bot(bot), len(self.actions))

    def act(self, seat: int, action: Action) -> None:
        """Take a person's action, or raise the rule that forbids it; then let the bot answer."""
        self._check_turn(seat)
        self.take(action)
        self.play_on()

    def take(self, action: Action) -> None:
        self.duel.apply(action)
        self.actions.append(action)

    def play_on(self) -> None:
        """Play until a person has something to decide. Call it once after the deal, too."""
        while not self.duel.over and (action := self._automatic()):
            self.take(action)

    def _automatic(self) -> Action | None:
        bot = self.players[self.duel.active]
        if isinstance(bot, BuiltInBot):
            return advice(self.duel, bot, len(self.actions))
        legal = self.duel.legal_actions()
        if bot is not None:
            asked = len(legal) > 1
            return bot.ask(self.duel.view(), self.duel.why_not, "this duel") if asked else legal[0]
        # After a block, a person with no Brace need not be asked; but another person would
        # notice the missing pause.
        if legal == (_PASS,) and any(self.players) and self.duel.view().defenses:
            return _PASS
        return None

    def _check_turn(self, seat: int) -> None:
        if self.duel.over:
            raise RulesError("the duel is over")
        if seat != self.duel.active:
            raise RulesError("it is not your turn")


def prepare_hints(matchup: Matchup) -> BackgroundCompiler:
    """Compile what a move needs now, and the far slower search while people play."""
    advice(Duel(matchup, 0), find_bot("steady"), 0)
    spare = Duel(matchup, 0)
    spare.apply(spare.legal_actions()[0])
    compiler = BackgroundCompiler(lambda: advice(spare, find_bot("search:2"), 0))
    compiler.start()
    return compiler
