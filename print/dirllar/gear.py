"""Pictures of gear, each within 50 units of the origin."""

from collections.abc import Callable

from swordmaster.printing.palette import AMBER, GOLD, INK, SLATE, WHITE, Colour, Hue
from swordmaster.printing.pen import Path, Pen, Point, blob, box, circle, heading, line, polygon

Drawing = Callable[[Pen, Hue], None]

_STEEL = WHITE.toward(SLATE, 0.25)
_DULL = WHITE.toward(SLATE, 0.6)
_HIDE = AMBER.deep


def _solid(pen: Pen, path: Path, colour: Colour) -> None:
    pen.shape(path, WHITE if pen.ink_saver else colour, INK, 1)


def _both_sides(*right: Point) -> list[Point]:
    """An outline from its right half, top to bottom."""
    return [*right, *(-point.conjugate() for point in reversed(right))]


def _rivets(pen: Pen, *spots: Point) -> None:
    pen.shape("".join(circle(spot, 1.3) for spot in spots), GOLD, INK, 0.4)


def foil(pen: Pen, hue: Hue) -> None:
    with pen.placed(0, 44):
        _solid(pen, polygon(-34 + 2j, 66, -34 - 2j), WHITE)
        _solid(pen, box(-56, -2.6, -38, 2.6), hue.deep)
        pen.stroke("".join(line(x - 2.6j, x + 2 + 2.6j) for x in range(-54, -40, 3)), GOLD)
        pen.stroke(line(-39 - 11j, -47 - 13j, -55 - 9j, -58 - 3j), INK, 1.8)
        _solid(pen, box(-41, -17, -38.5, 17) + circle(-59, 4), GOLD)
        _solid(pen, blob(-38 + 12j, -38 + 12j, -31 + 8j, -28, -31 - 8j, -38 - 12j, -38 - 12j), GOLD)


def _cape(pen: Pen, cloth: Colour, top: float, hem: float, flare: float) -> None:
    neck = top * 1j
    folds = [complex(flare * n / 3, hem + abs(n) ** 2 - 3 * (n % 2)) for n in range(3, -4, -1)]
    shoulders = (neck - 22 - 12j, neck - 8, neck + 8, neck + 22 - 12j)
    _solid(pen, blob(*shoulders, folds[0], *folds, folds[-1]), cloth)
    for fold in folds[1:-1]:
        crease = polygon(neck - 10j + fold.real / 4, fold - 2 + 2j, fold + 2 + 2j)
        pen.fill(crease, cloth.toward(INK, 0.5))
    pen.stroke(line(*(fold * 0.96 + 3j for fold in folds)), GOLD, 1.4)
    _solid(pen, polygon(neck - 8j, complex(11, hem + 1), complex(-11, hem + 1)), INK)
    _solid(pen, polygon(*_both_sides(neck + 3j + 9, neck + 16 - 7j, neck - 9j)), WHITE)
    _solid(pen, circle(neck - 8j, 3), GOLD)


def light_cape(pen: Pen, hue: Hue) -> None:
    with pen.placed(0, 14):
        _cape(pen, hue.sky, 28, -26, 36)


def full_cape(pen: Pen, hue: Hue) -> None:
    _solid(pen, blob(50j, 50j, 13 + 41j, 12 + 28j, -12 + 28j, -13 + 41j), hue.deep)
    pen.fill(blob(44j, 7 + 38j, 30j, -7 + 38j), INK)
    _cape(pen, hue.deep, 30, -47, 44)


def buckler(pen: Pen, hue: Hue) -> None:
    _solid(pen, circle(0, 37), _STEEL)
    _solid(pen, circle(0, 30), hue.deep)
    pen.stroke("".join(line(0, 30 * heading(turn)) for turn in range(0, 360, 30)), GOLD, 0.8)
    _solid(pen, circle(0, 12), _STEEL)
    pen.fill(circle(-3.5 + 4j, 3), WHITE)
    _rivets(pen, *(33.5 * heading(turn) for turn in range(15, 360, 30)))


def dagger(pen: Pen, hue: Hue) -> None:
    with pen.placed(0, -28):
        _solid(pen, polygon(*_both_sides(52j, 5 + 28j, 6.5 - 14j)), WHITE)
        pen.wash(polygon(48j, 4.3 + 28j, 5.8 - 14j, -14j), _DULL)
        _solid(pen, box(-3.5, -40, 3.5, -18), hue.deep)
        guard = _both_sides(-13j, 15 - 12j, 24 - 3j, 24 - 3j, 18 - 16j, -20j)
        _solid(pen, blob(*guard) + circle(-43j, 5), GOLD)


def tankard(pen: Pen, hue: Hue) -> None:
    handle = line(18 + 18j, 33 + 18j, 38 + 10j, 36 - 12j, 20 - 22j)
    pen.stroke(handle, INK, 7)
    pen.stroke(handle, _STEEL, 5)
    _solid(pen, polygon(*_both_sides(20 + 28j, 25 - 36j)), _HIDE)
    pen.stroke("".join(line(4 * n + 28j, 5 * n - 36j) for n in (-3, -1, 1, 3)), INK)
    _solid(pen, box(-22, 12, 22, 18) + box(-25.5, -30, 25.5, -24), _STEEL)
    foam = (-23 + 27j, -19 + 37j, -9 + 37j, 43j, 10 + 38j, 20 + 37j, 22 + 27j, 6 + 25j, -8 + 19j)
    _solid(pen, blob(*foam, -13 + 25j), WHITE)


_TORSO = polygon(
    *_both_sides(32j, 8 + 34j, 12 + 42j, 28 + 37j, 25 + 22j, 29 + 10j, 22 - 18j, 31 - 42j, -46j)
)


def _belt(pen: Pen) -> None:
    _solid(pen, box(-23, -21, 23, -15), INK)
    _solid(pen, box(-4, -22.5, 4, -13.5), GOLD)


def leather(pen: Pen, hue: Hue) -> None:
    _solid(pen, _TORSO, _HIDE)
    pen.stroke(line(32j, -46j) + line(17 + 40j, 12 - 18j, 17 - 44j), INK)
    pen.stroke(line(-17 + 40j, -12 - 18j, -17 - 44j), INK)
    for side in (4, -4):
        pen.stroke(line(*(side * (-1) ** n + (28 - 6 * n) * 1j for n in range(8))), GOLD, 1)
    _belt(pen)


def scale(pen: Pen, hue: Hue) -> None:
    with pen.within(_TORSO):
        for row in range(16):
            for x in range(-36, 37, 8):
                _solid(pen, circle(complex(x + row % 2 * 4, row * 6 - 46), 5), GOLD)
    pen.stroke(_TORSO, INK, 1.4)
    _belt(pen)


def brigandine(pen: Pen, hue: Hue) -> None:
    _solid(pen, _TORSO, hue.deep)
    pen.stroke(line(32j, -46j), GOLD, 1)
    rows = (26, 18, 10, 2, -6, -28, -36)
    _rivets(pen, *(complex(x, y) for x in (-19, -12, -5, 5, 12, 19) for y in rows))
    _belt(pen)


def _breastplate(pen: Pen) -> None:
    plate = _both_sides(28j, 10 + 31j, 20 + 32j, 21 + 18j, 25 + 8j, 20 - 14j, -20j)
    _solid(pen, polygon(*plate), _STEEL)
    pen.fill(blob(-6 + 22j, -15 + 14j, -12 - 6j, -10 + 10j), WHITE)
    pen.stroke(line(28j, -20j), INK)
    _rivets(pen, 16 + 27j, -16 + 27j)


def plate_mail(pen: Pen, hue: Hue) -> None:
    _solid(pen, _TORSO, _DULL)
    with pen.within(_TORSO):
        links = (complex(x, y) for x in range(-32, 33, 4) for y in range(-46, 44, 4))
        pen.stroke("".join(circle(link, 2.2) for link in links), INK, 0.4)
    _breastplate(pen)


def plate_armor(pen: Pen, hue: Hue) -> None:
    _solid(pen, _TORSO, _DULL)
    for lame in (3, 2, 1, 0):
        half, level = 22 + 3 * lame, (-14 - 7 * lame) * 1j
        _solid(pen, polygon(*_both_sides(level + half, level + half + 3 - 8j, level - 12j)), _STEEL)
    _breastplate(pen)
    for mirrored in (False, True):
        for lame in (2, 1, 0):
            with pen.placed(0, mirrored=mirrored), pen.placed(lame * (3 - 9j)):
                _solid(pen, blob(18 + 38j, 32 + 40j, 42 + 26j, 42 + 26j, 24 + 24j), _STEEL)
                _rivets(pen, 31 + 29j)
    _solid(pen, box(-12, 33, 12, 43, 2), GOLD)


def metal_helm(pen: Pen, hue: Hue) -> None:
    _solid(pen, polygon(*_both_sides(29 + 0j, 32 - 22j, 18 - 34j, 17 + 0j)), _DULL)
    _solid(pen, blob(40j, 40j, 21 + 26j, 30, 30, -30, -30, -21 + 26j), _STEEL)
    pen.fill(blob(-7 + 29j, -18 + 20j, -22 + 7j, -14 + 18j), WHITE)
    _solid(pen, polygon(*_both_sides(43j, 3 + 37j, 3 - 8j, 5 - 22j, -26j)), GOLD)
    _solid(pen, box(-32, -4, 32, 4), GOLD)
    _rivets(pen, *range(-27, 28, 9))


def full_helm(pen: Pen, hue: Hue) -> None:
    _solid(pen, blob(28j, 28j, 3 + 45j, 22 + 49j, 42 + 30j, 42 + 30j, 20 + 37j), hue.deep)
    _solid(pen, polygon(*_both_sides(33j, 20 + 29j, 28 + 10j, 28 - 34j, -45j)), _STEEL)
    pen.wash(polygon(32j, 19.5 + 28.4j, 27.4 + 10j, 27.4 - 33.6j, -44j), _DULL)
    _solid(pen, polygon(*_both_sides(3 + 32j, 3 + 11j, 28 + 12j, 28 + 0j, 3 - 2j, 3 - 44j)), GOLD)
    pen.fill(box(4, 3, 24, 7.5) + box(-24, 3, -4, 7.5), INK)
    breaths = (complex(x, y) for x in (-20, -15, -10, 10, 15, 20) for y in (-13, -19, -25))
    pen.fill("".join(circle(hole, 1.2) for hole in breaths), INK)


DRAWINGS: dict[str, Drawing] = {
    "light-cape": light_cape,
    "full-cape": full_cape,
    "buckler": buckler,
    "dagger": dagger,
    "object": tankard,
    "leather": leather,
    "scale": scale,
    "brigandine": brigandine,
    "plate-mail": plate_mail,
    "plate-armor": plate_armor,
    "metal-helm": metal_helm,
    "full-helm": full_helm,
}
