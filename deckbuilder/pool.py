"""One pool of cards that several fighters share, since only two of them duel at a time."""

from collections.abc import Sequence
from heapq import nlargest

from swordmaster.deckbuilder.deck import Deck


def shared_pool(decks: Sequence[Deck]) -> dict[str, int]:
    """The fewest copies of each card, by id, from which any two decks can be pulled at once.

    The two decks that hold most of a card may meet, and no other pair needs more of it.
    """
    ids = dict.fromkeys(key for deck in decks for key, copies in deck.cards.items() if copies)
    return {key: sum(nlargest(2, (deck.cards.get(key, 0) for deck in decks))) for key in ids}
