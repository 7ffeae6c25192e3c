"""The picture on each action card."""

from swordmaster.printing.art.backdrop import arena
from swordmaster.printing.art.fencer import Dress, Pose
from swordmaster.printing.art.scene import Blade, Rival, Scene, Setting

_ARENA = Setting(arena, Dress.HEADBAND)

# hip, spine, front foot, back foot, sword hand, blade, other hand, wind
_CUT = Pose(36j, 68, 27, -36, 29 + 5j, 12, -28 - 8j, 195)
_FLECHE = Pose(46j, 52, 8 + 14j, -36 + 10j, 30 + 1j, 2, -24 - 14j, 185)
_ON_GUARD = Pose(42j, 92, 18, -20, 20 - 8j, 52, -22 + 16j, 245)
_REELING = Pose(-14 + 43j, 118, 12 + 5j, -30, 20 - 16j, -35, -24 + 10j, 260)
_PRESS = Pose(40j, 70, 16, -32, 17 - 2j, 72, 22 - 12j, 205)
_PRESSED = Pose(42j, 100, 14, -22, 17 - 3j, 66, -20 - 14j, 245)
_SPRING = Pose(54j, 112, 24 + 20j, -14 + 12j, 26 - 4j, 10, -24 + 12j, 275)
_HEAVE = Pose(35j, 76, 20, -30, 22 + 14j, 125, 30 - 2j, 200)
_THROWN = Pose(42j, 122, 22 + 12j, -14, 14 + 22j, 100, -24 - 8j, 270)
_PARRY = Pose(-6 + 45j, 96, 14, -26, 18 - 1j, 86, -20 - 16j, 230)
_ANSWER = Pose(31j, 64, 27, -39, 30 - 3j, -6, -26 + 12j, 186)

ATTACK = Scene(_CUT, sweeps=(105,), spark=_CUT.tip - 3, setting=_ARENA)
QUICK = Scene(_FLECHE, streaks=True, dust=-30 + 3j, setting=_ARENA)
RECOVER = Scene(_ON_GUARD, ward=(-45, 70), ghost=_REELING, setting=_ARENA)
HOLD = Scene(_PRESS, rival=Rival(_PRESSED, 50), spark=32 + 80j, setting=_ARENA)
ESCAPE = Scene(_SPRING, foe=Blade(48 + 50j, 172), dust=34 + 4j, setting=_ARENA)
REVERSE = Scene(_HEAVE, rival=Rival(_THROWN, 46), spark=39 + 58j, setting=_ARENA)
RIPOSTE = Scene(_ANSWER, ghost=_PARRY, streaks=True, spark=_ANSWER.tip - 3, setting=_ARENA)
