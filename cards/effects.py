"""The closed vocabulary of effects. Rules text is made from it, and the engine plays it."""

from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    ATTACK = "attack"
    BLOCK = "block"
    DODGE = "dodge"
    EVENT = "event"
    SPECIAL_ATTACK = "special-attack"


class Timing(StrEnum):
    """When an event is played."""

    WITH_ATTACK = "with your attack"
    WITH_BLOCK = "with your block"
    BEFORE_DEFENSE = "before you defend"


class Effect(StrEnum):
    # In the order in which rules text tells them.
    AFTER_BLOCK = "after-block"
    TWO_ATTACKS = "two-attacks"
    UPPER_ROW = "upper-row"
    HIDDEN = "hidden"
    UNBLOCKABLE = "unblockable"
    INTO_BLOCKED_AREA = "into-blocked-area"
    HIT_WINS = "hit-wins"
    HIT_STOPS_ATTACK = "hit-stops-attack"
    HIT_STOPS_NEXT_BLOCK = "hit-stops-next-block"
    BLOCKED_STOPS_ATTACK = "blocked-stops-attack"
    NO_DODGE_NEXT_TURN = "no-dodge-next-turn"
    NO_ATTACK_THIS_TURN = "no-attack-this-turn"
    THRUST_BONUS = "thrust-bonus"
    ABSORB = "absorb"
    REVEAL = "reveal"


class Meaning(NamedTuple):
    kinds: tuple[Kind, ...]
    """The kinds of card that may carry the effect."""
    text: str
    """Its sentence, where {attack} is the attack that it acts on."""
    timing: Timing = Timing.WITH_ATTACK
    """When an event that carries it is played."""


_EVENT = (Kind.EVENT,)
_BLOW = (Kind.EVENT, Kind.SPECIAL_ATTACK)

MEANINGS = {
    Effect.AFTER_BLOCK: Meaning(_BLOW, "Only if you blocked an attack this turn."),
    Effect.TWO_ATTACKS: Meaning(_EVENT, "Play two basic attacks."),
    Effect.UPPER_ROW: Meaning(_EVENT, "{attack} must be on the upper row."),
    Effect.HIDDEN: Meaning(_BLOW, "{attack} is hidden: play it face down."),
    Effect.UNBLOCKABLE: Meaning(_BLOW, "{attack} is face up and cannot be blocked."),
    Effect.INTO_BLOCKED_AREA: Meaning(_BLOW, "{attack} may go into the area you blocked."),
    Effect.HIT_WINS: Meaning(_BLOW, "If it hits: you win the duel."),
    Effect.HIT_STOPS_ATTACK: Meaning(_BLOW, "If it hits: the foe may not attack that turn."),
    Effect.HIT_STOPS_NEXT_BLOCK: Meaning(
        _BLOW, "If it hits: the foe may not block on their next turn."
    ),
    Effect.BLOCKED_STOPS_ATTACK: Meaning(_BLOW, "If blocked: the foe may not attack that turn."),
    Effect.NO_DODGE_NEXT_TURN: Meaning(_BLOW, "You may not dodge on your next turn."),
    Effect.NO_ATTACK_THIS_TURN: Meaning((Kind.BLOCK, Kind.DODGE), "You may not attack this turn."),
    Effect.THRUST_BONUS: Meaning((Kind.ATTACK,), ""),  # told by its damage figures
    Effect.ABSORB: Meaning(
        _EVENT, "Attacks you block this turn deal no damage and have no effect.", Timing.WITH_BLOCK
    ),
    Effect.REVEAL: Meaning(
        _EVENT,
        "Only against a hidden attack: turn it face up, then defend as usual.",
        Timing.BEFORE_DEFENSE,
    ),
}
