"""The odds of every pair of fighters."""

from collections.abc import Sequence
from itertools import combinations

from swordmaster.cards.rules import RuleSet
from swordmaster.deckbuilder.deck import Deck
from swordmaster.engine.batches import Progress
from swordmaster.engine.duel.bots import BOTS
from swordmaster.engine.duel.matchup import Matchup
from swordmaster.engine.duel.simulation import simulate_matchup
from swordmaster.engine.summary import Summary

STEADY = BOTS["steady"]
Pair = tuple[int, int]


def all_pairs(
    decks: Sequence[Deck], rules: RuleSet, n: int, seed: int, jobs: int | None, progress: Progress
) -> dict[Pair, Summary]:
    """What `simulate` gives for each pair of places, the earlier one as fighter A."""
    pairs = list(combinations(range(len(decks)), 2))
    odds: dict[Pair, Summary] = {}

    def advance(done: int, _: int) -> None:
        progress(len(odds) * n + done, len(pairs) * n)

    for a, b in pairs:
        matchup = Matchup.of(decks[a], decks[b], rules)
        odds[a, b] = simulate_matchup(matchup, (STEADY, STEADY), n, seed, jobs, advance)
    return odds
