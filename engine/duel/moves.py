"""Which moves are legal. It reads only the table and the mover's own hand.

A move is one small decision, numbered `verb * 64 + card`. An event is played before the attacks
that it goes with, and Brace or a Power Block after the block.
"""

from typing import Annotated, Protocol

from swordmaster.engine.bits import bit, count, has, lowest, nth, only_if
from swordmaster.engine.compiling import inlined
from swordmaster.engine.duel.book import (
    ALWAYS_POWER,
    HIDDEN,
    INTO_BLOCKED_AREA,
    ON_UPPER_ROW,
    TWO_ATTACKS,
    UNBLOCKABLE,
    Book,
    effects_of,
)
from swordmaster.engine.duel.state import (
    ATTACK,
    DEFEND,
    DISCARD,
    MAX_KINDS,
    MAY_HIDE,
    NO_BLOCK,
    NO_CARD,
    NO_DODGE,
    Hand,
    Table,
)
from swordmaster.engine.records import Row

# Verbs. The first four are ways to play a card, and POWER and FACE_DOWN add up.
PLAY, POWER, FACE_DOWN, FACE_DOWN_POWER, THROW_AWAY, NO_CARD_VERB = range(6)
VERBS = 6
PASS, EXERT, POWER_BLOCK = (NO_CARD_VERB * MAX_KINDS + number for number in range(3))
MOVE_COUNT = POWER_BLOCK + 1
_CARD_BITS = MAX_KINDS.bit_length() - 1

# The rules that can bar a card. `refusals.py` puts them into words.
(
    MAY_NOT_DODGE,
    MAY_NOT_BLOCK,
    DEFENSES_USED_UP,
    DOES_NOT_COVER,
    SPECIAL_USED_UP,
    NO_BLOCK_TO_BRACE,
    NOTHING_TO_REVEAL,
    NOTHING_WAS_BLOCKED,
    INTO_OWN_BLOCK,
    OFF_UPPER_ROW,
    NO_ATTACK_TO_GO_WITH,
) = range(11)


class Moves(Protocol):
    cards: Annotated[Row[int], VERBS]
    """For each verb, the set of cards that it is legal with."""
    barred: Annotated[Row[int], NO_ATTACK_TO_GO_WITH + 1]
    """For each rule that was applied, the cards that it bars: why a move is not legal."""


@inlined
def move_of(verb: int, card: int) -> int:
    return verb * MAX_KINDS + card


@inlined
def verb_of(move: int) -> int:
    return move >> _CARD_BITS


@inlined
def card_of(move: int) -> int:
    return move & MAX_KINDS - 1


@inlined
def is_legal(moves: Moves, move: int) -> bool:
    return has(moves.cards[verb_of(move)], card_of(move))


@inlined
def count_moves(moves: Moves) -> int:
    total = 0
    for verb in range(VERBS):
        total += count(moves.cards[verb])
    return total


@inlined
def nth_move(moves: Moves, skipped: int) -> int:
    """Written without a branch, which the processor could not predict for a random choice."""
    verb, before, total = 0, 0, 0
    for each in range(VERBS - 1):
        total += count(moves.cards[each])
        verb += int(total <= skipped)
        before = max(before, total * int(total <= skipped))
    return move_of(verb, nth(moves.cards[verb], skipped - before))


@inlined
def find_moves(book: Book, table: Table, hand: Hand, moves: Moves) -> None:
    for verb in range(VERBS):
        moves.cards[verb] = 0
    if table.step == DEFEND:
        _find_defenses(book, table, hand, moves)
    elif table.step == ATTACK:
        _find_attacks(book, table, hand, moves)
    elif table.step == DISCARD:
        moves.cards[THROW_AWAY] = hand.held


@inlined
def _all_but(moves: Moves, rule: int, cards: int) -> int:
    moves.barred[rule] = cards
    return ~cards


@inlined
def _offer(moves: Moves, move: int, legal: bool) -> None:
    moves.cards[NO_CARD_VERB] |= bit(card_of(move)) if legal else 0


@inlined
def may_exert(book: Book, table: Table) -> bool:
    pile_size = table.fighters[table.active].pile_size
    return 0 < book.exertion_cards <= pile_size and not table.turn.exerted


@inlined
def may_power_block(book: Book, table: Table) -> bool:
    power = table.attacks[0].power or table.attacks[table.attack_count - 1].power
    return may_exert(book, table) and power and table.turn.closed != 0


@inlined
def any_face_down(table: Table) -> bool:
    last = table.attacks[table.attack_count - 1]
    return (table.attacks[0].card == NO_CARD) | (last.card == NO_CARD)


@inlined
def stoppers(book: Book, attack: int, event: int) -> int:
    """The defenses that stop this attack."""
    effects = effects_of(book, attack, event)
    return book.cards[attack].covered_by & (book.dodges if effects & UNBLOCKABLE else -1)


@inlined
def _find_defenses(book: Book, table: Table, hand: Hand, moves: Moves) -> None:
    turn = table.turn
    defenses, events = book.blocks | book.dodges, book.braces | book.reveals
    room = turn.defense_count < table.attack_count
    blind = any_face_down(table)
    useful = stoppers(book, table.attacks[0].card, table.event)
    useful |= stoppers(book, table.attacks[table.attack_count - 1].card, table.event)

    cards = (hand.held | turn.found) & defenses | hand.held & events
    cards &= _all_but(moves, MAY_NOT_DODGE, only_if(turn.conditions & NO_DODGE != 0, book.dodges))
    cards &= _all_but(moves, MAY_NOT_BLOCK, only_if(turn.conditions & NO_BLOCK != 0, book.blocks))
    cards &= _all_but(moves, DEFENSES_USED_UP, only_if(not room, defenses))
    cards &= _all_but(moves, DOES_NOT_COVER, only_if(not blind, defenses & ~useful))
    cards &= _all_but(moves, SPECIAL_USED_UP, only_if(turn.special != NO_CARD, events))
    cards &= _all_but(moves, NO_BLOCK_TO_BRACE, only_if(turn.closed == 0, book.braces))
    unread = blind & (turn.defense_count == 0)
    cards &= _all_but(moves, NOTHING_TO_REVEAL, only_if(not unread, book.reveals))
    moves.cards[PLAY] = cards

    _offer(moves, PASS, True)
    if book.exertion_cards:
        _offer(moves, EXERT, room and may_exert(book, table))
        _offer(moves, POWER_BLOCK, may_power_block(book, table))


@inlined
def _off_limits(book: Book, closed: int, effects: int) -> tuple[int, int]:
    """The attacks that the closed area bars, and those that an event's upper row bars."""
    clear = book.clear_of[closed] | book.pass_own_blocks
    clear |= only_if(effects & INTO_BLOCKED_AREA != 0, -1)
    attacks = book.basic_attacks | book.special_attacks
    return attacks & ~clear, only_if(effects & ON_UPPER_ROW != 0, attacks & ~book.upper_attacks)


@inlined
def reachable(book: Book, closed: int, event: int) -> int:
    """The attacks that may be played past this closed area, with this event or with none."""
    in_own_block, off_upper_row = _off_limits(book, closed, book.cards[event].effects)
    attacks = book.basic_attacks | (book.special_attacks if event == NO_CARD else 0)
    return attacks & ~in_own_block & ~off_upper_row


@inlined
def _find_attacks(book: Book, table: Table, hand: Hand, moves: Moves) -> None:
    turn = table.turn
    specials = book.special_attacks | book.attack_events
    in_own_block, off_upper_row = _off_limits(book, turn.closed, book.cards[table.event].effects)

    allowed = book.basic_attacks | specials
    allowed &= _all_but(moves, SPECIAL_USED_UP, only_if(turn.special != NO_CARD, specials))
    allowed &= _all_but(moves, NOTHING_WAS_BLOCKED, only_if(not turn.blocked, book.need_a_block))
    allowed &= _all_but(moves, INTO_OWN_BLOCK, in_own_block)
    allowed &= _all_but(moves, OFF_UPPER_ROW, off_upper_row)
    events = hand.held & allowed & book.attack_events
    events &= _all_but(moves, NO_ATTACK_TO_GO_WITH, _unaccompanied(book, table, hand, events))

    _find_ways_to_attack(book, table, hand, moves, allowed & ~book.attack_events)
    moves.cards[PLAY] |= events
    _offer(moves, PASS, turn.attacks_owed == 0)
    _offer(moves, EXERT, may_exert(book, table) and turn.attacks_owed == 0)


@inlined
def may_hide(book: Book, table: Table, event: int) -> bool:
    effects = book.cards[event].effects
    earned = (table.turn.conditions & MAY_HIDE != 0) & (table.attack_count == 0)
    return (earned | (effects & HIDDEN != 0)) & (effects & UNBLOCKABLE == 0)


@inlined
def hideable(book: Book, table: Table, event: int) -> int:
    """The attacks that may be played face down with this event."""
    return book.always_hidden | only_if(may_hide(book, table, event), ~book.unblockable)


@inlined
def may_power(book: Book, table: Table, event: int) -> bool:
    free = book.exertion_cards == 0 or book.cards[event].effects & ALWAYS_POWER != 0
    return free or may_exert(book, table)


@inlined
def _find_ways_to_attack(book: Book, table: Table, hand: Hand, moves: Moves, attacks: int) -> None:
    effects = book.cards[table.event].effects
    at_hand = hand.held | table.turn.found & book.basic_attacks
    face_up = only_if(effects & HIDDEN == 0, at_hand & attacks & ~book.always_hidden)
    # The foe saw a found card turned over, so only one from the hand can lie face down.
    face_down = hand.held & attacks & hideable(book, table, table.event)
    if not effects & ALWAYS_POWER:
        moves.cards[PLAY] = face_up
        moves.cards[FACE_DOWN] = face_down
    if may_power(book, table, table.event):
        moves.cards[POWER] = face_up & book.basic_attacks
        moves.cards[FACE_DOWN_POWER] = face_down & book.basic_attacks


@inlined
def _unaccompanied(book: Book, table: Table, hand: Hand, events: int) -> int:
    """Those of `events` that lack the basic attacks to go with them."""
    lacking = 0
    while events:
        event = lowest(events)
        events &= events - 1
        effects = book.cards[event].effects
        fitting = reachable(book, table.turn.closed, event)
        held = hand.held & fitting
        copies = count(held) + int((table.turn.found & fitting != 0) & (effects & HIDDEN == 0))
        if count(held) == 1:
            copies += hand.counts[lowest(held)] - 1
        lacking |= only_if(copies <= int(effects & TWO_ATTACKS != 0), bit(event))
    return lacking
