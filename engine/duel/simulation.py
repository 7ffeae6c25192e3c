"""Many duels of one match-up."""

from dataclasses import replace
from threading import Event
from typing import Any

from swordmaster.engine.batches import PlayChunk, play_duels
from swordmaster.engine.duel.bot_loading import Bot
from swordmaster.engine.duel.bots import BOTS, BuiltInBot
from swordmaster.engine.duel.game import Duel, bot_duel, bot_moves, count_finished
from swordmaster.engine.duel.loop import play_many
from swordmaster.engine.duel.matchup import Matchup
from swordmaster.engine.duel.moves import Moves
from swordmaster.engine.duel.state import BY_DRAW, ENDINGS, State
from swordmaster.engine.records import blank, copy_of
from swordmaster.engine.summary import Summary, Tally

USUAL_DUELS, USUAL_SEARCHED_DUELS = 10_000, 200
_CARDS_A_CHUNK = 200_000  # bigger decks make longer duels


def simulate_matchup(
    matchup: Matchup, bots: tuple[Bot, Bot], n: int | None, seed: int | None, **length: Any
) -> Summary:
    """`length` is the rest of `play_duels`'s options."""
    built_in = [bot for bot in bots if isinstance(bot, BuiltInBot)]
    searching, all_built_in = any(bot.playouts for bot in built_in), len(built_in) == len(bots)
    ended = Event()
    if all_built_in and not searching:
        play = _in_compiled_loop(matchup, built_in)
        chunk = _CARDS_A_CHUNK // sum(deck.size for deck in matchup.decks)
    else:
        play, chunk = _move_by_move(matchup, bots, ended), 1
        _warm_up(matchup, built_in)
    usual, endings = USUAL_SEARCHED_DUELS if searching else USUAL_DUELS, ENDINGS[:BY_DRAW]
    try:
        return play_duels(
            play, endings, n, seed, usual=usual, chunk=chunk, threaded=all_built_in, **length
        )
    finally:
        ended.set()


def _in_compiled_loop(matchup: Matchup, bots: list[BuiltInBot]) -> PlayChunk:
    setup = matchup.setup
    a, b = (bot.state_for(matchup) for bot in bots)

    def play(seed: int, first: int, count: int, tally: Tally) -> None:
        state, moves = blank(State), blank(Moves)
        play_many(setup, state, moves, copy_of(a), copy_of(b), seed, first, count, tally)

    return play


def _move_by_move(matchup: Matchup, bots: tuple[Bot, Bot], ended: Event) -> PlayChunk:
    def play(seed: int, first: int, count: int, tally: Tally) -> None:
        for index in range(first, first + count):
            duel = Duel(matchup, seed, index)
            for chosen in bot_moves(duel, bots):
                if ended.is_set():  # nobody is waiting for this duel any more
                    return
                tally.decisions += chosen
            count_finished(duel, tally)

    return play


def _warm_up(matchup: Matchup, bots: list[BuiltInBot]) -> None:
    """Compile or load what the duels will need, before the clock and the threads start."""
    for bot in bots or [BOTS["random"]]:
        hasty = replace(bot, playouts=min(bot.playouts, 2))
        bot_duel(matchup, (hasty, hasty), seed=0, index=0)
