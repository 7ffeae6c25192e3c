"""Opponents made to order: three shapes of villain, each as near as it gets to the odds asked."""

import os
import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import zip_longest
from pathlib import Path
from typing import Any

import tomli_w

from swordmaster.cards.card import MAX_RATING
from swordmaster.deckbuilder.builder import BuildOptions, build
from swordmaster.deckbuilder.character import ATTRIBUTES, Character
from swordmaster.deckbuilder.deck import Deck
from swordmaster.deckbuilder.sheets.exports import SHEET_FORMAT
from swordmaster.engine.batches import Progress
from swordmaster.engine.dice import seed_or_new
from swordmaster.files.errors import InputError
from swordmaster.files.messages import option
from swordmaster.files.names import file_stems
from swordmaster.files.reading import PathLike
from swordmaster.files.writing import NEW_ONLY, Output, Writer
from swordmaster.operations.fighters import FighterLike, FighterLoader
from swordmaster.operations.options import read_odds
from swordmaster.operations.studies.racing import ProgressMeter, Score, Trials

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
    file: Path | None = None
    """Where the sheet was saved."""

    @property
    def reached(self) -> bool:
        return abs(self.score.rate - self.asked) <= NEAR_ENOUGH

    def to_dict(self) -> dict[str, object]:
        return {
            "shape": self.shape,
            "character": self.deck.character.to_dict(),
            "endurance": self.deck.endurance,
            **self.score.to_dict(),
            "reached": self.reached,
            "sheet": self.file and str(self.file),
        }

    def sheet(self, hero: Deck, options: BuildOptions) -> str:
        character = self.deck.character
        fields = {
            "format": SHEET_FORMAT,
            **character.model_dump(exclude={"skills"}, exclude_none=True),
        }
        return (
            f"# A {self.shape}, against whom {hero.name} wins {self.score.rate:.1%} of duels\n"
            f"# between steady bots, in the {options.style} style.\n"
        ) + tomli_w.dumps(fields | character.skills)


@dataclass(frozen=True)
class Villains(Sequence[Villain]):
    hero: Deck
    odds: float
    villains: Sequence[Villain]
    seed: int

    def __getitem__(self, place: Any) -> Any:
        return self.villains[place]

    def __len__(self) -> int:
        return len(self.villains)

    def to_dict(self) -> dict[str, object]:
        listed = [each.to_dict() for each in self]
        return {"hero": self.hero.name, "odds": self.odds, "villains": listed, "seed": self.seed}


def make_villains(
    loader: FighterLoader,
    hero: FighterLike | None,
    odds: str | float,
    output: PathLike | None = None,
    *,
    seed: int | None = None,
    jobs: int | None = None,
    force: bool = False,
    progress: Progress | None = None,
) -> Villains:
    odds, seed, deck = read_odds(odds), seed_or_new(seed), loader.seats([hero])[0].deck
    options, writer, names = loader.options, loader.writer(force), villain_names(deck, seed)
    paths = _places(names, Path(output), writer) if output else []
    probing = sum(len(shape.skills) for shape in SHAPES) * _PROBES * _PROBING_DUELS
    meter = ProgressMeter(probing + len(SHAPES) * (_RACING_DUELS + CONFIRMING_DUELS), progress)
    trials = Trials(options.rules, seed, jobs, meter)
    trials.pace([(deck, deck)])  # compiles here, where Ctrl-C is heard
    found = [
        replace(_nearest(deck, odds, shape, _ladders(shape, name, options), trials), file=path)
        for shape, name, path in zip_longest(SHAPES, names, paths)
    ]
    writer.write(*(Output(e.file, NEW_ONLY, e.sheet(deck, options)) for e in found if e.file))
    for each in found:
        if not each.reached:
            loader.note(
                f"no {each.shape} was found for {100 * odds:g}%: "
                f"the nearest that the trait range allows gives {each.score.rate:.1%}."
            )
    return Villains(deck, odds, found, seed)


def _places(names: Sequence[str], folder: Path, writer: Writer) -> list[Path]:
    if folder.suffix.lower() == ".toml" or os.path.isfile(folder):  # noqa: PTH113 (long names)
        raise InputError(f"{folder}: one file cannot hold {len(names)} sheets; name a folder")
    paths = [folder / f"{stem}.toml" for stem in file_stems(names)]
    for path in paths:
        writer.check(path, NEW_ONLY)
    return paths


def villain_names(hero: Deck, seed: int) -> list[str]:
    """One for each shape, and never the hero's own."""
    dice = random.Random(seed)
    offered = ([f"{a} {b}" for a in shape.names for b in shape.bynames] for shape in SHAPES)
    return [dice.choice([name for name in names if name != hero.name]) for names in offered]


def _ladders(shape: Shape, name: str, options: BuildOptions) -> list[list[Deck]]:
    """For each pair of skills, the villains from the frailest to the toughest."""
    every_total = range(len(ATTRIBUTES), len(ATTRIBUTES) * MAX_RATING + 1)
    ladders = []
    for skills in shape.skills:
        characters = (shape.character(name, dots, *skills) for dots in every_total)
        with suppress(InputError):  # these skills make no legal deck of the sets asked for
            ladders.append([build(each, options) for each in characters if shape.fits(each)])
    if not ladders:
        raise InputError(
            f"no {shape.name} has a legal deck of that size; leave out " + option("sets")
        )
    return ladders


def _nearest(
    hero: Deck, odds: float, shape: Shape, ladders: Sequence[Sequence[Deck]], trials: Trials
) -> Villain:
    entrants = [
        (oddity, ladders[oddity][rung])
        for oddity, rungs in enumerate(_brackets(hero, odds, ladders, trials))
        for rung in rungs
    ]

    def merit(number: int, score: Score) -> float:
        miss = max(abs(score.rate - odds), _AS_GOOD_AS_EXACT)
        return -miss - _COST_OF_ODDITY * entrants[number][0]

    _, deck = entrants[trials.race([[(hero, deck)] for _, deck in entrants], _RACING_DUELS, merit)]
    (score,) = trials.heat([[(hero, deck)]], CONFIRMING_DUELS)
    return Villain(shape.name, deck, score, odds)


def _brackets(
    hero: Deck, odds: float, ladders: Sequence[Sequence[Deck]], trials: Trials
) -> list[list[int]]:
    """On each ladder, the rungs just below and above the odds. All are bisected together."""
    spans = [(0, len(ladder) - 1) for ladder in ladders]
    while middles := {
        n: (low + high) // 2 for n, (low, high) in enumerate(spans) if high - low > 1
    }:
        probes = [[(hero, ladders[number][rung])] for number, rung in middles.items()]
        scores = trials.heat(probes, _PROBING_DUELS)
        for (number, rung), score in zip(middles.items(), scores, strict=True):
            low, high = spans[number]
            spans[number] = (rung, high) if score.rate > odds else (low, rung)
    return [sorted(set(span)) for span in spans]
