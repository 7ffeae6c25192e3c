"""The best deck that can be found for a character, against one foe or a field."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from swordmaster.deckbuilder.builder import BuildOptions, plan_of
from swordmaster.deckbuilder.changes import difference
from swordmaster.deckbuilder.deck import Deck
from swordmaster.deckbuilder.styles import styles
from swordmaster.engine.batches import Progress
from swordmaster.engine.duel.state import MAX_KINDS
from swordmaster.files.errors import InputError
from swordmaster.studies.dots import Dot, dots
from swordmaster.studies.mixes import Mixer
from swordmaster.studies.racing import Gain, Meter, Score, Track

USUAL_BUDGET = 1_600_000
MAX_FIELD = 200
MORE_SETS = 2

_SEARCHING, _CONFIRMING, _WEIGHING_DOTS = 0.7, 0.14, 0.16  # shares of the budget
_STRIDES = (1 / 2, 1 / 3, 1 / 4, 1 / 8)
"""How much of an allowance a step changes, in each pass of the search."""
_RESIZING = 4
"""A race between numbers of sets gets the budget of an allowance with this many cards."""


@dataclass(frozen=True)
class Tuning:
    start: Deck
    challenger: Deck
    """The search's winner, which may be the starting deck."""
    before: Score
    after: Score
    """The challenger's score. Both are from duels that the search never saw."""
    dots: Sequence[Dot]
    field: Sequence[Deck]
    seed: int
    duels: int

    @property
    def gain(self) -> Gain:
        return Gain.between(self.before, self.after)

    @property
    def tie(self) -> bool:
        return self.gain.low <= 0

    @property
    def deck(self) -> Deck:
        return self.start if self.tie else self.challenger

    def to_dict(self) -> dict[str, object]:
        return {
            "deck": self.deck.to_dict(),
            "against": [foe.name for foe in self.field],
            "tie": self.tie,
            **self.gain.to_dict(),
            "before": self.before.to_dict(),
            "after": self.after.to_dict(),
            "changes": difference(self.start, self.deck).to_dict(),
            "dots": [dot.to_dict() for dot in self.dots],
            "matches": self.duels,
            "seed": self.seed,
        }


def tune(
    start: Deck,
    field: Sequence[Deck],
    options: BuildOptions,
    seed: int,
    budget: int | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Tuning:
    """Search within a `budget` of duels; the usual one shrinks where duels are long."""
    if not 1 <= len(field) <= MAX_FIELD:
        raise InputError(f"--against names {len(field)} foes; give from 1 to {MAX_FIELD}")
    meter = Meter(0, progress)
    track, mixer = Track(options.rules, seed, jobs, meter), Mixer(start, options)
    pace = track.pace([(start, foe) for foe in field])
    meter.total = budget = budget or round(USUAL_BUDGET * pace)
    search = _Search(field, mixer, track, _set_counts(start, options))
    best = search.best_from(start, round(budget * _SEARCHING))
    before, after = track.measure([start, best], field, round(budget * _CONFIRMING))
    found = Tuning(start, best, before, after, (), field, seed, 0)
    worth = dots(found.deck, field, mixer, track, round(budget * _WEIGHING_DOTS))
    return replace(found, dots=worth, duels=track.played)


def _set_counts(start: Deck, options: BuildOptions) -> list[int]:
    if options.sets:
        return [start.sets]
    plan = plan_of(start, options.rules)
    usual = plan.usual_sets
    return sorted({start.sets, *range(usual, usual + MORE_SETS + 1)})


@dataclass(frozen=True)
class _Search:
    """Climbs by races, one allowance at a time, in ever smaller steps."""

    field: Sequence[Deck]
    mixer: Mixer
    track: Track
    set_counts: Sequence[int]

    def best_from(self, start: Deck, budget: int) -> Deck:
        mixer = self.mixer
        allowances = [each for each in mixer.allowances(start.character) if each.per_set]
        one_pass = _RESIZING + sum(len(each.cards) for each in allowances)
        share = budget // (len(_STRIDES) * one_pass + 3 * _RESIZING)
        styled = (mixer.styled(start, style) for style in styles())
        leaders = [start, self._winner(start, styled, share * _RESIZING)]
        for stride in _STRIDES:
            best = leaders[-1]
            resized = [mixer.refitted(best, best.character, sets) for sets in self.set_counts]
            best = self._winner(best, resized, share * _RESIZING)
            for allowance in allowances:
                steps = mixer.steps(best, allowance, stride)
                best = self._winner(best, steps, share * len(allowance.cards))
            leaders.append(best)
        # A late pass may have gone astray by luck, so the leaders of all of them meet.
        return self._winner(start, leaders, share * 2 * _RESIZING)

    def _winner(self, holder: Deck, rivals: Iterable[Deck], budget: int) -> Deck:
        decks = [holder]
        for rival in rivals:
            if all(rival.cards != deck.cards for deck in decks) and self._may_play(rival):
                decks.append(rival)
        return decks[self.track.race([[(d, foe) for foe in self.field] for d in decks], budget)]

    def _may_play(self, deck: Deck) -> bool:
        kinds = max(len({*deck.cards, *foe.cards}) for foe in self.field)
        return kinds <= MAX_KINDS and self.mixer.is_legal(deck)
