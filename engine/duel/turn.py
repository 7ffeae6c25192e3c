"""What a legal move does: the three steps of a turn, from the deal to the duel's end."""

from swordmaster.engine.bits import bit, has, only_if
from swordmaster.engine.compiling import inlined, inner
from swordmaster.engine.dice import below, seed_dice
from swordmaster.engine.duel import journal
from swordmaster.engine.duel.journal import note
from swordmaster.engine.duel.moves import (
    EXERT,
    FACE_DOWN,
    PASS,
    POWER,
    POWER_BLOCK,
    card_of,
    may_power_block,
    stoppers,
    verb_of,
)
from swordmaster.engine.duel.piles import draw_up, exert, reshuffle, take_from_hand, take_to_play
from swordmaster.engine.duel.setup import (
    ALWAYS_POWER,
    BLOCKED_STOPS_ATTACK,
    HIT_STOPS_ATTACK,
    HIT_STOPS_NEXT_BLOCK,
    HIT_WINS,
    NO_ATTACK_THIS_TURN,
    NO_DODGE_NEXT_TURN,
    TWO_ATTACKS,
    Setup,
    blocked_damage,
    effects_of,
    hit_damage,
)
from swordmaster.engine.duel.state import (
    ATTACK,
    BY_DAMAGE,
    BY_DRAW,
    BY_EXHAUSTION,
    BY_HEAD_SHOT,
    DEFEND,
    DISCARD,
    MAX_KINDS,
    MAY_HIDE,
    NO_ATTACK,
    NO_BLOCK,
    NO_CARD,
    NO_DODGE,
    OVER,
    FighterState,
    State,
    Table,
)
from swordmaster.engine.summary import NOBODY

# Each pile has dice of its own, so that a change to one deck leaves the other's luck as it was.
PILE_STREAM, COIN_STREAM, BOT_STREAM = 0, 2, 3
_DRAW = -1  # the third step, which needs a decision only to discard


@inner
def deal(setup: Setup, state: State, seed: int, index: int, first_mover: int) -> None:
    """Start duel number `index`. With NOBODY as `first_mover`, chance picks."""
    table = state.table
    if first_mover == NOBODY:
        seed_dice(state.piles[0].dice, seed, index, COIN_STREAM)
        first_mover = below(state.piles[0].dice, 2)
    for seat in range(2):
        _sit_down(setup, state, seat)
    for seat in range(2):
        seed_dice(state.piles[seat].dice, seed, index, PILE_STREAM + seat)
        draw_up(state, seat)
    table.first_mover = first_mover
    table.winner = NOBODY
    table.turns = 0
    table.attack_count = 0
    table.event = NO_CARD
    _begin_turn(state, first_mover)


@inlined
def _sit_down(setup: Setup, state: State, seat: int) -> None:
    deck, fighter, hand = setup.decks[seat], state.table.fighters[seat], state.hands[seat]
    fighter.endurance = deck.start
    fighter.hand_size = 0
    fighter.pile_size = deck.total
    fighter.next_conditions = 0
    hand.held = 0
    for card in range(MAX_KINDS):
        fighter.discards[card] = 0
    for card in range(MAX_KINDS):
        hand.counts[card] = 0
    for place in range(deck.total):
        state.piles[seat].cards[place] = deck.cards[place]


@inlined
def make_move(setup: Setup, state: State, move: int) -> None:
    """Make a legal move, and go on to the next decision."""
    table = state.table
    if table.step == DEFEND:
        if _defend(setup, state, move):
            _resolve_attacks(setup, state)
    elif table.step == ATTACK:
        if _attack(setup, state, move):
            table.step = _DRAW
    else:
        _discard(state, card_of(move))
    if table.step == _DRAW:
        _draw(setup, state)


@inlined
def _begin_turn(state: State, seat: int) -> None:
    table, turn = state.table, state.table.turn
    table.active = seat
    table.turns += 1
    table.step = DEFEND if table.attack_count else ATTACK
    turn.conditions = table.fighters[seat].next_conditions
    table.fighters[seat].next_conditions = 0
    turn.special = turn.first_defense = turn.second_defense = NO_CARD
    turn.defenses = turn.defense_count = turn.closed = turn.found = turn.attacks_owed = 0
    turn.played = turn.blocked = turn.exerted = turn.power_block = turn.exhausted = False
    note(state, journal.TURN_BEGINS, seat, NO_CARD, 0)


@inlined
def _end_duel(table: Table, winner: int, ending: int) -> None:
    table.step = OVER
    table.winner = winner
    table.ending = ending


@inlined
def _wound(table: Table, damage: int, ending: int) -> None:
    me = table.fighters[table.active]
    me.endurance = max(0, me.endurance - damage)
    if me.endurance == 0:
        _end_duel(table, 1 - table.active, ending)


# 1. Defend


@inlined
def _defend(setup: Setup, state: State, move: int) -> bool:
    """Returns whether the defense is complete."""
    table, turn, card = state.table, state.table.turn, card_of(move)
    if move == PASS:
        return True
    if move == EXERT:
        turn.found = exert(setup, state, journal.FOR_DEFENSE) & (setup.blocks | setup.dodges)
    elif move == POWER_BLOCK:
        exert(setup, state, journal.FOR_POWER_BLOCK)
        turn.power_block = True
    elif has(setup.braces | setup.reveals, card):
        _play_event(state, card)
        if has(setup.reveals, card):
            _turn_face_up(state)
    else:
        _play_defense(setup, state, card)
    return turn.defense_count == table.attack_count and not _may_add_to_block(setup, table)


@inlined
def _may_add_to_block(setup: Setup, table: Table) -> bool:
    """Goes by the open deck list, not the hand: being asked must not give a Brace away."""
    could_brace = setup.decks[table.active].kinds & setup.braces != 0
    if could_brace and table.turn.closed != 0 and table.turn.special == NO_CARD:
        return True
    return may_power_block(setup, table)


@inlined
def _play_event(state: State, card: int) -> None:
    take_to_play(state, card, False)
    state.table.turn.special = card
    note(state, journal.PLAYS_EVENT, state.table.active, card, 0)


@inlined
def _play_defense(setup: Setup, state: State, card: int) -> None:
    turn = state.table.turn
    take_to_play(state, card, False)
    if turn.defense_count == 0:
        turn.first_defense = card
    else:
        turn.second_defense = card
    turn.defense_count += 1
    turn.defenses |= bit(card)
    turn.closed |= only_if(has(setup.blocks, card), setup.cards[card].area)
    turn.conditions |= NO_ATTACK if setup.cards[card].effects & NO_ATTACK_THIS_TURN else 0
    note(state, journal.DEFENDS, state.table.active, card, 0)


@inlined
def _turn_face_up(state: State) -> None:
    table = state.table
    for slot in range(table.attack_count):
        card = state.hands[1 - table.active].attacks[slot]
        if state.journal.on and table.attacks[slot].card == NO_CARD:
            note(state, journal.REVEALS, 1 - table.active, card, 0)
        table.attacks[slot].card = card


@inlined
def _resolve_attacks(setup: Setup, state: State) -> None:
    table = state.table
    _turn_face_up(state)
    for slot in range(table.attack_count):
        _resolve(setup, state, table.attacks[slot].card, table.attacks[slot].power)
        if table.step == OVER:
            return
    _clear_table(table)
    table.step = _DRAW if table.turn.conditions & NO_ATTACK else ATTACK


@inlined
def _resolve(setup: Setup, state: State, attack: int, power: bool) -> None:
    table, turn = state.table, state.table.turn
    effects = effects_of(setup, attack, table.event)
    stopped_by = stoppers(setup, attack, table.event) & turn.defenses
    if effects & NO_DODGE_NEXT_TURN:  # the attacker's price, whatever comes of the attack
        table.fighters[1 - table.active].next_conditions |= NO_DODGE
    if stopped_by & setup.dodges:
        result, damage = journal.DODGED, 0
    elif stopped_by:
        result, damage = journal.BLOCKED, _blocked(setup, table, attack, power, effects)
    else:
        result, damage = journal.HIT, hit_damage(setup, attack, table.event, power)
        turn.conditions |= NO_ATTACK if effects & HIT_STOPS_ATTACK else 0
        if effects & HIT_STOPS_NEXT_BLOCK:
            table.fighters[table.active].next_conditions |= NO_BLOCK
    _wound(table, damage, BY_DAMAGE)
    if result == journal.HIT and effects & HIT_WINS:
        _end_duel(table, 1 - table.active, BY_HEAD_SHOT)
    note(state, result, table.active, attack, damage)


@inlined
def _blocked(setup: Setup, table: Table, attack: int, power: bool, effects: int) -> int:
    """Apply a blocked attack's effect, and return its damage."""
    turn = table.turn
    turn.blocked = True
    if turn.special != NO_CARD and has(setup.braces, turn.special):
        return 0
    turn.conditions |= NO_ATTACK if effects & BLOCKED_STOPS_ATTACK else 0
    return 0 if power and turn.power_block else blocked_damage(setup, attack, power)


@inlined
def _clear_table(table: Table) -> None:
    me, foe, turn = table.fighters[table.active], table.fighters[1 - table.active], table.turn
    for slot in range(table.attack_count):
        foe.discards[table.attacks[slot].card] += 1
    _put_away(foe, table.event)
    _put_away(me, turn.first_defense)
    _put_away(me, turn.second_defense)
    _put_away(me, turn.special)
    table.attack_count = turn.found = 0
    table.event = turn.first_defense = turn.second_defense = NO_CARD


@inlined
def _put_away(fighter: FighterState, card: int) -> None:
    fighter.discards[max(card, 0)] += int(card != NO_CARD)  # without a branch


# 2. Attack


@inlined
def _attack(setup: Setup, state: State, move: int) -> bool:
    """Returns whether the attack is complete."""
    table, turn, card = state.table, state.table.turn, card_of(move)
    if move == PASS:
        return True
    if move == EXERT:
        turn.found = exert(setup, state, journal.FOR_ATTACK) & setup.basic_attacks
        return False
    if has(setup.attack_events, card):
        _play_event(state, card)
        table.event = card
        turn.attacks_owed = 2 if setup.cards[card].effects & TWO_ATTACKS else 1
        return False
    _play_attack(setup, state, verb_of(move), card)
    turn.attacks_owed = max(0, turn.attacks_owed - 1)
    return turn.attacks_owed == 0


@inlined
def _play_attack(setup: Setup, state: State, verb: int, card: int) -> None:
    table, slot = state.table, state.table.attack_count
    face_down, power = verb & FACE_DOWN != 0, verb & POWER != 0
    take_to_play(state, card, face_down)
    state.hands[table.active].attacks[slot] = card
    table.attacks[slot].card = NO_CARD if face_down else card
    table.attacks[slot].power = power
    table.attack_count += 1
    table.attacker_closed = table.turn.closed
    table.fighters[1 - table.active].next_conditions |= MAY_HIDE if power else 0
    note(state, journal.ATTACKS, table.active, card, verb)
    if setup.exertion_cards and power and not setup.cards[table.event].effects & ALWAYS_POWER:
        exert(setup, state, journal.FOR_POWER_ATTACK)


# 3. Draw


@inlined
def _discard(state: State, card: int) -> None:
    table = state.table
    take_from_hand(state, card)
    table.fighters[table.active].discards[card] += 1
    table.turn.played = True  # this also pays the discard that an idle turn owes
    table.step = _DRAW
    note(state, journal.DISCARDS, table.active, card, 0)


@inlined
def _draw(setup: Setup, state: State) -> None:
    table, me = state.table, state.table.fighters[state.table.active]
    table.turn.found = 0
    if not table.turn.played and me.hand_size > 0:
        table.step = DISCARD
        return
    if me.hand_size < me.endurance:
        draw_up(state, table.active)
        if me.hand_size < me.endurance and not table.turn.exhausted:
            _exhaust(setup, state)
    if table.step == OVER:
        return
    if me.hand_size > me.endurance:
        table.step = DISCARD
    elif table.turns >= setup.turn_limit:
        _end_duel(table, NOBODY, BY_DRAW)
    else:
        _begin_turn(state, 1 - table.active)


@inner
def _exhaust(setup: Setup, state: State) -> None:
    table = state.table
    table.turn.exhausted = table.turn.played = True
    _wound(table, setup.exhaustion_damage, BY_EXHAUSTION)
    note(state, journal.EXHAUSTED, table.active, NO_CARD, setup.exhaustion_damage)
    if table.step != OVER:
        reshuffle(setup, state, table.active)
        draw_up(state, table.active)
