"""What happens in a tournament's duels: cards played, attacks' results, Endurance, lengths."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from swordmaster.cards.card import Card
from swordmaster.cards.grid import SQUARES
from swordmaster.cards.rules import RuleSet
from swordmaster.deckbuilder.deck import Deck
from swordmaster.engine.batches import Progress, in_order
from swordmaster.engine.duel.matchup import Matchup
from swordmaster.engine.duel.moves import Moves
from swordmaster.engine.duel.state import State
from swordmaster.engine.duel.watching import Watch, watch_many
from swordmaster.engine.records import as_array, blank
from swordmaster.engine.summary import LONGEST_COUNTED
from swordmaster.studies.tournament_pairs import STEADY, Pair

RESULTS = ("hit", "blocked", "dodged")


class Sights:
    """Totals over the first `n` duels of every pair."""

    def __init__(self, fighters: int, n: int) -> None:
        self.n = n
        self.lengths = np.zeros(LONGEST_COUNTED + 1, np.int64)
        self.endurance = np.zeros((fighters, LONGEST_COUNTED + 1), np.int64)
        self.played: Counter[Card] = Counter()
        self.results: defaultdict[Card, Counter[str]] = defaultdict(Counter)

    def add(self, pair: Pair, matchup: Matchup, watch: Watch) -> None:
        self.lengths += as_array(watch.tally.lengths)
        for seat, place in enumerate(pair):
            seen = watch.fighters[seat]
            self.endurance[place] += as_array(seen.endurance)
            for row, card in enumerate(matchup.cards):
                self.played[card] += int(seen.played[row])
                self.results[card].update({how: int(getattr(seen, how)[row]) for how in RESULTS})

    def mean_endurance(self, place: int) -> list[float]:
        """After 0, 1, 2... turns, up to the longest duel."""
        duels = self.n * (len(self.endurance) - 1)
        last = np.flatnonzero(self.lengths)[-1]
        return [int(total) / duels for total in self.endurance[place, : last + 1]]

    def grid(self) -> dict[int, dict[str, int]]:
        """The results of the attacks that cover each square."""
        return {
            square: {
                how: sum(each[how] for card, each in self.results.items() if square in card.squares)
                for how in RESULTS
            }
            for square in SQUARES
        }


def watch_pairs(
    decks: Sequence[Deck],
    pairs: Sequence[Pair],
    rules: RuleSet,
    n: int,
    seed: int,
    threads: int,
    progress: Progress,
) -> Sights:
    def play(pair: Pair, duels: int = n) -> tuple[Pair, Matchup, Watch]:
        matchup, watch = Matchup.of(decks[pair[0]], decks[pair[1]], rules), blank(Watch)
        a, b = STEADY.mind(matchup), STEADY.mind(matchup)
        watch_many(matchup.book, blank(State), blank(Moves), a, b, seed, duels, watch)
        return pair, matchup, watch

    play(pairs[0], 0)  # compiles here, where Ctrl-C is heard
    sights = Sights(len(decks), n)
    for done, watched in enumerate(in_order(play, pairs, threads), 1):
        sights.add(*watched)
        progress(done, len(pairs))
    return sights
