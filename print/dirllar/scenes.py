"""The pictures of the skills and the kinds of duel."""

from swordmaster.printing.art.backdrop import domes
from swordmaster.printing.art.fencer import Dress, Pose
from swordmaster.printing.art.scene import Blade, Rival, Scene, Setting
from swordmaster.printing.dirllar import gear

CITY = Setting(domes, Dress.CAP)

# hip, spine, front foot, back foot, sword hand, blade, other hand, wind
_LUNGE = Pose(32j, 70, 28, -38, 30 + 2j, 8, -24 + 15j, 190)
_WARDING = Pose(41j, 86, 20, -26, -14 + 22j, 16, 29 - 6j, 220)
_HOISTING = Pose(37j, 80, 22, -30, -12 - 18j, -8, 26 + 12j, 210)
_TOUCH = Pose(38j, 78, 22, -28, 26 + 0j, 6, -18 + 18j, 215)
_STUNG = Pose(45j, 108, 16, -14, 14 - 22j, -50, -14 + 16j, 255)
_STANDING = Pose(48j, 90, 11, -12, 22 - 14j, -18, -10 - 20j, 250)
_KNEELING = Pose(22j, 84, 20, -24 + 1j, 16 - 24j, -22, 14 + 22j, 250)
_SALUTING = Pose(49j, 90, 9, -10, 15 - 6j, 88, -8 - 22j, 250)
_FALLEN = Pose(5j, 172, 45 + 1j, 41 + 1j, 28 - 5j, -1, 20 + 4j, 90)

SKILLS = {
    "foil": Scene(_LUNGE, streaks=True, spark=_LUNGE.tip - 3, setting=CITY),
    "cape-parry": Scene(_WARDING, prop=gear.full_cape, foe=Blade(52 + 54j, 185), setting=CITY),
    "object-parry": Scene(
        _HOISTING, prop=gear.tankard, foe=Blade(55 + 76j, 195), spark=43 + 73j, setting=CITY
    ),
}
DUELS = {
    "first-blood": Scene(_TOUCH, rival=Rival(_STUNG, 72), spark=_TOUCH.tip - 2, setting=CITY),
    "yield": Scene(_STANDING, rival=Rival(_KNEELING, 76), setting=CITY),
    "death": Scene(_SALUTING, rival=Rival(_FALLEN, 46), setting=CITY),
}
