"""A duel between people, or a person and a bot, which can be saved at any move."""

from collections.abc import Sequence
from dataclasses import dataclass

from swordmaster.cards.card import Card
from swordmaster.cards.grid import squares_of
from swordmaster.engine.cache import BackgroundCompiler
from swordmaster.engine.duel.action import Action
from swordmaster.engine.duel.bot_loading import Bot
from swordmaster.engine.duel.bots import find_bot
from swordmaster.engine.duel.game import Duel, bot_action, give_up
from swordmaster.engine.duel.journal import LogEntry, by_turn
from swordmaster.engine.duel.matchup import Matchup
from swordmaster.engine.duel.view import View
from swordmaster.files.errors import RulesError

HUMAN = "human"
_PASS = Action("pass")


class Session:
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

    def history(self, seat: int) -> list[list[LogEntry]]:
        """Each turn so far, as this seat saw it."""
        return by_turn(self.view(seat).history)[1:]

    def hint(self, seat: int, bot: str = "search") -> Action:
        self._check_turn(seat)
        return bot_action(self.duel, find_bot(bot), len(self.actions))

    def act(self, seat: int, action: Action) -> None:
        """Take a person's action, or raise the rule that forbids it; then let the bot answer."""
        self._check_turn(seat)
        self.take(action)
        self.play_on()

    def give_up(self, seat: int) -> None:
        give_up(self.duel, seat)

    def take(self, action: Action) -> None:
        self.duel.apply(action)
        self.actions.append(action)

    def play_on(self) -> None:
        """Play until a person has something to decide. Call it once after the deal, too."""
        while not self.duel.over and (action := self._automatic()):
            self.take(action)

    def _automatic(self) -> Action | None:
        if bot := self.players[self.duel.active]:
            return bot_action(self.duel, bot, len(self.actions))
        legal = self.duel.legal_actions()
        # A person with nothing to add to a block or an attack need not be asked; but another
        # person would notice the missing pause.
        if legal == (_PASS,) and any(self.players):
            view = self.duel.view()
            if view.defenses or (view.step == "attack" and view.attacks):
                return _PASS
        return None

    def _check_turn(self, seat: int) -> None:
        if self.duel.over:
            raise RulesError("the duel is over")
        if seat != self.duel.active:
            raise RulesError("it is not your turn")


def prepare_hints(matchup: Matchup) -> BackgroundCompiler:
    """Compile what a move needs now, and the far slower search while people play."""
    bot_action(Duel(matchup, 0), find_bot("steady"), 0)
    spare = Duel(matchup, 0)
    spare.apply(spare.legal_actions()[0])
    compiler = BackgroundCompiler(lambda: bot_action(spare, find_bot("search:2"), 0))
    compiler.start()
    return compiler


@dataclass(frozen=True)
class Choice:
    card: Card
    copies: int
    """In the hand."""
    found: bool
    """Whether a copy turned over by exerting is on offer."""
    actions: tuple[Action, ...]
    """The legal ways to use it."""
    why_not: str | None
    closes: tuple[int, ...]
    """The squares that playing it would close to one's own attack."""


def choices(session: Session, seat: int) -> list[Choice]:
    view = session.view(seat)
    found = view.found if view.active == seat else ()
    listed = []
    for key, card in view.cards.items():
        if key in view.hand or key in found:
            actions = tuple(action for action in view.legal_actions if action.card == key)
            why_not = None if actions else _why_not(session, seat, key)
            closes = squares_of(session.matchup.setup.cards[session.matchup.rows[key]].closes)
            copies = view.hand.get(key, 0)
            listed.append(Choice(card, copies, key in found, actions, why_not, closes))
    return listed


def _why_not(session: Session, seat: int, card: str) -> str | None:
    # The duel answers for the active fighter's hand, so it is never asked for the other seat.
    if seat != session.duel.active and not session.duel.over:
        return "it is not your turn"
    return session.duel.why_not(Action("play", card))


def discards_due(session: Session, seat: int) -> int:
    """How many cards to discard before anything else can happen."""
    view = session.view(seat)
    return view.discards_due if view.active == seat else 0
