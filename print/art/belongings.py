"""Still lifes of what a fighter wears and carries, each within 50 units of the origin."""

from collections.abc import Callable

from swordmaster.printing.art.weapons import WEAPONS
from swordmaster.printing.palette import GOLD, INK, SLATE, WHITE, Colour, Hue
from swordmaster.printing.pen import (
    Path,
    Pen,
    Point,
    blob,
    box,
    circle,
    heading,
    line,
    polygon,
    star,
)

Drawing = Callable[[Pen, Hue], None]


def _dark(pen: Pen) -> Colour:
    return SLATE.toward(WHITE, 0.3) if pen.ink_saver else INK


def _both_sides(*right: Point) -> Path:
    """A shape that is the same to the left, from its right half, top to bottom."""
    return blob(*right, *(-point.conjugate() for point in reversed(right)))


def _glint(pen: Pen, at: Point, hue: Hue) -> None:
    pen.shape(star(at, 8, 1.6, 4), WHITE, hue.deep, 0.4)


def weapon(name: str) -> Drawing:
    def draw(pen: Pen, hue: Hue) -> None:
        held = WEAPONS[name]
        scale = min(3.2, 124 / (held.reach + 11))
        with pen.placed(0, 44, scale), pen.placed((10 - held.reach) / 2 + 3j * (name == "axe")):
            held.draw(pen, _dark(pen), WHITE)
        _glint(pen, 27 * heading(44) + 5 - 4j, hue)

    return draw


_NECK = (3 + 33j, 10 + 38j, 11 + 43j, 11 + 43j)


def vest(pen: Pen, hue: Hue) -> None:
    straps = (22 + 41j, 22 + 41j, 23 + 24j, 31 + 12j, 31 + 12j)
    pen.fill(
        _both_sides(3 + 27j, 10 + 32j, *_NECK[2:], *straps, 29 - 12j, 30 - 38j, 30 - 38j, 8 - 42j),
        _dark(pen),
    )
    cloth = _dark(pen).toward(WHITE, 0.3)
    pen.stroke(box(-18, -6, 18, 20, 5), cloth, 1.1)
    pen.fill(box(-11, 8, 11, 15, 1), hue.sky)
    for x in (-21, -6.5, 8):
        pen.fill(box(x, -33, x + 13, -13, 1.5), cloth)
        pen.stroke(line(x - 19j, x + 13 - 19j), _dark(pen), 0.9)
        pen.fill(circle(x + 6.5 - 16j, 1.1), GOLD)
    for x in (-31, 21):
        pen.fill(box(x, -4, x + 10, 0) + box(x, 3, x + 10, 7), cloth)
    for spot in (9 + 1j, -8 - 1j):
        pen.fill(star(spot, 3.6, 1.4, 7), WHITE)


def hauberk(pen: Pen, hue: Hue) -> None:
    sleeve = (27 + 38j, 46 + 14j, 46 + 14j, 33 + 4j, 33 + 4j, 23 + 15j, 23 + 15j)
    shirt = _both_sides(*_NECK, *sleeve, 21 - 8j, 29 - 44j, 29 - 44j, 4 - 46j, 4 - 46j, 0.5 - 32j)
    pen.fill(shirt, _dark(pen))
    with pen.within(shirt):
        rings = (
            circle(complex(x + y % 2 * 2.5, 3.6 * y), 2.1)
            for y in range(-13, 13)
            for x in range(-47, 47, 5)
        )
        pen.stroke("".join(rings), _dark(pen).toward(WHITE, 0.6), 0.6)
    pen.stroke(shirt, _dark(pen), 1.8)
    pen.shape(box(-22, -12, 22, -5.5), hue.deep, _dark(pen), 1)
    pen.stroke(box(-4, -13, 4, -4.5, 1.5), GOLD, 1.4)
    _glint(pen, 24 + 32j, hue)


def greatcoat(pen: Pen, hue: Hue) -> None:
    sleeve = (26 + 36j, 35 + 14j, 39 - 20j, 39 - 20j, 28 - 22j, 28 - 22j, 22 + 12j, 22 + 12j)
    pen.fill(
        _both_sides(4 + 42j, 11 + 42j, *sleeve, 19 - 6j, 27 - 47j, 27 - 47j, 5 - 48j), _dark(pen)
    )
    seam = _dark(pen).toward(WHITE, 0.35)
    pen.fill(polygon(-7 + 41j, 7 + 41j, 16j), WHITE)
    for mirrored in (False, True):
        with pen.placed(0, mirrored=mirrored):
            lapel = polygon(7 + 46j, 17 + 36j, 12 + 32j, 17 + 28j, -1 + 8j, 6 + 34j)
            pen.shape(lapel, hue.deep, _dark(pen), 0.9)
            pen.stroke(line(11 - 18j, 19 - 24j) + line(28 - 14j, 38 - 12j), seam, 1.1)
            pen.fill(circle(7 + 6j, 1.4) + circle(7 - 14j, 1.4), GOLD)
    pen.stroke(line(-8j, 2 - 47j), seam, 0.9)
    pen.shape(box(-19.5, -7, 19.5, -1), hue.deep, _dark(pen), 0.8)
    pen.stroke(box(-4, -8, 4, 0, 1), GOLD, 1.3)


def breastplate(pen: Pen, hue: Hue) -> None:
    metal = _dark(pen).toward(WHITE, 0.6)
    for drop in (26, 18, 10):
        lame = _both_sides(
            4 - (8 + drop) * 1j,
            20 + drop / 3 - (4 + drop) * 1j,
            23 + drop / 3 - (14 + drop) * 1j,
            5 - (19 + drop) * 1j,
        )
        pen.shape(lame, metal, _dark(pen), 1.6)
    plate = _both_sides(
        3 + 30j,
        11 + 35j,
        13 + 43j,
        13 + 43j,
        24 + 40j,
        24 + 40j,
        24 + 25j,
        32 + 14j,
        32 + 14j,
        27 - 3j,
        21 - 16j,
        21 - 16j,
        3 - 22j,
    )
    pen.shape(plate, metal, _dark(pen), 2)
    pen.stroke(line(29j, -21j), _dark(pen), 1)
    pen.fill(blob(-19 + 18j, -9 + 22j, -6 + 4j, -9 - 10j, -9 - 10j, -13 + 6j), WHITE)
    _glint(pen, 22 + 22j, hue)


def heart(pen: Pen, hue: Hue) -> None:
    pen.shape(star(0, 48, 30, 14), WHITE, hue.deep, 0.5)
    lobe = _both_sides(
        0.01 + 14j, 0.01 + 14j, 9 + 25j, 23 + 23j, 28 + 8j, 18 - 12j, 0.01 - 30j, 0.01 - 30j
    )
    pen.fill(lobe, _dark(pen))
    pen.stroke(line(-24 + 2j, -10 + 2j, -5 + 12j, 2 - 12j, 7 + 2j, 24 + 2j), GOLD, 2.4)


def shield(pen: Pen, hue: Hue) -> None:
    outline = _both_sides(4 + 42j, 32 + 36j, 32 + 36j, 30, 18 - 28j, 0.01 - 46j, 0.01 - 46j)
    pen.shape(outline, WHITE if pen.ink_saver else hue.deep, _dark(pen), 5)
    pen.stroke(line(-25 - 10j, 18j, 25 - 10j), GOLD, 9)


def dagger(pen: Pen, hue: Hue) -> None:
    with pen.placed(0, 60, 2.6):
        WEAPONS["knife"].draw(pen, _dark(pen), WHITE)


ARMORS: dict[str | None, Drawing] = {"kevlar": vest, "mail": hauberk, "heavy-clothes": greatcoat}
