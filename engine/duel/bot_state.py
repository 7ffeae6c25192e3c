"""What a compiled bot brings to a duel: its dice, its weights, and room to think."""

from typing import Annotated, Protocol

from swordmaster.engine.dice import Dice
from swordmaster.engine.duel.state import MAX_KINDS
from swordmaster.engine.records import Row

RANDOM, STEADY = range(2)

PerCard = Annotated[Row[float], MAX_KINDS]


class SteadyWeights(Protocol):
    """The weights of `steady`. `data/steady.toml` holds and explains them."""

    finish: float
    stop_attack: float
    stop_block: float
    no_dodge: float
    horizon: float
    thrift: float
    exhaustion: float
    whim: float
    hidden_whim: float
    blind_whim: float

    sole_cover: float
    sole_head_cover: float
    head_guard: float
    scarce_defense: float
    spare_defense: float
    scarce_attack: float
    spare_attack: float
    head_shot_carrier: float
    bare_head: float

    defense_thrift: float
    lost_attack: float
    lost_head_shot: float
    riposte_ready: float
    hidden_special: float
    hidden_cover: float
    hidden_upper: float
    blind_dodge_price: float
    brace: float

    blind_dodge: float
    blind_block: float
    blind_guess: float
    hoarding: float
    kept_dodge: float
    bluff: float
    bluff_upper: float
    spent_dodge: float
    spent_block: float
    eagerness: float
    power_price: float
    power_price_unguarded: float
    power_price_dodge: float
    special_attack: float
    second_attack: float
    likely_hit: float
    find_attack: float

    exertion: float
    exertion_near_end: float
    lucky_find: float


class BotState(Protocol):
    kind: int
    dice: Dice
    weights: SteadyWeights
    always_power: bool
    never_attack: bool
    worth: PerCard
    """What each card is worth keeping, before the rest of the hand is considered."""
    lure: PerCard
    """How likely a foe is to choose each attack to play face down."""
    bluff: PerCard
    """What each attack gains, face down, by being the one that the foe does not expect."""

    # Worked out afresh for each decision
    covered_twice: int
    head_danger: float
    future: float
    defense_share: float
    attack_share: float
    carrier_share: float
    foe_defenses: Annotated[Row[int], 3]
    lacks: Annotated[Row[float], 8]
    if_dodged: PerCard
    if_blocked: PerCard
