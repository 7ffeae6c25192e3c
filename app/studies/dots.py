"""What one more dot in each trait would be worth."""

from collections.abc import Sequence
from dataclasses import dataclass

from swordmaster.cards.card import MAX_RATING
from swordmaster.deckbuilder.character import ATTRIBUTES, Character
from swordmaster.deckbuilder.deck import Deck
from swordmaster.studies.mixes import Mixer
from swordmaster.studies.racing import Gain, Track


@dataclass(frozen=True)
class Dot:
    trait: str
    rating: int
    """Before the dot."""
    worth: Gain | None
    """None where the rating, or the deck, can grow no further."""

    def to_dict(self) -> dict[str, object]:
        worth = self.worth.to_dict() if self.worth else {"gain": None, "interval": None}
        return {"trait": self.trait, "rating": self.rating, **worth}


def dots(deck: Deck, field: Sequence[Deck], mixer: Mixer, track: Track, budget: int) -> list[Dot]:
    """The deck keeps its sets and proportions, so that the dot alone makes the difference."""
    character = deck.character
    ratings = {trait: getattr(character, trait) for trait in ATTRIBUTES}
    ratings |= {skill: character.skill(skill) for skill in mixer.skills}
    raised = {
        trait: mixer.refitted(deck, _with_rating(character, trait, rating + 1), deck.sets)
        for trait, rating in ratings.items()
        if rating < MAX_RATING
    }
    raised = {trait: each for trait, each in raised.items() if mixer.is_legal(each)}
    gains = {}
    if raised:
        before, *after = track.measure([deck, *raised.values()], field, budget)
        gains = {key: Gain.between(before, each) for key, each in zip(raised, after, strict=True)}
    return [Dot(trait, rating, gains.get(trait)) for trait, rating in ratings.items()]


def _with_rating(character: Character, trait: str, rating: int) -> Character:
    if trait in ATTRIBUTES:
        return character.model_copy(update={trait: rating})
    return character.model_copy(update={"skills": character.skills | {trait: rating}})
