"""The difference between two decks."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from swordmaster.deckbuilder.deck import Deck


@dataclass(frozen=True)
class Changes:
    """Copies of each card, by id."""

    add: Mapping[str, int]
    remove: Mapping[str, int]

    def to_dict(self) -> dict[str, dict[str, int]]:
        return {"add": dict(self.add), "remove": dict(self.remove)}


def difference(old: Deck, new: Deck) -> Changes:
    """What turns the old deck into the new one."""
    before, after = Counter(old.cards), Counter(new.cards)
    return Changes(add=dict(after - before), remove=dict(before - after))
