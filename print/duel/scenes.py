"""The picture for a card, chosen by its kind, squares and effects: never by its name."""

from statistics import fmean

from swordmaster.cards.card import Card
from swordmaster.cards.effects import Kind
from swordmaster.cards.shorthands import Effect
from swordmaster.printing.art.fencer import Pose
from swordmaster.printing.art.scene import Blade, Scene, crossing

# hip, spine, front foot, back foot, sword hand, blade, other hand, wind
GUARD = Pose(43j, 88, 17, -19, 20 - 9j, 42, -25 + 11j, 232)
HIGH_CUT = Pose(43j, 80, 22, -28, 28 + 8j, 30, -24 - 14j, 212)
OVERHEAD = Pose(43j, 84, 20, -26, 24 + 18j, 14, -22 - 16j, 220)
HAMMER = Pose(41j, 74, 24, -31, 28 + 6j, 4, 24 + 5j, 232)
LEVEL_CUT = Pose(42j, 84, 22, -28, 24 - 8j, 8, -24 + 10j, 205)
THRUST = Pose(40j, 80, 24, -30, 29 - 2j, 0, -26 + 12j, 208)
LUNGE = Pose(29j, 60, 28, -41, 31 + 0j, 2, -31 - 6j, 183)
LOW_CUT = Pose(36j, 70, 24, -32, 22 - 19j, -36, -24 + 16j, 190)
LOW_THRUST = Pose(27j, 52, 22, -34, 26 - 14j, -24, -24 + 16j, 178)
HIGH_SLASH = Pose(44j, 96, 20, -24, 29 + 6j, 16, -27 - 8j, 222)
LOW_SLASH = Pose(30j, 74, 24, -39, 24 - 16j, -20, -27 + 10j, 192)
LEAP = Pose(52j, 68, 20 + 24j, -34 + 22j, 28 + 9j, 17, -27 + 8j, 200)
POMMEL = Pose(40j, 72, 22, -30, 24 + 13j, 140, -18 - 18j, 205)
LEG_SWEEP = Pose(22j, 116, 44 + 2j, -4, 20 + 10j, 50, -16 - 26j, 200)
HIGH_PARRY = Pose(45j, 94, 19, -22, 20 - 1j, 84, -20 - 16j, 230)
ROOF_PARRY = Pose(40j, 90, 22, -26, 25 + 18j, 150, -22 - 14j, 228)
LOW_PARRY = Pose(46j, 92, 17, -21, 23 - 10j, -76, -25 + 11j, 226)
FLOOR_PARRY = Pose(33j, 76, 21, -34, 10 - 24j, -14, -24 + 14j, 200)
BRACED = Pose(35j, 76, 21, -34, 21 - 12j, 86, 22 + 14j, 215)
DUCK = Pose(24j, 36, 18, -38, 21 - 12j, 8, -4 - 29j, 178)
JUMP = Pose(56j, 78, 13 + 32j, -16 + 34j, 26 + 6j, 35, -26 + 14j, 215)
SIDESTEP = Pose(42j, 112, 27, -15, 19 - 17j, -48, -24 + 13j, 255)
RETREAT = Pose(46j, 108, 28 + 9j, -14, 27 - 5j, 14, -25 + 9j, 250)
SLY = Pose(34j, 68, 21, -30, -22 - 16j, 200, 29 + 7j, 190)
SALUTE = Pose(49j, 90, 9, -10, 13 - 3j, 90, -8 - 22j, 245)


def _cut(pose: Pose, span: float) -> Scene:
    return Scene(pose, sweeps=(span,))


def _thrust(pose: Pose) -> Scene:
    return Scene(pose, streaks=True, spark=pose.tip - 3)


def _parry(pose: Pose, foe: float, ward: tuple[float, float] | None = None) -> Scene:
    blade = crossing(pose, foe)
    return Scene(pose, ward=ward, foe=blade, spark=blade.through)


# By row, then: down the centre, or to a side.
_BLOWS = (
    (_cut(OVERHEAD, 100), _cut(HIGH_CUT, -80)),
    (_thrust(THRUST), _cut(LEVEL_CUT, 70)),
    (_thrust(LOW_THRUST), _cut(LOW_CUT, 85)),
)
_SLASHES = (_cut(HIGH_SLASH, 160), _cut(LEVEL_CUT, 140), _cut(LOW_SLASH, 130))
_PARRIES = (
    (_parry(ROOF_PARRY, 222, (35, 145)), _parry(HIGH_PARRY, 200, (-15, 80))),
    (_parry(BRACED, 185, (-50, 60)), _parry(HIGH_PARRY, 180, (-45, 55))),
    (_parry(FLOOR_PARRY, 235, (-75, 5)), _parry(LOW_PARRY, 195, (-70, 15))),
)
_DUCK = Scene(DUCK, foe=Blade(22 + 76j, 186), ghost=GUARD._replace(blade=70))
_JUMP = Scene(JUMP, foe=Blade(12 + 13j, 184), dust=-22 + 4j)
_SIDESTEP = Scene(SIDESTEP, foe=Blade(27 + 68j, 188), ghost=SALUTE._replace(hip=8 + 47j))
_RETREAT = Scene(RETREAT, foe=Blade(38 + 46j, 180), dust=36 + 3j)

# The first of these effects that a card has decides its picture.
_BY_EFFECT = {
    Effect.HIT_WINS: _thrust(LEAP),
    Effect.TWO_ATTACKS: Scene(LEVEL_CUT, sweeps=(75, -48)),
    Effect.ABSORB: _parry(BRACED, 205, (-50, 70)),
    Effect.REVEAL: Scene(SALUTE, spark=SALUTE.tip - 8j, foe=Blade(44 + 56j, 165)),
    Effect.HIDDEN: Scene(LOW_CUT, streaks=True, ghost=HIGH_CUT),
    Effect.UNBLOCKABLE: Scene(SLY, dust=SLY.shoulder + SLY.off_hand + 11 + 3j),
    Effect.AFTER_BLOCK: _thrust(THRUST)._replace(ghost=HIGH_PARRY),
    Effect.NO_DODGE_NEXT_TURN: _thrust(LUNGE),
    Effect.HIT_STOPS_NEXT_BLOCK: Scene(
        LEVEL_CUT, sweeps=(-40,), foe=Blade(22 + 100j, 168, held=False), spark=LEVEL_CUT.tip - 4
    ),
    Effect.BLOCKED_STOPS_ATTACK: _parry(LOW_CUT, 200),
    Effect.INTO_BLOCKED_AREA: Scene(POMMEL, spark=POMMEL.grip + 11 - 5j),
}


def scene_for(card: Card) -> Scene:
    """The action is on the side of the card where the grid marks it."""
    column = fmean((square - 1) % 3 for square in card.squares or (5,))
    height = fmean((square - 1) // 3 for square in card.squares or (5,))
    row = 0 if height < 0.75 else 2 if height > 1.25 else 1
    to_a_side = abs(column - 1) > 0.25
    if card.kind is Kind.BLOCK:
        scene = _PARRIES[row][to_a_side]
    elif card.kind is Kind.DODGE:
        scene = (_DUCK, _SIDESTEP if to_a_side else _RETREAT, _JUMP)[row]
    else:
        scene = _blow(card, row, to_a_side)
    return scene._replace(mirrored=to_a_side and column < 1)


def _blow(card: Card, row: int, to_a_side: bool) -> Scene:
    for effect, scene in _BY_EFFECT.items():
        if effect in card.effects:
            return scene
    if len(card.squares) > 1:
        return _SLASHES[row]
    if row == 2 and Effect.HIT_STOPS_ATTACK in card.effects:
        return Scene(LEG_SWEEP, dust=56 + 4j)
    if card.kind is Kind.SPECIAL_ATTACK and row == 0 and not to_a_side:
        return _cut(HAMMER, 125)._replace(spark=HAMMER.tip - 6)
    return _BLOWS[row][to_a_side]
