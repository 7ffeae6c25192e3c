"""Opponents made to order: three shapes of villain, each as near as it gets to the odds asked."""

import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import tomli_w

from swordmaster.cards.card import MAX_RATING
from swordmaster.deckbuilder.builder import BuildOptions, build
from swordmaster.deckbuilder.character import ATTRIBUTES, Character
from swordmaster.deckbuilder.deck import Deck
from swordmaster.deckbuilder.sheets.own import SHEET_FORMAT
from swordmaster.engine.batches import Progress
from swordmaster.files.errors import InputError
from swordmaster.studies.racing import Meter, Score, Track

NEAR_ENOUGH = 0.02
CONFIRMING_DUELS = 40_000
"""Good to half a point, so that `simulate`'s usual 10,000 duels land within two."""

_PROBING_DUELS, _RACING_DUELS = 500, 100_000
_PROBES = 5  # enough to bisect the attributes' range
_AS_GOOD_AS_EXACT = 0.005
_COST_OF_ODDITY = 0.001
"""A villain must come this much nearer the odds for each place down its shape's list."""


@dataclass(frozen=True)
class Shape:
    name: str
    build: tuple[int, int, int]
    """The proportions of Strength, Agility and Stamina."""
    skills: tuple[tuple[int, int], ...]
    """Dodge and Melee, the most typical first. No two shapes share a pair."""
    names: tuple[str, ...]
    bynames: tuple[str, ...]
    lead: int | None = None
    """Strength stands at least this far above both skills."""

    def character(self, name: str, dots: int, dodge: int, melee: int) -> Character:
        """One of this shape, with so many dots among the attributes."""
        ratings = [1, 1, 1]
        for _ in range(dots - len(ratings)):
            growing = (place for place, rating in enumerate(ratings) if rating < MAX_RATING)
            ratings[max(growing, key=lambda place: self.build[place] / ratings[place])] += 1
        strength, agility, stamina = ratings
        skills = {"dodge": dodge, "melee": melee}
        return Character(
            name=name, strength=strength, agility=agility, stamina=stamina, skills=skills
        )

    def fits(self, character: Character) -> bool:
        return self.lead is None or character.strength >= max(character.skills.values()) + self.lead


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


@dataclass(frozen=True)
class Villain:
    shape: str
    deck: Deck
    score: Score
    """The hero's, in duels that had no part in choosing this villain."""
    asked: float

    @property
    def reached(self) -> bool:
        return abs(self.score.rate - self.asked) <= NEAR_ENOUGH

    def to_dict(self) -> dict[str, object]:
        return {
            "shape": self.shape,
            "character": self.deck.character.model_dump(),
            "endurance": self.deck.endurance,
            **self.score.to_dict(),
            "reached": self.reached,
        }

    def sheet(self, hero: Deck, options: BuildOptions) -> str:
        character = self.deck.character
        fields = {"format": SHEET_FORMAT, **character.model_dump(exclude={"skills"})}
        return (
            f"# A {self.shape}, against whom {hero.name} wins {self.score.rate:.1%} of duels\n"
            f"# between steady bots, in the {options.style} style.\n"
        ) + tomli_w.dumps(fields | character.skills)


def villain_names(hero: Deck, seed: int) -> list[str]:
    """One for each shape, and never the hero's own."""
    dice = random.Random(seed)
    offered = ([f"{a} {b}" for a in shape.names for b in shape.bynames] for shape in SHAPES)
    return [dice.choice([name for name in names if name != hero.name]) for names in offered]


def villains(
    hero: Deck,
    odds: float,
    options: BuildOptions,
    seed: int,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[Villain]:
    """One of each shape, against whom the hero wins about as often as `odds`."""
    probing = sum(len(shape.skills) for shape in SHAPES) * _PROBES * _PROBING_DUELS
    meter = Meter(probing + len(SHAPES) * (_RACING_DUELS + CONFIRMING_DUELS), progress)
    track = Track(options.rules, seed, jobs, meter)
    track.pace([(hero, hero)])  # compiles here, where Ctrl-C is heard
    return [
        _nearest(hero, odds, shape, _ladders(shape, name, options), track)
        for shape, name in zip(SHAPES, villain_names(hero, seed), strict=True)
    ]


def _ladders(shape: Shape, name: str, options: BuildOptions) -> list[list[Deck]]:
    """For each pair of skills, the villains from the frailest to the toughest."""
    every_total = range(len(ATTRIBUTES), len(ATTRIBUTES) * MAX_RATING + 1)
    ladders = []
    for skills in shape.skills:
        characters = (shape.character(name, dots, *skills) for dots in every_total)
        with suppress(InputError):  # these skills make no legal deck of the sets asked for
            ladders.append([build(each, options) for each in characters if shape.fits(each)])
    if not ladders:
        raise InputError(f"no {shape.name} has a legal deck of that size; leave --sets out")
    return ladders


def _nearest(
    hero: Deck, odds: float, shape: Shape, ladders: Sequence[Sequence[Deck]], track: Track
) -> Villain:
    entrants = [
        (oddity, ladders[oddity][rung])
        for oddity, rungs in enumerate(_brackets(hero, odds, ladders, track))
        for rung in rungs
    ]

    def merit(number: int, score: Score) -> float:
        miss = max(abs(score.rate - odds), _AS_GOOD_AS_EXACT)
        return -miss - _COST_OF_ODDITY * entrants[number][0]

    _, deck = entrants[track.race([[(hero, deck)] for _, deck in entrants], _RACING_DUELS, merit)]
    (score,) = track.heat([[(hero, deck)]], CONFIRMING_DUELS)
    return Villain(shape.name, deck, score, odds)


def _brackets(
    hero: Deck, odds: float, ladders: Sequence[Sequence[Deck]], track: Track
) -> list[list[int]]:
    """On each ladder, the rungs just below and above the odds. All are bisected together."""
    spans = [(0, len(ladder) - 1) for ladder in ladders]
    while middles := {
        n: (low + high) // 2 for n, (low, high) in enumerate(spans) if high - low > 1
    }:
        probes = [[(hero, ladders[number][rung])] for number, rung in middles.items()]
        scores = track.heat(probes, _PROBING_DUELS)
        for (number, rung), score in zip(middles.items(), scores, strict=True):
            low, high = spans[number]
            spans[number] = (rung, high) if score.rate > odds else (low, rung)
    return [sorted(set(span)) for span in spans]
