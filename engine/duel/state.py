"""A duel's state, divided by who may see it.

`Table` is open to both fighters, a `Hand` to its owner, and a `Pile` to nobody. A bot is handed
the table and its own hand, so it cannot read a secret even by mistake. A card is its row in the
setup, and a set of cards is one bit a row.
"""

from typing import Annotated, Protocol

import numpy as np

from swordmaster.deckbuilder.deck import MAX_DECK_CARDS
from swordmaster.engine.dice import Dice
from swordmaster.engine.records import Row

MAX_KINDS = 64
MAX_ENDURANCE = 200
NO_CARD = -1

Counts = Annotated[Row[int], MAX_KINDS, np.int16]

# Steps of a turn
DEFEND, ATTACK, DISCARD, OVER = range(4)

ENDINGS = ("damage", "head-shot", "exhaustion", "draw")
BY_DAMAGE, BY_HEAD_SHOT, BY_EXHAUSTION, BY_DRAW = range(4)

# Conditions that last for one turn
MAY_HIDE, NO_DODGE, NO_BLOCK, NO_ATTACK = 1, 2, 4, 8


class FighterState(Protocol):
    endurance: int
    hand_size: int
    pile_size: int
    next_conditions: int
    """What will hold on this fighter's next turn."""
    discards: Counts


class Attack(Protocol):
    card: int
    """NO_CARD while it lies face down."""
    power: bool


class Turn(Protocol):
    """What the active fighter has done so far."""

    conditions: int
    special: int
    defenses: int
    """The set of blocks and dodges played."""
    defense_count: int
    first_defense: int
    second_defense: int
    closed: int
    """The area of the blocks played."""
    found: int
    """The set of cards turned over by exerting, while one of them may still be played."""
    attacks_owed: int
    """How many attacks must still follow the event just played."""
    played: bool
    blocked: bool
    exerted: bool
    power_block: bool
    exhausted: bool


class Table(Protocol):
    fighters: Annotated[Row[FighterState], 2]
    active: int
    step: int
    turn: Turn
    attacks: Annotated[Row[Attack], 2]
    """Incoming while the active fighter defends; after that, their own."""
    attack_count: int
    event: int
    """The event that lies with the attacks."""
    attacker_closed: int
    """The area that the attacker had closed, which a face-down attack has to obey."""
    turns: int
    first_mover: int
    winner: int
    ending: int


class Hand(Protocol):
    held: int
    """The set of cards with at least one copy in the hand."""
    counts: Counts
    attacks: Annotated[Row[int], 2]
    """What the owner's attacks on the table really are."""


class Pile(Protocol):
    """Unordered: each draw picks at random, which equals shuffling and costs less."""

    dice: Dice
    cards: Annotated[Row[int], MAX_DECK_CARDS, np.int8]
    stacked: int
    stack: Annotated[Row[int], MAX_ENDURANCE + 56, np.int8]
    """Cards that must come next, last first: how a replay deals what was recorded."""


class JournalEntry(Protocol):
    what: int
    fighter: int
    card: int
    value: int
    endurance_a: int
    endurance_b: int


class Journal(Protocol):
    """What one move caused, for transcripts and narration. Simulations leave it off."""

    on: bool
    length: int
    entries: Annotated[Row[JournalEntry], 2 * MAX_ENDURANCE + 8]


class State(Protocol):
    table: Table
    hands: Annotated[Row[Hand], 2]
    piles: Annotated[Row[Pile], 2]
    journal: Journal
