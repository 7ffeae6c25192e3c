"""The compiled entry points: whole duels for simulation, and single moves for `Duel`."""

from swordmaster.engine.compiling import compiled, inlined, inner
from swordmaster.engine.dice import below, seed_dice
from swordmaster.engine.duel.book import Book
from swordmaster.engine.duel.mind import RANDOM, Mind
from swordmaster.engine.duel.moves import Moves, count_moves, find_moves, nth_move
from swordmaster.engine.duel.state import ATTACK, DEFEND, OVER, Hand, State, Table
from swordmaster.engine.duel.steady.attack import choose_attack
from swordmaster.engine.duel.steady.defense import choose_defense
from swordmaster.engine.duel.steady.worth import choose_discard, size_up
from swordmaster.engine.duel.turn import BOT_STREAM, deal, make_move
from swordmaster.engine.summary import NOBODY, Tally, count_duel

_MOVE_BY_MOVE = "duels played move by move"


@inlined
def choose(book: Book, table: Table, hand: Hand, moves: Moves, mind: Mind) -> int:
    """A bot's move. Its arguments are its view: there is no secret among them."""
    choices = count_moves(moves)
    if mind.kind == RANDOM:
        return nth_move(moves, below(mind.dice, choices))
    if choices == 1:
        return nth_move(moves, 0)
    size_up(book, table, hand, mind)
    if table.step == DEFEND:
        return choose_defense(book, table, hand, moves, mind)
    if table.step == ATTACK:
        return choose_attack(book, table, hand, moves, mind)
    return choose_discard(book, table, hand, mind)


@inner
def play_out(book: Book, state: State, moves: Moves, a: Mind, b: Mind, last: int) -> int:
    """Play to the end, or through turn `last`, and return the number of decisions."""
    table, decisions = state.table, 0
    while table.step != OVER and table.turns <= last:
        hand = state.hands[table.active]
        find_moves(book, table, hand, moves)
        decisions += int(count_moves(moves) > 1)
        make_move(book, state, choose(book, table, hand, moves, b if table.active else a))
    return decisions


@inlined
def seed_mind(mind: Mind, seed: int, index: int, seat: int) -> None:
    seed_dice(mind.dice, seed, index, BOT_STREAM + seat)


@compiled("the duel simulator")
def play_many(
    book: Book,
    state: State,
    moves: Moves,
    a: Mind,
    b: Mind,
    seed: int,
    first: int,
    n: int,
    tally: Tally,
) -> None:
    table = state.table
    for index in range(first, first + n):
        deal(book, state, seed, index, NOBODY)
        seed_mind(a, seed, index, 0)
        seed_mind(b, seed, index, 1)
        tally.decisions += play_out(book, state, moves, a, b, book.turn_limit)
        count_duel(tally, table.winner, table.first_mover, table.turns, table.ending)


@inlined
def _list_moves(book: Book, state: State, moves: Moves) -> None:
    for rule in range(len(moves.barred)):
        moves.barred[rule] = 0
    find_moves(book, state.table, state.hands[state.table.active], moves)


@compiled(_MOVE_BY_MOVE)
def start(book: Book, state: State, moves: Moves, seed: int, index: int, first_mover: int) -> None:
    state.journal.length = 0
    deal(book, state, seed, index, first_mover)
    _list_moves(book, state, moves)


@compiled(_MOVE_BY_MOVE)
def advance(book: Book, state: State, moves: Moves, move: int) -> None:
    state.journal.length = 0
    make_move(book, state, move)
    _list_moves(book, state, moves)


@compiled(_MOVE_BY_MOVE)
def wake(mind: Mind, seed: int, index: int, seat: int) -> None:
    seed_mind(mind, seed, index, seat)


@compiled(_MOVE_BY_MOVE)
def decide(book: Book, table: Table, hand: Hand, moves: Moves, mind: Mind) -> int:
    return choose(book, table, hand, moves, mind)
