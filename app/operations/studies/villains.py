"""Opponents made to order, each as near as it gets to the odds asked."""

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
from swordmaster.deckbuilder.builder import BuildOptions, build, with_approvals_of
from swordmaster.deckbuilder.deck import Deck
from swordmaster.deckbuilder.sheets.exports import SHEET_FORMAT
from swordmaster.engine.batches import Progress
from swordmaster.engine.dice import seed_or_new
from swordmaster.engine.duel.matchup import Start, check_start
from swordmaster.files.errors import InputError, whole_number
from swordmaster.files.messages import option
from swordmaster.files.names import file_stems
from swordmaster.files.reading import PathLike
from swordmaster.files.writing import NEW_ONLY, Output, Writer
from swordmaster.operations.fighters import FighterLike, FighterLoader
from swordmaster.operations.options import read_odds
from swordmaster.operations.studies.players import EXPERT, ORDINARY, Players
from swordmaster.operations.studies.racing import ProgressMeter, Score, Trials
from swordmaster.operations.studies.shapes import SHAPES, Shape

NEAR_ENOUGH = 0.02
CONFIRMING_DUELS = 40_000
"""Good to half a point, so that `simulate`'s usual 10,000 duels land within two."""

_EXPERT_DUELS = 2_500
_PROBING_DUELS, _RACING_DUELS = 500, 100_000
_PROBES = 5  # enough to bisect the attributes' range
_AS_GOOD_AS_EXACT = 0.005
_COST_OF_ODDITY = 0.001
"""A villain must come this much nearer the odds for each step that it is less typical."""


@dataclass(frozen=True)
class Villain:
    shape: str
    deck: Deck
    score: Score
    """The hero's, in duels that had no part in choosing this villain."""
    asked: float
    file: Path | None = None
    """Where the sheet was saved."""
    expert: Score | None = None
    """The hero's, with experts on both sides."""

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
            "expert": self.expert and self.expert.to_dict(),
            "sheet": self.file and str(self.file),
        }

    def sheet(self, hero: Deck, options: BuildOptions, bots: Players) -> str:
        character = self.deck.character
        fields = {
            "format": SHEET_FORMAT,
            **character.model_dump(exclude={"skills"}, exclude_none=True),
        }
        return (
            f"# A {self.shape}, against whom {hero.name} wins {self.score.rate:.1%} of duels\n"
            f"# between {bots}, in the {options.style} style, under {options.rules} rules.\n"
        ) + tomli_w.dumps(fields | character.skills)


@dataclass(frozen=True)
class Villains(Sequence[Villain]):
    hero: Deck
    odds: float
    villains: Sequence[Villain]
    seed: int
    bots: Players = ORDINARY

    def __getitem__(self, place: Any) -> Any:
        return self.villains[place]

    def __len__(self) -> int:
        return len(self.villains)

    def to_dict(self) -> dict[str, object]:
        found = {"villains": [each.to_dict() for each in self], "bots": self.bots.names}
        return {"hero": self.hero.name, "odds": self.odds, **found, "seed": self.seed}


def make_villains(
    loader: FighterLoader,
    hero: FighterLike | None,
    odds: str | float,
    output: PathLike | None = None,
    *,
    seed: int | None = None,
    jobs: int | None = None,
    like: FighterLike | None = None,
    most: int | None = None,
    endurance: Start = None,
    bot: str | None = None,
    foe_bot: str | None = None,
    force: bool = False,
    progress: Progress | None = None,
) -> Villains:
    """One of each shape, or one who is `like` the sheet. `endurance` is the hero's start."""
    odds, seed, bots = read_odds(odds), seed_or_new(seed), Players.named(bot, foe_bot)
    most = MAX_RATING if most is None else whole_number(most, option("max"), 1, MAX_RATING)
    deck, shapes = _hero_and_shapes(loader, hero, like, most)
    start = None if endurance is None else check_start(deck, endurance)
    options, writer = loader.options, loader.writer(force)
    names = [shapes[0].model.name] if shapes[0].model else villain_names(deck, seed)
    paths = _places(names, Path(output), writer) if output else []
    probing = sum(len(shape.skills) for shape in shapes) * _PROBES * _PROBING_DUELS
    work = (probing + len(shapes) * (_RACING_DUELS + CONFIRMING_DUELS)) // _thrift(bots)
    trials = Trials(options.rules, seed, jobs, ProgressMeter(work, progress), bots, start)
    trials.pace([(deck, deck)])  # compiles here, where Ctrl-C is heard
    found = [
        _nearest(deck, odds, shape, _ladders(shape, name, options, most), trials)
        for shape, name in zip(shapes, names, strict=True)
    ]
    experts = [each.score for each in found]
    if bots != EXPERT:
        judges = Trials(options.rules, seed, jobs, bots=EXPERT, start=start)
        experts = judges.heat([[(deck, each.deck)] for each in found], _EXPERT_DUELS)
    found = [replace(v, expert=e, file=p) for v, e, p in zip_longest(found, experts, paths)]
    writer.write(*(Output(e.file, NEW_ONLY, e.sheet(deck, options, bots)) for e in found if e.file))
    for each in found:
        if not each.reached:
            loader.note(
                f"no {each.shape} was found for {100 * odds:g}%: "
                f"the nearest that the trait range allows gives {each.score.rate:.1%}."
            )
    return Villains(deck, odds, found, seed, bots)


def _hero_and_shapes(
    loader: FighterLoader, hero: FighterLike | None, like: FighterLike | None, most: int
) -> tuple[Deck, Sequence[Shape]]:
    if like is None:
        return loader.seats([hero])[0].deck, SHAPES
    deck, models = loader.hero_and_foes(hero, [like])
    if len(models) > 1:
        raise InputError(
            option("like") + f" names {len(models)} fighters; add " + option("pick", "NAME")
        )
    loader.options = with_approvals_of(models[0].allow, models[0].homebrew, loader.options)
    return deck, [Shape.like(models[0].character, most)]


def _thrift(bots: Players) -> int:
    """Slow bots play fewer duels, but still enough to tell the odds to a point and a half."""
    return min(8, bots.slowness)


def _places(names: Sequence[str], output: Path, writer: Writer) -> list[Path]:
    paths = [output / f"{stem}.toml" for stem in file_stems(names)]
    if output.suffix.lower() == ".toml" or os.path.isfile(output):  # noqa: PTH113 (long names)
        if names[1:]:
            raise InputError(f"{output}: one file cannot hold {len(names)} sheets; name a folder")
        paths = [output]
    for path in paths:
        writer.check(path, NEW_ONLY)
    return paths


def villain_names(hero: Deck, seed: int) -> list[str]:
    """One for each shape, and never the hero's own."""
    dice = random.Random(seed)
    offered = ([f"{a} {b}" for a in shape.names for b in shape.bynames] for shape in SHAPES)
    return [dice.choice([name for name in names if name != hero.name]) for names in offered]


def _ladders(shape: Shape, name: str, options: BuildOptions, most: int) -> list[list[Deck]]:
    """For each pair of skills, the villains from the frailest to the toughest."""
    ladders = []
    for skills in shape.skills:
        with suppress(InputError):  # these skills make no legal deck of the sets asked for
            ladders.append([build(each, options) for each in shape.ladder(name, *skills, most)])
    if not any(ladders):
        fix = "raise " + option("max") if ladders else "leave out " + option("sets")
        raise InputError(f"no {shape.name} has a legal deck within those limits; " + fix)
    return [ladder for ladder in ladders if ladder]


def _nearest(
    hero: Deck, odds: float, shape: Shape, ladders: Sequence[Sequence[Deck]], trials: Trials
) -> Villain:
    entrants = [
        (shape.oddity(ladder[rung].character), ladder[rung])
        for ladder, rungs in zip(ladders, _brackets(hero, odds, ladders, trials), strict=True)
        for rung in rungs
    ]

    def merit(number: int, score: Score) -> float:
        miss = max(abs(score.rate - odds), _AS_GOOD_AS_EXACT)
        return -miss - _COST_OF_ODDITY * entrants[number][0]

    runners, thrift = [[(hero, deck)] for _, deck in entrants], _thrift(trials.bots)
    _, deck = entrants[trials.race(runners, _RACING_DUELS // thrift, merit)]
    (score,) = trials.heat([[(hero, deck)]], CONFIRMING_DUELS // thrift)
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
        scores = trials.heat(probes, _PROBING_DUELS // _thrift(trials.bots))
        for (number, rung), score in zip(middles.items(), scores, strict=True):
            low, high = spans[number]
            spans[number] = (rung, high) if score.rate > odds else (low, rung)
    return [sorted(set(span)) for span in spans]
