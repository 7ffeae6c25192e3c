"""The odds of every pair of fighters."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations

from swordmaster.cards.rules import RuleSet
from swordmaster.deckbuilder.deck import Deck
from swordmaster.engine.batches import Progress, duels_for, error_of
from swordmaster.engine.duel.matchup import Matchup
from swordmaster.engine.duel.simulation import simulate_matchup
from swordmaster.engine.summary import Summary, wilson
from swordmaster.operations.studies.players import ORDINARY, Players

Pair = tuple[int, int]
_TRIAL = 300


def all_pairs(
    decks: Sequence[Deck],
    rules: RuleSet,
    n: int,
    seed: int,
    jobs: int | None,
    progress: Progress,
    error: float | None = None,
    bots: Players = ORDINARY,
) -> dict[Pair, Summary]:
    """What `simulate` gives for each pair of places, the earlier one as fighter A.

    With an `error`, a lopsided pair stops short of `n`, since its interval narrows sooner.
    """
    pairs = list(combinations(range(len(decks)), 2))
    odds: dict[Pair, Summary] = {}

    def advance(done: int, _: int) -> None:
        progress(len(odds) * n + done, len(pairs) * n)

    for a, b in pairs:
        matchup = Matchup.of(decks[a], decks[b], rules)
        play = partial(simulate_matchup, matchup, bots, seed=seed, jobs=jobs, progress=advance)
        summary = play(min(_TRIAL, n) if error else n)
        if error:
            summary = play(min(n, _enough_after(summary, error)), so_far=summary)
        if error and error_of(summary.wins, summary.matches) > error:
            summary = play(n, error=error, so_far=summary)
        odds[a, b] = summary
    return odds


def _enough_after(trial: Summary, error: float) -> int:
    """Enough for the evenest fight that a short trial leaves likely."""
    rate = min(0.5, *(1 - wilson(wins, trial.matches)[0] for wins in trial.wins))
    return max(trial.matches, duels_for(error, rate))
