"""The place of the duel: a great low sun behind roofs and towers, and a paved terrace."""

import random

from swordmaster.printing.frame import Window
from swordmaster.printing.palette import INK, SLATE, Hue
from swordmaster.printing.pen import Path, Pen, Point, box, circle, heading, line, polygon

_RINGS = 7


def draw_backdrop(pen: Pen, window: Window, floor: float, sun: Point, hue: Hue, seed: str) -> None:
    """The same seed gives the same town."""
    if pen.ink_saver:
        pen.stroke(line(complex(window.left, floor), complex(window.right, floor)), SLATE, 0.5)
        return
    pen.fill(box(*window), hue.sky.toward(hue.deep, 0.45))
    for ring in range(_RINGS):
        share = ring / (_RINGS - 1)
        colour = hue.sky.toward(hue.deep, 0.3 * (1 - share)).toward(hue.glow, 0.55 * share**1.5)
        pen.fill(circle(sun, 112 - 60 * share), colour)
    pen.fill(circle(sun, 43), hue.glow)
    chance = random.Random(seed)
    horizon = floor + 7
    pen.fill(_town(window, horizon, 20, chance), hue.sky.toward(hue.glow, 0.35))
    pen.fill(_battlements(window, horizon), hue.sky.toward(hue.deep, 0.2))
    pen.fill(box(window.left, window.bottom, window.right, horizon), hue.sky.toward(hue.glow, 0.2))
    with pen.within(box(window.left, window.bottom, window.right, horizon)):
        vanishing = complex(sun.real, horizon + 16)
        joints = [line(vanishing, vanishing + 200 * heading(-90 + 12.5 * n)) for n in range(-7, 8)]
        levels = (horizon - drop for drop in (3, 7.5, 14))
        joints += [line(complex(window.left, y), complex(window.right, y)) for y in levels]
        pen.stroke("".join(joints), hue.sky.toward(INK, 0.12), 0.4)


def _town(window: Window, base: float, height: float, chance: random.Random) -> Path:
    outline = [complex(window.left, base)]
    x = window.left
    while x < window.right:
        is_tower = chance.random() < 0.3
        width = 6 if is_tower else 9 + 8 * chance.random()
        eaves = base + height * (0.5 + 0.4 * chance.random() + 0.6 * is_tower)
        ridge = eaves + (11 if is_tower else 4.5)
        outline += [complex(x, eaves), complex(x + width / 2, ridge), complex(x + width, eaves)]
        x += width
    return polygon(*outline, complex(x, base))


def _battlements(window: Window, base: float) -> Path:
    starts = range(int(window.left), int(window.right), 11)
    wall = box(window.left, base, window.right, base + 5)
    return wall + "".join(box(x, base, x + 7, base + 8.5) for x in starts)
