"""Dealing out one of the worlds that fit a view. The true one is never seen here."""

from swordmaster.engine.bits import bit, has, lowest
from swordmaster.engine.compiling import inlined, inner
from swordmaster.engine.dice import fraction, next_word
from swordmaster.engine.duel.bot_state import BotState
from swordmaster.engine.duel.moves import PASS, card_of
from swordmaster.engine.duel.piles import draw_card
from swordmaster.engine.duel.setup import Setup
from swordmaster.engine.duel.state import MAX_KINDS, MAY_HIDE, NO_CARD, Hand, State, Table
from swordmaster.engine.duel.steady.attack import favourite_attack
from swordmaster.engine.duel.steady.defense import suspects
from swordmaster.engine.duel.steady.worth import unseen

# How often a face-down attack is taken to be the one that steady would have picked from the
# guessed hand. Otherwise it is any that fits, since the foe may be a person.
_TRUST = 0.85


@inner
def lay_out(setup: Setup, table: Table, hand: Hand, known: State) -> None:
    """Fill `known` with what the view shows. All the foe's unseen cards go into their pile."""
    me, foe = table.active, 1 - table.active
    known.table = table
    known.hands[me] = hand
    known.hands[foe].held = 0
    for card in range(MAX_KINDS):
        known.hands[foe].counts[card] = 0
    for slot in range(table.attack_count):
        known.hands[foe].attacks[slot] = table.attacks[slot].card
    known.table.fighters[foe].hand_size = 0
    for seat in range(2):
        size = 0
        for card in range(setup.card_count):
            away = known.hands[seat].counts[card] + _on_table(table, hand, seat, card)
            for _ in range(unseen(setup, table, seat, card) - away):
                known.piles[seat].cards[size] = card
                size += 1
        known.table.fighters[seat].pile_size = size


@inlined
def _on_table(table: Table, hand: Hand, seat: int, card: int) -> int:
    """The copies of a card that a fighter is known to have on the table."""
    turn, mine = table.turn, seat == table.active
    copies = int(table.fighters[seat].guard == card)
    if table.incoming and mine:
        for place in range(turn.defense_count):
            copies += int(turn.defense_cards[place] == card)
        return copies + int(turn.special == card)
    if not table.incoming and not mine:
        return copies
    copies += int(table.event == card)
    for slot in range(table.attack_count):
        copies += int((hand.attacks[slot] if mine else table.attacks[slot].card) == card)
    return copies


@inner
def copy_world(source: State, world: State) -> None:
    world.table = source.table
    for seat in range(2):
        world.hands[seat] = source.hands[seat]
        world.piles[seat].dice = source.piles[seat].dice
        for place in range(source.table.fighters[seat].pile_size):
            world.piles[seat].cards[place] = source.piles[seat].cards[place]


@inner
def guess(
    setup: Setup, table: Table, known: State, world: State, past: Table, bot: BotState
) -> None:
    """Make `world` a guess: `known`, with a hand and face-down attacks dealt to the foe."""
    foe = 1 - table.active
    copy_world(known, world)
    for seat in range(2):
        world.piles[seat].dice.state = next_word(bot.dice)
    face_down = 0
    for slot in range(table.attack_count if table.incoming else 0):
        if table.attacks[slot].card == NO_CARD:
            _draw_suspect(setup, table, world, slot, bot)
            face_down += 1
    while world.table.fighters[foe].hand_size < table.fighters[foe].hand_size:
        draw_card(world, foe)
    if face_down == 1 and table.attacks[0].card == NO_CARD and fraction(bot.dice) < _TRUST:
        _swap_for_favourite(setup, table, world, past, bot)


@inlined
def _draw_suspect(setup: Setup, table: Table, world: State, slot: int, bot: BotState) -> None:
    """Lay face down any card of the foe's pile that could be this attack."""
    foe, possible = 1 - table.active, suspects(setup, table, slot)
    fighter, pile = world.table.fighters[foe], world.piles[foe]
    chosen, seen = 0, 0
    for place in range(fighter.pile_size):
        if has(possible, pile.cards[place]):
            seen += 1
            chosen = place if fraction(bot.dice) * seen < 1 else chosen
    world.hands[foe].attacks[slot] = pile.cards[chosen]
    fighter.pile_size -= 1
    pile.cards[chosen] = pile.cards[fighter.pile_size]


@inlined
def _swap_for_favourite(
    setup: Setup, table: Table, world: State, past: Table, bot: BotState
) -> None:
    """Take the guessed attack back into the guessed hand, and let steady choose again."""
    hand = world.hands[1 - table.active]
    _add(hand, hand.attacks[0], 1)
    _rewind(world.table, past)
    choices = hand.held & suspects(setup, table, 0)
    is_free = (
        setup.exertion_cards + setup.power_cost == 0
        and setup.power_attacks * setup.hidden_power > 0
    )
    if not table.attacks[0].power and is_free and choices & setup.special_attacks:
        choices &= setup.special_attacks  # a basic attack would have had its free Power Attack
    move = favourite_attack(setup, past, hand, bot, choices)
    hand.attacks[0] = lowest(choices) if move == PASS else card_of(move)
    _add(hand, hand.attacks[0], -1)


@inlined
def _rewind(table: Table, past: Table) -> None:
    """Make `past` the table as the attacker saw it, in all that steady's choice depends on."""
    for seat in range(2):
        past.fighters[seat] = table.fighters[seat]
    past.fighters[table.active].next_conditions = table.turn.conditions & ~MAY_HIDE
    past.active = 1 - table.active
    past.event = table.event
    past.turn.conditions = MAY_HIDE
    past.turn.attacks_owed = int(table.event != NO_CARD)


@inlined
def _add(hand: Hand, card: int, copies: int) -> None:
    hand.counts[card] += copies
    hand.held = hand.held | bit(card) if hand.counts[card] else hand.held & ~bit(card)
