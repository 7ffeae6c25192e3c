"""Weapons in silhouette. Each has its grip at the origin, and points right."""

from collections.abc import Callable
from typing import NamedTuple

from swordmaster.printing.palette import Colour
from swordmaster.printing.pen import Pen, Point, blob, box, circle, line, polygon

BLADE = 47


class Weapon(NamedTuple):
    draw: Callable[[Pen, Colour, Colour], None]
    """In a dark colour, with the steel's shine."""
    reach: float = BLADE


def _rapier(pen: Pen, dark: Colour, steel: Colour) -> None:
    pen.fill(polygon(4 + 1.3j, BLADE - 6 + 0.8j, BLADE + 1, BLADE - 6 - 0.8j, 4 - 1.3j), dark)
    pen.fill(polygon(7 + 0.55j, BLADE - 6, 7 - 0.3j), steel)
    cup = blob(3 + 3.9j, 3 + 3.9j, 5.7 + 2.4j, 6.6, 5.7 - 2.4j, 3 - 3.9j, 3 - 3.9j)
    for part in (cup, circle(-5, 1.4), circle(2.6 + 6.5j, 0.9), circle(2.6 - 6.5j, 0.9)):
        pen.fill(part, dark)
    pen.stroke(line(2.6 + 6.5j, 2.6 - 6.5j) + line(-5, 3), dark, 1)
    pen.stroke(line(2.6 - 4.2j, -0.6 - 4.7j, -3.4 - 3.5j, -5 - 1j), dark, 0.7)


def _straight_blade(pen: Pen, length: float, half: float, dark: Colour, steel: Colour) -> None:
    shoulder = length - 3 * half
    edge = (
        3 + half * 1j,
        shoulder + 0.8j * half,
        length + 1,
        shoulder - 0.8j * half,
        3 - half * 1j,
    )
    pen.fill(polygon(*edge), dark)
    pen.fill(polygon(5.5 + 0.1j, 5.5 + 0.62j * half, shoulder + 0.45j * half, length - 2), steel)


def _sword(pen: Pen, dark: Colour, steel: Colour) -> None:
    _straight_blade(pen, BLADE, 2.2, dark, steel)
    pen.fill(box(2.4, -7, 4.2, 7, 0.5) + box(-5, -1, 3, 1), dark)
    pen.fill(circle(-6, 2.1), dark)
    pen.fill(circle(-6, 0.7), steel)


def _claymore(pen: Pen, dark: Colour, steel: Colour) -> None:
    _straight_blade(pen, 55, 2.7, dark, steel)
    pen.stroke(line(8 + 9j, 3, 8 - 9j), dark, 1.8)
    pen.stroke(line(-11, 3), dark, 2)
    for knob in (8.6 + 9.8j, 8.6 - 9.8j, -12):
        pen.fill(circle(knob, 2), dark)
        pen.fill(circle(knob, 0.7), steel)


def _katana(pen: Pen, dark: Colour, steel: Colour) -> None:
    back = (3 + 1.1j, 3 + 1.1j, 18 + 0.2j, 33 + 0.7j, 48 + 3.4j, 48 + 3.4j)
    pen.fill(blob(*back, 44.5 - 0.2j, 32 - 2.2j, 18 - 2.6j, 3 - 1.6j, 3 - 1.6j), dark)
    edge = (6 - 1.2j, 6 - 1.2j, 18 - 1.1j, 32 - 0.6j, 45 + 1.4j, 45 + 1.4j)
    pen.fill(blob(*edge, 32 - 1.6j, 18 - 2j), steel)
    pen.fill(blob(3.4 + 3.9j, 4.5, 3.4 - 4.2j, 2.2), dark)
    pen.fill(polygon(-12 + 2.2j, 3 + 1.1j, 3 - 1.5j, -12.3 - 0.4j), dark)
    for x in (-10, -7.2, -4.4):
        middle = complex(x, -0.065 * x + 0.1)
        pen.fill(polygon(middle - 0.9, middle + 0.65j, middle + 0.9, middle - 0.65j), steel)


def _axe(pen: Pen, dark: Colour, steel: Colour) -> None:
    pen.fill(polygon(-9 + 1.4j, 39 + 1.1j, 42, 39 - 1.1j, -9 - 1.4j) + circle(-9, 1.9), dark)
    bit = (42 - 13j, 42 - 13j, 34 - 15.2j, 24 - 13j, 24 - 13j)
    pen.fill(blob(31 + 2j, 31 + 2j, 37 + 2j, 37 + 2j, 37.5 - 5j, *bit, 30 - 7j), dark)
    pen.fill(polygon(32 + 1.5j, 34 + 7.5j, 36 + 1.5j), dark)
    pen.fill(
        blob(40.3 - 12.6j, 40.3 - 12.6j, 34 - 14.2j, 26 - 12.7j, 26 - 12.7j, 33.5 - 11.6j), steel
    )


def _knife(pen: Pen, dark: Colour, steel: Colour) -> None:
    spine = (3 + 1.6j, 3 + 1.6j, 15 + 1.8j, 15 + 1.8j, 19 + 0.9j, 24 + 1.2j, 24 + 1.2j)
    pen.fill(blob(*spine, 19 - 2j, 12 - 2.7j, 3 - 2.4j, 3 - 2.4j), dark)
    pen.fill(blob(5.5 - 1.7j, 5.5 - 1.7j, 13 - 0.5j, 21.5 + 0.1j, 21.5 + 0.1j, 14 - 1.9j), steel)
    pen.fill(box(2.4, -4.2, 3.8, 3.4) + box(-6, -1.6, 3, 1.4, 0.7), dark)


WEAPONS = {
    "rapier": Weapon(_rapier),
    "sword": Weapon(_sword),
    "claymore": Weapon(_claymore, 55),
    "katana": Weapon(_katana),
    "axe": Weapon(_axe, 41),
    "knife": Weapon(_knife, 24),
}


def draw_weapon(
    pen: Pen, weapon: str, grip: Point, degrees: float, dark: Colour, steel: Colour
) -> None:
    with pen.placed(grip, degrees):
        WEAPONS[weapon].draw(pen, dark, steel)
