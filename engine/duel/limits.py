"""The gate before compiled code, which checks no index: whatever sizes an array is checked here.

Files are checked as they are read, but Python can make any value, as `model_copy` does.
"""

from collections.abc import Sequence

from swordmaster.cards.card import Card
from swordmaster.cards.rules import RuleSet
from swordmaster.deckbuilder.deck import MAX_DECK_CARDS, Deck
from swordmaster.engine.duel.state import MAX_ENDURANCE, MAX_KINDS
from swordmaster.files.documents import rechecked
from swordmaster.files.errors import InputError, whole_number


def check_start(deck: Deck, start: object) -> int:
    return whole_number(start, f"{deck.name}'s starting Endurance", 1, MAX_ENDURANCE)


def check_sizes(
    decks: Sequence[Deck], cards: Sequence[Card], start: Sequence[int], rules: RuleSet
) -> None:
    if len(cards) > MAX_KINDS:
        raise InputError(
            f"the decks of {decks[0].name} and {decks[1].name} hold {len(cards)} different cards, "
            f"and a duel takes at most {MAX_KINDS}; use fewer kinds of homebrew card"
        )
    rechecked(rules, f"rule set {rules}")
    for deck, endurance in zip(decks, start, strict=True):
        check_start(deck, endurance)
        for key, copies in deck.cards.items():
            whole_number(copies, f"{deck.name}'s number of {key}", 0, MAX_DECK_CARDS)
        whole_number(deck.size, f"the size of {deck.name}'s deck", 1, MAX_DECK_CARDS)
        for card in deck.homebrew:
            rechecked(card, f"{deck.name}'s card {card}")
