"""Two decks, a rule set and a start: everything that is fixed before the deal."""

from dataclasses import dataclass
from functools import cached_property

from swordmaster.cards.card import Card
from swordmaster.cards.catalog import catalog
from swordmaster.cards.rules import RuleSet
from swordmaster.deckbuilder.deck import Deck
from swordmaster.engine.duel.book import Book, write_book
from swordmaster.engine.duel.limits import check_sizes, check_start


@dataclass(frozen=True, eq=False)
class Matchup:
    decks: tuple[Deck, Deck]
    rules: RuleSet
    start: tuple[int, int]

    @classmethod
    def of(
        cls, a: Deck, b: Deck, rules: RuleSet, start: tuple[int | None, int | None] = (None, None)
    ) -> "Matchup":
        """A start of None is the character's own Endurance."""
        start_a, start_b = (
            check_start(deck, deck.endurance if given is None else given)
            for deck, given in zip((a, b), start, strict=True)
        )
        return cls((a, b), rules, (start_a, start_b))

    @cached_property
    def names(self) -> tuple[str, str]:
        a, b = (deck.name for deck in self.decks)
        return (a, b) if a != b else (f"{a} (A)", f"{b} (B)")

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        """The distinct cards of both decks, in the order of the book's rows."""
        homebrew = sorted((c for deck in self.decks for c in deck.homebrew), key=lambda c: c.id)
        known = catalog(self.rules, homebrew)
        return tuple(c for key, c in known.items() if any(d.cards.get(key) for d in self.decks))

    @cached_property
    def ids(self) -> tuple[str, ...]:
        return tuple(card.id for card in self.cards)

    @cached_property
    def rows(self) -> dict[str, int]:
        return {key: row for row, key in enumerate(self.ids)}

    @cached_property
    def book(self) -> Book:
        check_sizes(self.decks, self.cards, self.start, self.rules)
        return write_book(self.cards, self.decks, self.start, self.rules)

    def card(self, key: str) -> Card:
        return self.cards[self.rows[key]]
