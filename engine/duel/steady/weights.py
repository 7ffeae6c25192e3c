"""Setting up a `steady` mind from the weights in `data/steady.toml`."""

from collections.abc import Mapping, Sequence
from functools import cache

from swordmaster.cards.card import Card
from swordmaster.cards.effects import Kind
from swordmaster.engine.bits import count, has
from swordmaster.engine.duel.book import Book
from swordmaster.engine.duel.mind import Mind
from swordmaster.files.documents import shipped_table

Weights = Mapping[str, Mapping[str, float]]


@cache
def shipped_weights(exertion: bool) -> Weights:
    """Exertion makes it another game, with a judgement of its own."""
    parts = shipped_table("steady.toml").items()
    return {part: {name: pair[exertion] for name, pair in pairs.items()} for part, pairs in parts}


def teach(mind: Mind, book: Book, cards: Sequence[Card], weights: Weights) -> None:
    for name, weight in weights["judgement"].items():
        setattr(mind.judgement, name, weight)
    for number, card in enumerate(cards):
        blocks = count(book.cards[number].covered_by & book.blocks)
        mind.worth[number] = _worth(card, blocks, weights["worth"])
        special = mind.judgement.hidden_special if card.kind is Kind.SPECIAL_ATTACK else 1.0
        upper = mind.judgement.hidden_upper if has(book.upper_attacks, number) else 1.0
        mind.bluff[number] = mind.judgement.bluff * blocks
        mind.bluff[number] += mind.judgement.bluff_upper * has(book.upper_attacks, number)
        mind.lure[number] = special * upper * mind.judgement.hidden_cover**blocks


def _worth(card: Card, blocks_against: int, worth: Mapping[str, float]) -> float:
    """Priced by kind, numbers and effects, never by name, so that homebrew is played as well."""
    total = worth[card.kind] + sum(worth.get(effect, 0.0) for effect in card.effects)
    if card.kind in (Kind.BLOCK, Kind.DODGE):
        return total + worth["each-square-covered"] * len(card.squares)
    if card.kind is not Kind.EVENT:
        total -= worth["each-block-against"] * blocks_against
    total += worth["each-hit-damage"] * ((card.damage or 0) + card.bonus_damage)
    return total + worth["each-blocked-damage"] * (card.blocked_damage or 0)
