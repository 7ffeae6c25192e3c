"""The shapes that a villain can have: three of our own, or that of the game master's sheet."""

from dataclasses import dataclass
from itertools import product
from typing import Any

from swordmaster.deckbuilder.character import ATTRIBUTES, Character

_NEARBY = range(-3, 4)
"""By how much a skill of the game master's own villain may change."""


@dataclass(frozen=True)
class Shape:
    name: str
    build: tuple[int, int, int]
    """The proportions of Strength, Agility and Stamina."""
    skills: tuple[tuple[int, int], ...]
    """Dodge and Melee, the most typical first. No two shapes share a pair."""
    names: tuple[str, ...] = ()
    bynames: tuple[str, ...] = ()
    lead: int | None = None
    """Strength stands at least this far above both skills."""
    model: Character | None = None
    """The game master's own, who keeps all but the five traits."""

    @classmethod
    def like(cls, model: Character, most: int) -> "Shape":
        dodge, melee = (min(most, model.skill(each)) for each in ("dodge", "melee"))
        steps = sorted(product(_NEARBY, repeat=2), key=lambda step: sum(map(abs, step)))
        skills = ((dodge + a, melee + b) for a, b in steps if abs(a) + abs(b) <= _NEARBY[-1] + 1)
        build = model.strength, model.agility, model.stamina
        return cls("villain", build, tuple(each for each in skills if min(each) >= 0), model=model)

    def ladder(self, name: str, dodge: int, melee: int, most: int) -> list[Character]:
        """Those with these skills and no trait above `most`, from the frailest to the toughest."""
        found, ratings, skills = [], [1, 1, 1], {"dodge": dodge, "melee": melee}
        kept: dict[str, Any] = self.model.to_dict() if self.model else {"name": name, "skills": {}}
        kept["skills"] |= skills
        while max(dodge, melee) <= most:
            if self.lead is None or ratings[0] >= max(dodge, melee) + self.lead:
                found.append(Character(**kept | dict(zip(ATTRIBUTES, ratings, strict=True))))
            if not (growing := [place for place, rating in enumerate(ratings) if rating < most]):
                break
            ratings[max(growing, key=lambda place: self.build[place] / ratings[place])] += 1
        return found

    def oddity(self, character: Character) -> int:
        """How far it is from the most typical."""
        if not self.model:
            return self.skills.index((character.skill("dodge"), character.skill("melee")))
        was = self.model.ratings
        return 3 * sum(abs(dots - was.get(key, 0)) for key, dots in character.ratings.items())


_EXPERT = (
    *((4, 1), (5, 2), (4, 2), (5, 1), (5, 3), (3, 1), (4, 0), (6, 2), (6, 3), (5, 0), (3, 0)),
    *((6, 1), (6, 4), (7, 3), (8, 5), (10, 4), (10, 8)),
)
_UNSCHOOLED = (
    *((1, 1), (0, 1), (1, 2), (0, 0), (1, 0), (2, 2), (2, 1), (0, 2), (2, 0), (2, 3), (3, 2)),
    *((3, 3), (4, 4), (5, 5), (7, 7), (9, 9)),
)
SHAPES = (
    Shape(
        "brute",
        (5, 2, 4),
        _UNSCHOOLED,
        ("Gorrum", "Haldra", "Brannoc", "Udda", "Torvik", "Maug", "Orsolt", "Dunna"),
        ("Oxback", "Doorbreaker", "the Millstone", "Keghand", "Stumpfist", "the Landslide"),
        lead=1,
    ),
    Shape(
        "dancer",
        (2, 5, 2),
        _EXPERT,
        ("Sefa", "Ilvane", "Tirrel", "Nessary", "Quillon", "Lisco", "Perrine", "Zevi"),
        ("Reedstep", "the Swift", "Slipheel", "Mothwing", "the Eel", "Candleflick"),
    ),
    Shape(
        "master",
        (1, 1, 1),
        tuple((melee, dodge) for dodge, melee in _EXPERT),
        ("Aurel", "Casimira", "Odran", "Veshti", "Leontyne", "Emeric", "Sabeth", "Corvane"),
        ("Greycuff", "the Exact", "Ninewounds", "Stillpoint", "the Tutor", "Coldmeasure"),
    ),
)
