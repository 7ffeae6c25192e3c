"""Setting up a `steady` mind from the weights in `data/steady.toml`."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import cast

import numpy as np

from swordmaster.cards.card import Card
from swordmaster.cards.effects import Kind
from swordmaster.engine.duel.book import Book
from swordmaster.engine.duel.mind import Judgement, Mind
from swordmaster.engine.records import as_array
from swordmaster.files.documents import shipped_table

Weights = Mapping[str, Mapping[str, float]]


@cache
def shipped_weights(exertion: bool) -> Weights:
    """Exertion makes it another game, with a judgement of its own."""
    parts = shipped_table("steady.toml").items()
    return {part: {name: pair[exertion] for name, pair in pairs.items()} for part, pairs in parts}


def teach(mind: Mind, book: Book, cards: Sequence[Card], weights: Weights) -> None:
    """Rows are filled whole, as a record's fields are slow to reach from Python."""
    judgement, size = weights["judgement"], len(cards)
    mind.judgement = cast(Judgement, tuple(judgement[name] for name in Judgement.__annotations__))
    covering = as_array(book.cards)["covered_by"][:size] & book.blocks
    blocks = np.bitwise_count(covering.view(np.uint64)).astype(int)
    upper = book.upper_attacks >> np.arange(size) & 1
    special = np.array([card.kind is Kind.SPECIAL_ATTACK for card in cards])

    worths = zip(cards, blocks.tolist(), strict=True)
    as_array(mind.worth)[:size] = [_worth(card, n, weights["worth"]) for card, n in worths]
    as_array(mind.bluff)[:size] = judgement["bluff"] * blocks + judgement["bluff_upper"] * upper
    lure = judgement["hidden_special"] ** special * judgement["hidden_upper"] ** upper
    as_array(mind.lure)[:size] = lure * judgement["hidden_cover"] ** blocks


def _worth(card: Card, blocks_against: int, worth: Mapping[str, float]) -> float:
    """Priced by kind, numbers and effects, never by name, so that homebrew is played as well."""
    total = worth[card.kind] + sum(worth.get(effect, 0.0) for effect in card.effects)
    if card.kind in (Kind.BLOCK, Kind.DODGE):
        return total + worth["each-square-covered"] * len(card.squares)
    if card.kind is not Kind.EVENT:
        total -= worth["each-block-against"] * blocks_against
    total += worth["each-hit-damage"] * ((card.damage or 0) + card.bonus_damage)
    return total + worth["each-blocked-damage"] * (card.blocked_damage or 0)
