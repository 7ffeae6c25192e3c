"""How `steady` defends: the most harm prevented, for the cheapest card that leaves an attack."""

from swordmaster.engine.bits import has, lowest
from swordmaster.engine.compiling import inlined, inner
from swordmaster.engine.dice import fraction
from swordmaster.engine.duel.book import NO_ATTACK_THIS_TURN, Book
from swordmaster.engine.duel.mind import Mind
from swordmaster.engine.duel.moves import (
    EXERT,
    PASS,
    PLAY,
    POWER_BLOCK,
    Moves,
    any_face_down,
    is_legal,
    reachable,
    stoppers,
)
from swordmaster.engine.duel.state import NO_ATTACK, NO_CARD, Hand, Table
from swordmaster.engine.duel.steady.worth import (
    blocked_harm,
    defense_value,
    exertion_price,
    hit_harm,
    unseen,
)


@inner
def choose_defense(book: Book, table: Table, hand: Hand, moves: Moves, mind: Mind) -> int:
    cards, weights = moves.cards[PLAY], mind.judgement
    defenses = cards & (book.blocks | book.dodges)
    if cards & book.reveals and defenses:
        return lowest(cards & book.reveals)
    threats, open_harm, leaking = _weigh_threats(book, table, mind)

    best, most, blind = PASS, 0.0, any_face_down(table)
    while defenses:
        card = lowest(defenses)
        defenses &= defenses - 1
        gain = _harm_prevented(book, mind, card, threats) - _price(book, table, hand, mind, card)
        if blind:
            gain += weights.blind_whim * (fraction(mind.dice) - 0.5)
            gain -= weights.blind_dodge_price * has(book.dodges, card)
        if gain > most:
            best, most = card, gain
    if is_legal(moves, EXERT):
        gain = weights.lucky_find * open_harm - exertion_price(book, table, mind)
        best = EXERT if gain > most else best
    if best != PASS:
        return best
    if cards & book.braces and leaking > weights.brace:
        return lowest(cards & book.braces)
    if is_legal(moves, POWER_BLOCK) and leaking > exertion_price(book, table, mind):
        return POWER_BLOCK
    return PASS


@inlined
def suspects(book: Book, table: Table, slot: int) -> int:
    """What a face-down attack could be, going by open information."""
    cards = reachable(book, table.attacker_closed, table.event) & ~book.unblockable
    cards &= book.basic_attacks if table.attacks[slot].power else -1
    return cards & book.decks[1 - table.active].kinds


@inlined
def _likelihood(book: Book, table: Table, mind: Mind, card: int) -> float:
    return mind.lure[card] * unseen(book, table, 1 - table.active, card)


@inlined
def _weigh_threats(book: Book, table: Table, mind: Mind) -> tuple[int, float, float]:
    """Fill in what dodging or blocking each possible attack would prevent.

    Returns the set of those attacks, the harm from those still unstopped, and the harm that
    comes through the blocks already played.
    """
    endurance = table.fighters[table.active].endurance
    threats, open_harm, leaking = 0, 0.0, 0.0
    for slot in range(table.attack_count):
        known, power = table.attacks[slot].card, table.attacks[slot].power
        cards = suspects(book, table, slot) if known == NO_CARD else 1 << known
        total = _total_likelihood(book, table, mind, cards)
        seen, threats = threats, threats | cards
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            chance = _likelihood(book, table, mind, card) / total
            blocked = chance * blocked_harm(book, mind, card, table.event, power, endurance)
            stopped_by = stoppers(book, card, table.event) & table.turn.defenses
            if stopped_by:
                now = 0.0 if stopped_by & book.dodges else blocked
                leaking += now
            else:
                now = chance * hit_harm(book, mind, card, table.event, power, endurance)
                open_harm += now
            blockable = stoppers(book, card, table.event) & book.blocks != 0
            again = 1.0 if has(seen, card) else 0.0
            mind.if_dodged[card] = again * mind.if_dodged[card] + now
            mind.if_blocked[card] = again * mind.if_blocked[card] + (
                max(0.0, now - blocked) if blockable else 0.0
            )
    return threats, open_harm, leaking


@inlined
def _total_likelihood(book: Book, table: Table, mind: Mind, cards: int) -> float:
    total = 1e-9
    while cards:
        total += _likelihood(book, table, mind, lowest(cards))
        cards &= cards - 1
    return total


@inlined
def _harm_prevented(book: Book, mind: Mind, defense: int, threats: int) -> float:
    prevented = mind.if_dodged if has(book.dodges, defense) else mind.if_blocked
    covered, total = book.cards[defense].covers & threats, 0.0
    while covered:
        total += prevented[lowest(covered)]
        covered &= covered - 1
    return total


@inlined
def _price(book: Book, table: Table, hand: Hand, mind: Mind, card: int) -> float:
    """The card itself, and the attack that playing it would cost."""
    weights, turn = mind.judgement, table.turn
    price = 0.0
    if not has(turn.found, card):
        price = weights.defense_thrift * mind.future * defense_value(book, hand, mind, card)
    if turn.conditions & NO_ATTACK or mind.never_attack:
        return price
    before = hand.held & reachable(book, turn.closed, NO_CARD)
    after = before
    if book.cards[card].effects & NO_ATTACK_THIS_TURN:
        after = 0
    elif has(book.blocks, card):
        after &= reachable(book, turn.closed | book.cards[card].area, NO_CARD)
        price -= weights.riposte_ready if hand.held & book.need_a_block else 0.0
    price += weights.lost_attack if before and not after else 0.0
    carriers = book.upper_attacks & book.basic_attacks if hand.held & book.head_shots else 0
    return price + (weights.lost_head_shot if before & carriers and not after & carriers else 0.0)
