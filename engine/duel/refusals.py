"""Why a move is not legal, in the words of the rule. `moves.py` has already decided that it is."""

from swordmaster.engine.bits import has
from swordmaster.engine.duel import moves as rule
from swordmaster.engine.duel.book import ALWAYS_POWER, Book
from swordmaster.engine.duel.moves import Moves, is_legal, move_of
from swordmaster.engine.duel.state import ATTACK, DEFEND, DISCARD, OVER, Hand, Table

_BARS = {
    rule.MAY_NOT_DODGE: "you may not dodge this turn, as the price of your last attack",
    rule.MAY_NOT_BLOCK: "you may not block this turn, after the hit that you took",
    rule.DEFENSES_USED_UP: "you may play only one block or dodge for each incoming attack",
    rule.DOES_NOT_COVER: "a defense must cover a face-up attack, and be able to stop it",
    rule.SPECIAL_USED_UP: "you may play only one special a turn",
    rule.NO_BLOCK_TO_BRACE: "it goes with a block: play the block first",
    rule.NOTHING_TO_REVEAL: "it is played only against a hidden attack, before you defend",
    rule.NOTHING_WAS_BLOCKED: "it is played only if you blocked an attack this turn",
    rule.INTO_OWN_BLOCK: "you may not attack into the area of a block that you played this turn",
    rule.OFF_UPPER_ROW: "the attack that goes with this event must be on the upper row",
    rule.NO_ATTACK_TO_GO_WITH: "you lack the playable basic attacks that go with it",
}


def refusal(book: Book, table: Table, hand: Hand, moves: Moves, move: int) -> str:
    verb, card = rule.verb_of(move), rule.card_of(move)
    if table.step == OVER:
        return "the duel is over"
    if table.step == DISCARD and verb != rule.THROW_AWAY:
        return "you must discard now"
    if verb == rule.NO_CARD_VERB:
        return _without_card(book, table, move)
    if not has(hand.held | table.turn.found, card):
        return "it is not in your hand"
    if verb == rule.THROW_AWAY:
        return "you discard only in the draw step, down to your Endurance or after an idle turn"
    defensive = has(book.blocks | book.dodges | book.braces | book.reveals, card)
    if defensive != (table.step == DEFEND):
        return "it is played when you defend" if defensive else "it is played when you attack"
    for number, words in _BARS.items():
        if has(moves.barred[number], card):
            return words
    return _wrong_way(book, table, hand, moves, verb, card)


def _without_card(book: Book, table: Table, move: int) -> str:
    if move == rule.PASS:
        return "the event that you played needs its basic attack"
    if not rule.may_exert(book, table):
        return _no_exertion(book, table)
    if move == rule.POWER_BLOCK:
        return "a Power Block is a block that you have just played against a Power Attack"
    if table.step == ATTACK:
        return "exert for an attack before you play an event"
    return _BARS[rule.DEFENSES_USED_UP]


def _no_exertion(book: Book, table: Table) -> str:
    if not book.exertion_cards:
        return "this rule set has no exertion"
    if table.turn.exerted:
        return "you may exert only once a turn"
    return f"exerting takes {book.exertion_cards} cards from your draw pile, which has fewer"


def _wrong_way(book: Book, table: Table, hand: Hand, moves: Moves, verb: int, card: int) -> str:
    """The card can be played, but not with this choice of Power Attack and face down."""
    if verb & rule.POWER and not has(book.basic_attacks, card):
        return "only a basic attack can be a Power Attack"
    if verb & rule.POWER and not rule.may_power(book, table, table.event):
        return f"a Power Attack needs an exertion, and {_no_exertion(book, table)}"
    if not verb & rule.POWER and book.cards[table.event].effects & ALWAYS_POWER:
        return "under these rules, the attack with this event is a Power Attack"
    if not verb & rule.FACE_DOWN and is_legal(moves, move_of(verb | rule.FACE_DOWN, card)):
        return "this attack is played face down"
    if not has(hand.held, card):
        return "a card found by exerting is played face up"
    return (
        "only your first attack after the foe's Power Attack may be hidden, "
        "unless a card says otherwise"
    )
