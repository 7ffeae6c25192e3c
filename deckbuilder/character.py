"""A character, as far as a duel cares."""

from typing import Annotated

from pydantic import AfterValidator, Field

from swordmaster.cards.card import MAX_RATING, skill_name
from swordmaster.files.documents import Model, Whole
from swordmaster.files.names import one_line, slug

ATTRIBUTES = ("strength", "agility", "stamina")

Attribute = Annotated[Whole, Field(ge=1, le=MAX_RATING)]
Rating = Annotated[Whole, Field(ge=0, le=MAX_RATING)]


def _tidy(name: str) -> str:
    if not one_line(name):
        raise ValueError("it is empty; write a name")
    return one_line(name)


class Character(Model):
    name: Annotated[str, Field(max_length=500), AfterValidator(_tidy)]
    strength: Attribute
    agility: Attribute
    stamina: Attribute
    skills: dict[Annotated[str, AfterValidator(slug)], Rating] = Field(default_factory=dict)

    @property
    def endurance(self) -> int:
        return 2 * (self.strength + self.agility + self.stamina)

    @property
    def ratings(self) -> dict[str, int]:
        """The attributes, then the skills."""
        return {name: getattr(self, name) for name in ATTRIBUTES} | self.skills

    def skill(self, name: str) -> int:
        """The rating in a skill; one that the sheet leaves out is 0."""
        return self.skills.get(name, 0)

    def __str__(self) -> str:
        """A one-line stat block, which reads back with the ratings that a duel uses."""
        ratings = (f"{skill_name(key)} {rating}" for key, rating in self.ratings.items())
        return f"{self.name}: {', '.join(ratings)}"
