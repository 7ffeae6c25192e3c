"""The built-in bots, by name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import cast

import numpy as np

from swordmaster.cards.card import Card
from swordmaster.cards.effects import Kind
from swordmaster.engine.duel import loop
from swordmaster.engine.duel.bot_state import RANDOM, STEADY, BotState, SteadyWeights
from swordmaster.engine.duel.matchup import Matchup
from swordmaster.engine.duel.moves import Moves
from swordmaster.engine.duel.search.racing import Workspace, search
from swordmaster.engine.duel.setup import Setup
from swordmaster.engine.duel.state import Hand, Table
from swordmaster.engine.records import as_array, blank, copy_of
from swordmaster.files.documents import shipped_table
from swordmaster.files.errors import InputError, quoted, suggest

MAX_PLAYOUTS = 1_000_000
Weights = Mapping[str, Mapping[str, float]]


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

    def state_for(self, matchup: Matchup) -> BotState:
        """One of the caller's own, with its dice not yet seeded."""
        return copy_of(_fresh_state(self, matchup))

    def decide(self, setup: Setup, table: Table, hand: Hand, moves: Moves, state: BotState) -> int:
        if not self.playouts:
            return loop.decide(setup, table, hand, moves, state)
        return search(setup, table, hand, moves, state, blank(Workspace), self.playouts)


@lru_cache(maxsize=16)
def _fresh_state(bot: BuiltInBot, matchup: Matchup) -> BotState:
    state: BotState = blank(BotState)
    state.kind = bot.kind
    state.always_power = bot.always_power
    state.never_attack = bot.never_attack
    weights = bot.weights or shipped_weights(matchup.rules.exertion_cards > 0)
    teach(state, matchup.setup, matchup.cards, weights)
    return state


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


@cache
def shipped_weights(exertion: bool) -> Weights:
    """Exertion makes it another game, with weights of its own."""
    parts = shipped_table("steady.toml").items()
    return {part: {name: pair[exertion] for name, pair in pairs.items()} for part, pairs in parts}


def teach(bot: BotState, setup: Setup, cards: Sequence[Card], weights: Weights) -> None:
    """Rows are filled whole, as a record's fields are slow to reach from Python."""
    named, size = weights["judgement"], len(cards)
    bot.weights = cast(SteadyWeights, tuple(named[name] for name in SteadyWeights.__annotations__))
    covering = as_array(setup.cards)["covered_by"][:size] & setup.blocks
    blocks = np.bitwise_count(covering.view(np.uint64)).astype(int)
    upper = setup.upper_attacks >> np.arange(size) & 1
    special = np.array([card.kind is Kind.SPECIAL_ATTACK for card in cards])

    worths = zip(cards, blocks.tolist(), strict=True)
    as_array(bot.worth)[:size] = [_worth(card, n, weights["worth"]) for card, n in worths]
    as_array(bot.bluff)[:size] = named["bluff"] * blocks + named["bluff_upper"] * upper
    lure = named["hidden_special"] ** special * named["hidden_upper"] ** upper
    as_array(bot.lure)[:size] = lure * named["hidden_cover"] ** blocks


def _worth(card: Card, blocks_against: int, worth: Mapping[str, float]) -> float:
    """Priced by kind, numbers and effects, never by name, so that homebrew is played as well."""
    total = worth[card.kind] + sum(worth.get(effect, 0.0) for effect in card.effects)
    if card.kind in (Kind.BLOCK, Kind.DODGE):
        return total + worth["each-square-covered"] * len(card.squares)
    if card.kind is not Kind.EVENT:
        total -= worth["each-block-against"] * blocks_against
    total += worth["each-hit-damage"] * ((card.damage or 0) + card.bonus_damage)
    return total + worth["each-blocked-damage"] * (card.blocked_damage or 0)
