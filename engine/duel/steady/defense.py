"""How `steady` defends: the most harm prevented, for the cheapest card that leaves an attack."""

from swordmaster.engine.bits import has, lowest
from swordmaster.engine.compiling import inlined, inner
from swordmaster.engine.dice import fraction
from swordmaster.engine.duel.bot_state import BotState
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
from swordmaster.engine.duel.setup import NO_ATTACK_THIS_TURN, Setup
from swordmaster.engine.duel.state import NO_ATTACK, NO_CARD, Hand, Table
from swordmaster.engine.duel.steady.worth import (
    blocked_harm,
    defense_value,
    exertion_price,
    hit_harm,
    unseen,
)


@inner
def choose_defense(setup: Setup, table: Table, hand: Hand, moves: Moves, bot: BotState) -> int:
    cards, weights = moves.cards[PLAY], bot.weights
    defenses = cards & (setup.blocks | setup.dodges)
    if cards & setup.reveals and defenses:
        return lowest(cards & setup.reveals)
    threats, open_harm, leaking = _weigh_threats(setup, table, bot)

    best, most, blind = PASS, 0.0, any_face_down(table)
    while defenses:
        card = lowest(defenses)
        defenses &= defenses - 1
        gain = _harm_prevented(setup, bot, card, threats) - _price(setup, table, hand, bot, card)
        if blind:
            gain += weights.blind_whim * (fraction(bot.dice) - 0.5)
            gain -= weights.blind_dodge_price * has(setup.dodges, card)
        if gain > most:
            best, most = card, gain
    if is_legal(moves, EXERT):
        gain = weights.lucky_find * open_harm - exertion_price(setup, table, bot)
        best = EXERT if gain > most else best
    if best != PASS:
        return best
    if cards & setup.braces and leaking > weights.brace:
        return lowest(cards & setup.braces)
    if is_legal(moves, POWER_BLOCK) and leaking > exertion_price(setup, table, bot):
        return POWER_BLOCK
    return PASS


@inlined
def suspects(setup: Setup, table: Table, slot: int) -> int:
    """What a face-down attack could be, going by open information."""
    cards = reachable(setup, table.attacker_closed, table.event) & ~setup.unblockable
    cards &= setup.basic_attacks if table.attacks[slot].power else -1
    return cards & setup.decks[1 - table.active].kinds


@inlined
def _likelihood(setup: Setup, table: Table, bot: BotState, card: int) -> float:
    return bot.lure[card] * unseen(setup, table, 1 - table.active, card)


@inlined
def _weigh_threats(setup: Setup, table: Table, bot: BotState) -> tuple[int, float, float]:
    """Fill in what dodging or blocking each possible attack would prevent.

    Returns the set of those attacks, the harm from those still unstopped, and the harm that
    comes through the blocks already played.
    """
    endurance = table.fighters[table.active].endurance
    threats, open_harm, leaking = 0, 0.0, 0.0
    for slot in range(table.attack_count):
        known, power = table.attacks[slot].card, table.attacks[slot].power
        cards = suspects(setup, table, slot) if known == NO_CARD else 1 << known
        total = _total_likelihood(setup, table, bot, cards)
        seen, threats = threats, threats | cards
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            chance = _likelihood(setup, table, bot, card) / total
            blocked = chance * blocked_harm(setup, bot, card, table.event, power, endurance)
            stopped_by = stoppers(setup, card, table.event) & table.turn.defenses
            if stopped_by:
                now = 0.0 if stopped_by & setup.dodges else blocked
                leaking += now
            else:
                now = chance * hit_harm(setup, bot, card, table.event, power, endurance)
                open_harm += now
            blockable = stoppers(setup, card, table.event) & setup.blocks != 0
            again = 1.0 if has(seen, card) else 0.0
            bot.if_dodged[card] = again * bot.if_dodged[card] + now
            bot.if_blocked[card] = again * bot.if_blocked[card] + (
                max(0.0, now - blocked) if blockable else 0.0
            )
    return threats, open_harm, leaking


@inlined
def _total_likelihood(setup: Setup, table: Table, bot: BotState, cards: int) -> float:
    total = 1e-9
    while cards:
        total += _likelihood(setup, table, bot, lowest(cards))
        cards &= cards - 1
    return total


@inlined
def _harm_prevented(setup: Setup, bot: BotState, defense: int, threats: int) -> float:
    prevented = bot.if_dodged if has(setup.dodges, defense) else bot.if_blocked
    covered, total = setup.cards[defense].covers & threats, 0.0
    while covered:
        total += prevented[lowest(covered)]
        covered &= covered - 1
    return total


@inlined
def _price(setup: Setup, table: Table, hand: Hand, bot: BotState, card: int) -> float:
    """The card itself, and the attack that playing it would cost."""
    weights, turn = bot.weights, table.turn
    price = 0.0
    if not has(turn.found, card):
        price = weights.defense_thrift * bot.future * defense_value(setup, hand, bot, card)
    if turn.conditions & NO_ATTACK or bot.never_attack:
        return price
    before = hand.held & reachable(setup, turn.closed, NO_CARD)
    after = before
    if setup.cards[card].effects & NO_ATTACK_THIS_TURN:
        after = 0
    elif has(setup.blocks, card):
        after &= reachable(setup, turn.closed | setup.cards[card].area, NO_CARD)
        price -= weights.riposte_ready if hand.held & setup.need_a_block else 0.0
    price += weights.lost_attack if before and not after else 0.0
    carriers = setup.upper_attacks & setup.basic_attacks if hand.held & setup.head_shots else 0
    return price + (weights.lost_head_shot if before & carriers and not after & carriers else 0.0)
