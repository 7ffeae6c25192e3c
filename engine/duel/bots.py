"""The built-in bots, by name."""

from dataclasses import dataclass, replace
from functools import lru_cache

from swordmaster.engine.duel import loop
from swordmaster.engine.duel.book import Book
from swordmaster.engine.duel.matchup import Matchup
from swordmaster.engine.duel.mind import RANDOM, STEADY, Mind
from swordmaster.engine.duel.moves import Moves
from swordmaster.engine.duel.search.racing import Workspace, search
from swordmaster.engine.duel.state import Hand, Table
from swordmaster.engine.duel.steady.weights import Weights, shipped_weights, teach
from swordmaster.engine.records import blank, copy_of
from swordmaster.files.errors import InputError, quoted, suggest

MAX_PLAYOUTS = 1_000_000


@dataclass(frozen=True, eq=False)
class BuiltInBot:
    name: str
    kind: int
    """Who plays; for search, who plays its play-outs."""
    playouts: int = 0
    """Search's budget for one move. The others do not search, and can run in the compiled loop."""
    # Variations on steady, for training it and for studying the game
    weights: Weights | None = None
    always_power: bool = False
    never_attack: bool = False

    def mind(self, matchup: Matchup) -> Mind:
        """A mind of the caller's own, with its dice not yet seeded."""
        return copy_of(_mind(self, matchup))

    def decide(self, book: Book, table: Table, hand: Hand, moves: Moves, mind: Mind) -> int:
        if not self.playouts:
            return loop.decide(book, table, hand, moves, mind)
        return search(book, table, hand, moves, mind, blank(Workspace), self.playouts)


@lru_cache(maxsize=16)
def _mind(bot: BuiltInBot, matchup: Matchup) -> Mind:
    mind: Mind = blank(Mind)
    mind.kind = bot.kind
    mind.always_power = bot.always_power
    mind.never_attack = bot.never_attack
    weights = bot.weights or shipped_weights(matchup.rules.exertion_cards > 0)
    teach(mind, matchup.book, matchup.cards, weights)
    return mind


BOTS = {
    "random": BuiltInBot("random", RANDOM),
    "steady": BuiltInBot("steady", STEADY),
    "search": BuiltInBot("search", STEADY, playouts=3000),
}


def find_bot(name: str) -> BuiltInBot:
    """A bot by name. "search:500" is search with that many play-outs a move."""
    kind, colon, budget = name.strip().lower().partition(":")
    if kind == "search" and colon:
        if not (budget.isdecimal() and len(budget) < 9 and 1 <= int(budget) <= MAX_PLAYOUTS):
            raise InputError(
                f"bot {quoted(name)}: give 1 to {MAX_PLAYOUTS:,} play-outs, as in search:2000"
            )
        return replace(BOTS[kind], name=f"search:{int(budget)}", playouts=int(budget))
    if colon or kind not in BOTS:
        raise InputError(f"unknown bot {quoted(name)}; {suggest(name, BOTS)}")
    return BOTS[kind]
