"""Many duels of one match-up."""

from swordmaster.engine.batches import Progress, play_duels
from swordmaster.engine.duel.bots import BuiltInBot
from swordmaster.engine.duel.loop import play_many
from swordmaster.engine.duel.matchup import Matchup
from swordmaster.engine.duel.moves import Moves
from swordmaster.engine.duel.state import BY_DRAW, ENDINGS, State
from swordmaster.engine.records import blank, copy_of
from swordmaster.engine.summary import Summary, Tally

_CARDS_A_CHUNK = 200_000  # bigger decks make longer duels


def simulate_matchup(
    matchup: Matchup,
    bots: tuple[BuiltInBot, BuiltInBot],
    n: int,
    seed: int,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Summary:
    book = matchup.book
    a, b = (bot.mind(matchup) for bot in bots)

    def play(first: int, count: int, tally: Tally) -> None:
        state, moves = blank(State), blank(Moves)
        play_many(book, state, moves, copy_of(a), copy_of(b), seed, first, count, tally)

    chunk = _CARDS_A_CHUNK // sum(deck.size for deck in matchup.decks)
    return play_duels(play, ENDINGS[:BY_DRAW], n, seed, chunk=chunk, jobs=jobs, progress=progress)
