"""The setup: both deck lists, their cards and the rule set, as tables that compiled code reads."""

from collections.abc import Callable, Sequence
from typing import Annotated, Protocol

import numpy as np

from swordmaster.cards.card import Card
from swordmaster.cards.effects import Effect, Kind, Timing
from swordmaster.cards.grid import UPPER_ROW, area_of
from swordmaster.cards.rules import RuleSet
from swordmaster.cards.text import figures, is_always_power
from swordmaster.deckbuilder.deck import MAX_DECK_CARDS, Deck
from swordmaster.engine.bits import set_of
from swordmaster.engine.compiling import inlined
from swordmaster.engine.duel.state import MAX_KINDS
from swordmaster.engine.records import Row, as_array, blank

UPPER_AREA = area_of(UPPER_ROW)

# Numbered here, not in cards/, so that the compiled cache notices a change.
(
    AFTER_BLOCK,
    TWO_ATTACKS,
    ON_UPPER_ROW,
    HIDDEN,
    UNBLOCKABLE,
    INTO_BLOCKED_AREA,
    HIT_WINS,
    HIT_STOPS_ATTACK,
    HIT_STOPS_NEXT_BLOCK,
    BLOCKED_STOPS_ATTACK,
    NO_DODGE_NEXT_TURN,
    NO_ATTACK_THIS_TURN,
    ALWAYS_POWER,
) = (1 << number for number in range(13))

_EFFECT_BITS = {
    Effect.AFTER_BLOCK: AFTER_BLOCK,
    Effect.TWO_ATTACKS: TWO_ATTACKS,
    Effect.UPPER_ROW: ON_UPPER_ROW,
    Effect.HIDDEN: HIDDEN,
    Effect.UNBLOCKABLE: UNBLOCKABLE,
    Effect.INTO_BLOCKED_AREA: INTO_BLOCKED_AREA,
    Effect.HIT_WINS: HIT_WINS,
    Effect.HIT_STOPS_ATTACK: HIT_STOPS_ATTACK,
    Effect.HIT_STOPS_NEXT_BLOCK: HIT_STOPS_NEXT_BLOCK,
    Effect.BLOCKED_STOPS_ATTACK: BLOCKED_STOPS_ATTACK,
    Effect.NO_DODGE_NEXT_TURN: NO_DODGE_NEXT_TURN,
    Effect.NO_ATTACK_THIS_TURN: NO_ATTACK_THIS_TURN,
    Effect.THRUST_BONUS: 0,  # already in the card's figures
    Effect.ABSORB: 0,  # these two are sets in the setup: `braces` and `reveals`
    Effect.REVEAL: 0,
}


class CardRow(Protocol):
    area: int
    effects: int
    hit: int
    """For an event, what it adds to its attack's hit."""
    blocked: int
    power_hit: int
    covered_by: int
    """For an attack, the set of defenses that cover it."""
    covers: int
    """For a defense, the set of attacks that it covers."""


class DeckList(Protocol):
    kinds: int
    total: int
    start: int
    """The owner's Endurance as the duel begins."""
    counts: Annotated[Row[int], MAX_KINDS, np.int16]
    cards: Annotated[Row[int], MAX_DECK_CARDS, np.int8]


class Setup(Protocol):
    # One row more than there are cards: NO_CARD, as an index, finds that blank last row.
    cards: Annotated[Row[CardRow], MAX_KINDS + 1]
    card_count: int
    decks: Annotated[Row[DeckList], 2]

    power_blocked_damage: int
    exhaustion_damage: int
    exertion_cards: int
    turn_limit: int

    # Sets of cards
    basic_attacks: int
    special_attacks: int
    blocks: int
    dodges: int
    attack_events: int
    braces: int
    reveals: int
    upper_attacks: int
    upper_guards: int
    head_shots: int
    need_a_block: int
    pass_own_blocks: int
    always_hidden: int
    unblockable: int
    clear_of: Annotated[Row[int], 512]
    """For each area, the attacks with no square in it."""


@inlined
def effects_of(setup: Setup, attack: int, event: int) -> int:
    return setup.cards[attack].effects | setup.cards[event].effects


@inlined
def hit_damage(setup: Setup, attack: int, event: int, power: bool) -> int:
    row = setup.cards[attack]
    return (row.power_hit if power else row.hit) + setup.cards[event].hit


@inlined
def blocked_damage(setup: Setup, attack: int, power: bool) -> int:
    return setup.power_blocked_damage if power else setup.cards[attack].blocked


def write_setup(
    cards: Sequence[Card], decks: Sequence[Deck], start: Sequence[int], rules: RuleSet
) -> Setup:
    setup: Setup = blank(Setup)
    setup.card_count = len(cards)
    setup.power_blocked_damage = rules.power_blocked_damage
    setup.exhaustion_damage = rules.exhaustion_damage
    setup.exertion_cards = rules.exertion_cards
    setup.turn_limit = rules.turn_limit
    as_array(setup.cards)[: len(cards)] = [_card_row(card, rules) for card in cards]
    for seat, deck in enumerate(decks):
        _write_deck(setup.decks[seat], [deck.cards.get(card.id, 0) for card in cards], start[seat])
    _write_sets(setup, cards)
    _write_cover(setup, np.array([area_of(card.squares) for card in cards]))
    return setup


def _card_row(card: Card, rules: RuleSet) -> tuple[int, ...]:
    """A `CardRow`'s fields in order. What covers what is filled in later."""
    effects = sum({_EFFECT_BITS[effect] for effect in card.effects})
    effects |= ALWAYS_POWER if is_always_power(card, rules) else 0
    plain, power = figures(card, rules), figures(card, rules, power=True)
    hit = plain.hit + card.bonus_damage
    return area_of(card.squares), effects, hit, plain.blocked, power.hit, 0, 0


def _write_deck(listed: DeckList, counts: list[int], start: int) -> None:
    listed.kinds = set_of(number for number, copies in enumerate(counts) if copies)
    listed.total = sum(counts)
    listed.start = start
    as_array(listed.counts)[: len(counts)] = counts
    as_array(listed.cards)[: sum(counts)] = np.repeat(range(len(counts)), counts)


def _write_sets(setup: Setup, cards: Sequence[Card]) -> None:
    def those(test: Callable[[Card], bool]) -> int:
        return set_of(number for number, card in enumerate(cards) if test(card))

    def having(effect: Effect) -> int:
        return those(lambda card: effect in card.effects)

    setup.basic_attacks = those(lambda card: card.kind is Kind.ATTACK)
    setup.special_attacks = those(lambda card: card.kind is Kind.SPECIAL_ATTACK)
    setup.blocks = those(lambda card: card.kind is Kind.BLOCK)
    setup.dodges = those(lambda card: card.kind is Kind.DODGE)
    setup.attack_events = those(lambda card: card.timing is Timing.WITH_ATTACK)
    setup.braces = having(Effect.ABSORB)
    setup.reveals = having(Effect.REVEAL)
    setup.head_shots = having(Effect.HIT_WINS)
    setup.need_a_block = having(Effect.AFTER_BLOCK)
    setup.pass_own_blocks = having(Effect.INTO_BLOCKED_AREA)
    setup.always_hidden = having(Effect.HIDDEN)
    setup.unblockable = having(Effect.UNBLOCKABLE)


def _write_cover(setup: Setup, areas: np.ndarray) -> None:
    attacks = setup.basic_attacks | setup.special_attacks
    defenses = setup.blocks | setup.dodges
    bits = np.int64(1) << np.arange(len(areas))
    inside = (areas[:, None] & ~areas[None, :]) == 0  # [attack, defense]
    rows = as_array(setup.cards)[: len(areas)]
    rows["covered_by"] = (inside @ bits) & defenses
    rows["covers"] = (bits @ inside) & attacks
    as_array(setup.clear_of)[:] = ((np.arange(512)[:, None] & areas) == 0) @ bits & attacks
    setup.upper_attacks = ((areas & ~UPPER_AREA) == 0) @ bits & attacks
    setup.upper_guards = ((areas & UPPER_AREA) == UPPER_AREA) @ bits & defenses
