"""The rules of chat fencing, as pure functions for the solver, the simulation and play alike."""

from typing import Annotated, NamedTuple, Protocol

from swordmaster.engine.compiling import inlined
from swordmaster.engine.fencing.options import Options, Roll
from swordmaster.engine.records import Row, blank

# An attack takes an opening if there is one; the two AT_GUARD actions pass it up.
ATTACK, QUICK, RECOVER, RIPOSTE, HOLD, ESCAPE, REVERSE, ATTACK_AT_GUARD, QUICK_AT_GUARD = range(9)
ACTIONS = (
    "attack",
    "quick",
    "recover",
    "riposte",
    "hold",
    "escape",
    "reverse",
    "attack guard",
    "quick guard",
)
ACTION_COUNT = len(ACTIONS)

# How far a turn has come. AFTER_MISS is a start at which the optional moves are open.
START, AFTER_MISS, UNDER_WAY, NO_QUICK, TRAPPED = range(5)
STAGE_COUNT = 5


class Position(NamedTuple):
    """A duel as the fencer who must act sees it."""

    hitpoints: int
    guard: int
    foe_hitpoints: int
    foe_guard: int
    actions: int
    stage: int = START
    opening: int = 0
    seat: int = 0


class Rules(Protocol):
    """The options as compiled code reads them, with a chance and dice for each action."""

    hitpoints: int
    guard: int
    max_guard: int
    actions: int
    corps_actions: int
    riposte: bool
    corps: bool
    turn_limit: int
    chance: Annotated[Row[float], ACTION_COUNT]
    dice: Annotated[Row[int], ACTION_COUNT]
    sides: Annotated[Row[int], ACTION_COUNT]


def odds_of(options: Options, action: int) -> tuple[float, Roll]:
    """An action's chance, and the dice that follow a success."""
    no_dice = Roll(0, 1)
    return {
        ATTACK: (options.attack, options.attack_damage),
        QUICK: (options.quick, options.quick_damage),
        RECOVER: (1.0, options.recovery),
        RIPOSTE: (options.reverse, options.riposte_damage),
        HOLD: (options.hold, no_dice),
        ESCAPE: (options.escape, no_dice),
        REVERSE: (options.reverse, no_dice),
        ATTACK_AT_GUARD: (options.attack, options.attack_damage),
        QUICK_AT_GUARD: (options.quick, options.quick_damage),
    }[action]


def rules_of(options: Options) -> Rules:
    rules: Rules = blank(Rules)
    for key in Rules.__annotations__.keys() & Options.model_fields.keys():
        setattr(rules, key, getattr(options, key))
    for action in range(ACTION_COUNT):
        rules.chance[action], roll = odds_of(options, action)
        rules.dice[action], rules.sides[action] = roll.count, roll.sides
    return rules


@inlined
def first_position(rules: Rules, seat: int) -> Position:
    hitpoints, guard = rules.hitpoints, rules.guard
    return Position(hitpoints, guard, hitpoints, guard, rules.actions, START, 0, seat)


@inlined
def is_over(at: Position) -> bool:
    return min(at.hitpoints, at.foe_hitpoints) == 0


@inlined
def winner(at: Position) -> int:
    return at.seat if at.hitpoints else 1 - at.seat


@inlined
def allowed(rules: Rules, at: Position) -> int:
    """The actions that may be taken, one bit each."""
    if at.stage == TRAPPED:
        return 1 << ESCAPE | 1 << REVERSE
    actions = 1 << ATTACK | 1 << RECOVER | at.opening << ATTACK_AT_GUARD
    if at.stage != NO_QUICK:
        actions |= 1 << QUICK | at.opening << QUICK_AT_GUARD
    if at.stage == AFTER_MISS:
        actions |= int(rules.riposte) << RIPOSTE | int(rules.corps) << HOLD
    return actions


@inlined
def _handed_over(at: Position, actions: int, stage: int) -> Position:
    foe = 1 - at.seat
    return Position(at.foe_hitpoints, at.foe_guard, at.hitpoints, at.guard, actions, stage, 0, foe)


@inlined
def _after_struggle(rules: Rules, at: Position, action: int, success: bool) -> Position:
    if success and action == REVERSE:
        actions = rules.corps_actions
        return Position(at[0], at[1], at[2], at[3], actions, START, 0, at.seat)
    return _handed_over(at, rules.actions if success else rules.corps_actions, START)


@inlined
def _after_blow(at: Position, at_guard: bool, damage: int) -> tuple[int, int, int]:
    """The foe's hit points and guard, and whether there is now an opening."""
    if at.foe_guard == 0 or (at.opening == 1 and not at_guard):
        return max(at.foe_hitpoints - damage, 0), at.foe_guard, 0
    guard = max(at.foe_guard - damage, 0)
    return at.foe_hitpoints, guard, int(damage > guard > 0)


@inlined
def after(rules: Rules, at: Position, action: int, success: bool, amount: int) -> Position:
    """The position after an allowed action. `amount` is its dice's total, or 0 if it failed."""
    if at.stage == TRAPPED:
        return _after_struggle(rules, at, action, success)
    if action == HOLD and success:
        return _handed_over(at, 1, TRAPPED)

    guard, foe_hitpoints, foe_guard, opening = at.guard, at.foe_hitpoints, at.foe_guard, at.opening
    if action == RECOVER:
        guard = min(guard + amount, rules.max_guard)
    else:
        foe_hitpoints, foe_guard, opening = _after_blow(at, action >= ATTACK_AT_GUARD, amount)

    optional = rules.riposte or rules.corps
    stage = at.stage
    if stage <= AFTER_MISS:
        stage = NO_QUICK if optional and action != QUICK else UNDER_WAY
    left = at.actions - int(not (action == RIPOSTE and success))
    now = Position(at.hitpoints, guard, foe_hitpoints, foe_guard, left, stage, opening, at.seat)
    if left:
        return now
    missed = not success and action != RIPOSTE and action != HOLD
    return _handed_over(now, rules.actions, AFTER_MISS if optional and missed else START)


def allowed_actions(rules: Rules, at: Position) -> list[int]:
    actions = allowed(rules, at)
    return [action for action in range(ACTION_COUNT) if actions >> action & 1]


def outcomes(options: Options, action: int) -> list[tuple[bool, int, float]]:
    """Each way that an action can turn out: its success, its amount and the chance of both."""
    chance, roll = odds_of(options, action)
    ways = [(True, total, chance * share) for total, share in roll.chances().items()]
    return [way for way in (*ways, (False, 0, 1 - chance)) if way[2]]
