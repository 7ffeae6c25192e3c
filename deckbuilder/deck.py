"""A character's deck."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from swordmaster.cards.card import Card
from swordmaster.cards.catalog import catalog
from swordmaster.cards.rules import RuleSet
from swordmaster.deckbuilder.character import Character

DECK_FORMAT = 1
MAX_SETS = 50
MAX_DECK_CARDS = 2500


@dataclass(frozen=True)
class Deck:
    character: Character
    sets: int
    cards: Mapping[str, int]
    """Copies of each card, by id."""
    allow: tuple[str, ...] = ()
    """The skills whose cards the table has approved."""
    homebrew: tuple[Card, ...] = ()
    """The homebrew cards among `cards`, so that the deck stands alone."""

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def endurance(self) -> int:
        return self.character.endurance

    @property
    def size(self) -> int:
        return sum(self.cards.values())

    def contents(self, rules: RuleSet | None = None) -> list[tuple[Card, int]]:
        """Each card, with the numbers that `rules` gives it, and its copies; in database order."""
        known = catalog(rules, self.homebrew)
        return [(card, self.cards[key]) for key, card in known.items() if self.cards.get(key)]

    def to_dict(self) -> dict[str, Any]:
        """The deck as it is saved, in TOML or JSON."""
        saved = {
            "format": DECK_FORMAT,
            "sets": self.sets,
            "allow": list(self.allow),
            "endurance": self.endurance,
            "character": self.character.model_dump(),
            "cards": dict(self.cards),
        }
        if self.homebrew:
            saved["homebrew"] = [card.to_dict() for card in self.homebrew]
        return saved
