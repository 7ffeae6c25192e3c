"""What things are worth to `steady`: a blow, a card in the hand, an exertion."""

from swordmaster.engine.bits import count, has, lowest, only_if
from swordmaster.engine.compiling import inlined, inner
from swordmaster.engine.duel.book import (
    BLOCKED_STOPS_ATTACK,
    HIT_STOPS_ATTACK,
    HIT_STOPS_NEXT_BLOCK,
    HIT_WINS,
    UPPER_AREA,
    Book,
    blocked_damage,
    effects_of,
    hit_damage,
)
from swordmaster.engine.duel.mind import Mind
from swordmaster.engine.duel.moves import THROW_AWAY, move_of
from swordmaster.engine.duel.state import Hand, Table


@inlined
def harm(mind: Mind, damage: int, endurance: int) -> float:
    return min(damage, endurance) + (damage >= endurance) * mind.judgement.finish


@inlined
def hit_harm(book: Book, mind: Mind, attack: int, event: int, power: bool, endurance: int) -> float:
    effects, weights = effects_of(book, attack, event), mind.judgement
    damage = endurance if effects & HIT_WINS else hit_damage(book, attack, event, power)
    extra = weights.stop_attack if effects & HIT_STOPS_ATTACK else 0.0
    extra += weights.stop_block if effects & HIT_STOPS_NEXT_BLOCK else 0.0
    return harm(mind, damage, endurance) + extra


@inlined
def blocked_harm(
    book: Book, mind: Mind, attack: int, event: int, power: bool, endurance: int
) -> float:
    binds = effects_of(book, attack, event) & BLOCKED_STOPS_ATTACK
    extra = mind.judgement.stop_attack if binds else 0.0
    return harm(mind, blocked_damage(book, attack, power), endurance) + extra


@inlined
def unseen(book: Book, table: Table, seat: int, card: int) -> int:
    """The copies of a card that are not in a fighter's discard pile."""
    return book.decks[seat].counts[card] - table.fighters[seat].discards[card]


@inlined
def _foe_has_left(book: Book, table: Table, cards: int) -> int:
    left = 0
    while cards:
        left += unseen(book, table, 1 - table.active, lowest(cards))
        cards &= cards - 1
    return left


@inlined
def size_up(book: Book, table: Table, hand: Hand, mind: Mind) -> None:
    """Work out what a card's value depends on: the hand's cover, and the danger to the head."""
    once, twice = 0, 0
    defenses = hand.held & (book.blocks | book.dodges)
    while defenses:
        card = lowest(defenses)
        defenses &= defenses - 1
        area = book.cards[card].area
        twice |= area & (once | only_if(hand.counts[card] > 1, area))
        once |= area
    mind.covered_twice = twice
    _share_out(book, hand, mind)

    me, foe = table.fighters[table.active], table.fighters[1 - table.active]
    left = _foe_has_left(book, table, book.head_shots)
    holds_one = min(1.0, left * foe.hand_size / (foe.hand_size + foe.pile_size + 1))
    mind.head_danger = holds_one * me.endurance / 10
    # Near the end of a duel there is little left to save cards for.
    nearest_end = min(me.endurance, foe.endurance)
    mind.future = nearest_end / (nearest_end + mind.judgement.horizon)


@inlined
def _share_out(book: Book, hand: Hand, mind: Mind) -> None:
    """The fewer of a sort that the hand holds, the more each is worth."""
    weights = mind.judgement
    attacks = hand.held & (book.basic_attacks | book.special_attacks)
    carriers = count(attacks & book.basic_attacks & book.upper_attacks)
    defenses = count(hand.held & (book.blocks | book.dodges))
    mind.defense_share = weights.scarce_defense / max(1, defenses)
    mind.attack_share = weights.scarce_attack / max(1, count(attacks))
    head_shot = hand.held & book.head_shots != 0
    mind.carrier_share = head_shot * weights.head_shot_carrier / max(1, carriers)


@inlined
def defense_value(book: Book, hand: Hand, mind: Mind, card: int) -> float:
    """A defense is worth most when it is the only cover for a square, above all on the head."""
    weights = mind.judgement
    sole = book.cards[card].area & ~mind.covered_twice
    spares = hand.counts[card] - 1
    head = weights.sole_head_cover * count(sole & UPPER_AREA)
    guards = max(1, count(hand.held & book.upper_guards) + spares)
    head += has(book.upper_guards, card) * weights.head_guard / guards
    value = mind.worth[card] + weights.sole_cover * count(sole) + mind.head_danger * head
    return value + mind.defense_share - weights.spare_defense * spares


@inlined
def attack_value(book: Book, hand: Hand, mind: Mind, card: int) -> float:
    carrying = has(book.basic_attacks & book.upper_attacks, card) * mind.carrier_share
    spares = mind.judgement.spare_attack * (hand.counts[card] - 1)
    return mind.worth[card] + mind.attack_share + carrying - spares


@inlined
def _event_value(book: Book, table: Table, hand: Hand, mind: Mind, card: int) -> float:
    value = mind.worth[card] - mind.judgement.spare_attack * (hand.counts[card] - 1)
    if has(book.head_shots, card):
        value += mind.judgement.bare_head / (1 + _foe_has_left(book, table, book.upper_guards))
    return value


@inlined
def _cheaper(card: int, value: float, worst: int, least: float) -> tuple[int, float]:
    return card if value < least else worst, min(value, least)


@inner
def choose_discard(book: Book, table: Table, hand: Hand, mind: Mind) -> int:
    """The card least worth keeping. A loop for each sort of card spares a branch for each card."""
    defenses = hand.held & (book.blocks | book.dodges)
    attacks = hand.held & (book.basic_attacks | book.special_attacks)
    events = hand.held & ~defenses & ~attacks
    worst, least = 0, 1e9
    while defenses:
        card, defenses = lowest(defenses), defenses & defenses - 1
        worst, least = _cheaper(card, defense_value(book, hand, mind, card), worst, least)
    while attacks:
        card, attacks = lowest(attacks), attacks & attacks - 1
        worst, least = _cheaper(card, attack_value(book, hand, mind, card), worst, least)
    while events:
        card, events = lowest(events), events & events - 1
        worst, least = _cheaper(card, _event_value(book, table, hand, mind, card), worst, least)
    return move_of(THROW_AWAY, worst)


@inlined
def strain(book: Book, table: Table, mind: Mind, cards: int) -> float:
    """The price of using up `cards` more this turn, if that is what brings on exhaustion."""
    me = table.fighters[table.active]
    slack = me.pile_size + me.hand_size - me.endurance
    if 0 <= slack < cards:
        return mind.judgement.exhaustion * harm(mind, book.exhaustion_damage, me.endurance)
    return 0.0


@inlined
def exertion_price(book: Book, table: Table, mind: Mind) -> float:
    me, weights = table.fighters[table.active], mind.judgement
    share = book.exertion_cards / max(1, me.pile_size)
    price = (weights.exertion + weights.exertion_near_end * share) * book.exhaustion_damage
    return price * mind.future + strain(book, table, mind, book.exertion_cards + 1)
