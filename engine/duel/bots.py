"""The built-in bots, by name."""

from dataclasses import dataclass, replace
from functools import lru_cache

from swordmaster.engine.duel import loop
from swordmaster.engine.duel.bot_state import EXPERT, HABITS, RANDOM, STEADY, BotState
from swordmaster.engine.duel.expert.weights import Layers, learn_cards, load_layers, shipped_layers
from swordmaster.engine.duel.matchup import Matchup
from swordmaster.engine.duel.moves import Moves
from swordmaster.engine.duel.search.racing import Workspace, search
from swordmaster.engine.duel.setup import Setup
from swordmaster.engine.duel.state import Hand, Table
from swordmaster.engine.duel.steady.teaching import Weights, column_for, shipped_weights, teach
from swordmaster.engine.records import as_bytes, blank, from_bytes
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
    habit: str | None = None
    """One of `HABITS`."""
    layers: Layers | None = None
    """For expert, a network other than the shipped one."""

    @property
    def slowness(self) -> int:
        """What a study divides its usual number of duels by."""
        return 16 if self.kind == EXPERT else 1

    def state_for(self, matchup: Matchup) -> BotState:
        """One of the caller's own, with its dice not yet seeded."""
        state: BotState = from_bytes(BotState, _fresh_state(self, matchup))
        return state

    def decide(self, setup: Setup, table: Table, hand: Hand, moves: Moves, state: BotState) -> int:
        if not self.playouts:
            return loop.decide(setup, table, hand, moves, state)
        return search(setup, table, hand, moves, state, blank(Workspace), self.playouts)


@lru_cache(maxsize=64)
def _fresh_state(bot: BuiltInBot, matchup: Matchup) -> bytes:
    state: BotState = blank(BotState)
    state.kind = bot.kind
    state.habit = HABITS.index(bot.habit)
    if bot.kind == EXPERT:
        learn_cards(state, matchup)
        load_layers(state, bot.layers or shipped_layers())
    else:
        teach(state, matchup, bot.weights or shipped_weights(column_for(matchup.rules)))
    return as_bytes(state)


BOTS = {
    "random": BuiltInBot("random", RANDOM),
    "steady": BuiltInBot("steady", STEADY),
    "expert": BuiltInBot("expert", EXPERT),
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
