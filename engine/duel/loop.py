"""The compiled entry points: whole duels for simulation, and single moves for `Duel`."""

from swordmaster.engine.compiling import compiled, inlined, inner
from swordmaster.engine.dice import below, seed_dice
from swordmaster.engine.duel.bot_state import EXPERT, RANDOM, BotState
from swordmaster.engine.duel.expert.choosing import choose_as_expert, weigh_choices
from swordmaster.engine.duel.expert.network import chance_to_win
from swordmaster.engine.duel.flow import Watch, count_finished, watch_turn
from swordmaster.engine.duel.moves import Moves, count_moves, find_moves, nth_move
from swordmaster.engine.duel.setup import Setup
from swordmaster.engine.duel.state import ATTACK, DEFEND, OVER, Hand, State, Table
from swordmaster.engine.duel.steady.attack import choose_attack
from swordmaster.engine.duel.steady.defense import choose_defense
from swordmaster.engine.duel.steady.worth import choose_discard, size_up
from swordmaster.engine.duel.turn import BOT_STREAM, deal, make_move
from swordmaster.engine.summary import NOBODY, Tally

_MOVE_BY_MOVE = "duels played move by move"


@inlined
def choose(setup: Setup, table: Table, hand: Hand, moves: Moves, bot: BotState) -> int:
    """A bot's move. Its arguments are its view: there is no secret among them."""
    choices = count_moves(moves)
    if bot.kind == RANDOM:
        return nth_move(moves, below(bot.dice, choices))
    if choices == 1:
        return nth_move(moves, 0)
    if bot.kind == EXPERT:
        return choose_as_expert(setup, table, hand, moves, bot)
    size_up(setup, table, hand, bot)
    if table.step == DEFEND:
        return choose_defense(setup, table, hand, moves, bot)
    if table.step == ATTACK:
        return choose_attack(setup, table, hand, moves, bot)
    return choose_discard(setup, table, hand, bot)


@inner
def play_out(setup: Setup, state: State, moves: Moves, a: BotState, b: BotState, last: int) -> int:
    """Play to the end, or through turn `last`, and return the number of decisions."""
    table, decisions = state.table, 0
    while table.step != OVER and table.turns <= last:
        hand = state.hands[table.active]
        find_moves(setup, table, hand, moves)
        decisions += int(count_moves(moves) > 1)
        make_move(setup, state, choose(setup, table, hand, moves, b if table.active else a))
    return decisions


@inlined
def seed_bot(bot: BotState, seed: int, index: int, seat: int) -> None:
    seed_dice(bot.dice, seed, index, BOT_STREAM + seat)


@compiled("the duel simulator")
def play_many(
    setup: Setup,
    state: State,
    moves: Moves,
    a: BotState,
    b: BotState,
    seed: int,
    first: int,
    n: int,
    tally: Tally,
    watch: Watch,
) -> None:
    table = state.table
    for index in range(first, first + n):
        deal(setup, state, seed, index, NOBODY)
        seed_bot(a, seed, index, 0)
        seed_bot(b, seed, index, 1)
        while table.step != OVER:
            last = table.turns if watch.on else setup.turn_limit
            tally.decisions += play_out(setup, state, moves, a, b, last)
            watch_turn(setup, state, watch, tally)
        count_finished(setup, state, watch, tally)


@inlined
def _list_moves(setup: Setup, state: State, moves: Moves) -> None:
    for rule in range(len(moves.barred)):
        moves.barred[rule] = 0
    find_moves(setup, state.table, state.hands[state.table.active], moves)


@compiled(_MOVE_BY_MOVE)
def start(
    setup: Setup, state: State, moves: Moves, seed: int, index: int, first_mover: int
) -> None:
    state.journal.length = 0
    deal(setup, state, seed, index, first_mover)
    _list_moves(setup, state, moves)


@compiled(_MOVE_BY_MOVE)
def advance(setup: Setup, state: State, moves: Moves, move: int) -> None:
    state.journal.length = 0
    make_move(setup, state, move)
    _list_moves(setup, state, moves)


@compiled(_MOVE_BY_MOVE)
def seed_dice_of(bot: BotState, seed: int, index: int, seat: int) -> None:
    seed_bot(bot, seed, index, seat)


@compiled(_MOVE_BY_MOVE)
def decide(setup: Setup, table: Table, hand: Hand, moves: Moves, bot: BotState) -> int:
    return choose(setup, table, hand, moves, bot)


@compiled(_MOVE_BY_MOVE)
def appraise(setup: Setup, table: Table, hand: Hand, moves: Moves, bot: BotState) -> float:
    """Expert's chance that the active fighter wins. Its `choices` are left filled in."""
    weigh_choices(setup, table, hand, moves, bot)
    return chance_to_win(bot.net)
