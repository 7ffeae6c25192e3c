"""The place of the duel: a great low sun behind a skyline, and a paved terrace."""

import random
from collections.abc import Callable

from swordmaster.printing.frame import Window
from swordmaster.printing.palette import INK, SLATE, Hue
from swordmaster.printing.pen import Path, Pen, Point, blob, box, circle, heading, line, polygon

_RINGS = 7

Skyline = Callable[[Pen, Window, float, Hue, random.Random], None]
"""Draws what stands on the horizon."""


def draw_backdrop(
    pen: Pen, window: Window, floor: float, sun: Point, hue: Hue, seed: str, skyline: Skyline
) -> None:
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
    horizon = floor + 7
    skyline(pen, window, horizon, hue, random.Random(seed))
    pen.fill(box(window.left, window.bottom, window.right, horizon), hue.sky.toward(hue.glow, 0.2))
    with pen.within(box(window.left, window.bottom, window.right, horizon)):
        vanishing = complex(sun.real, horizon + 16)
        joints = [line(vanishing, vanishing + 200 * heading(-90 + 12.5 * n)) for n in range(-7, 8)]
        levels = (horizon - drop for drop in (3, 7.5, 14))
        joints += [line(complex(window.left, y), complex(window.right, y)) for y in levels]
        pen.stroke("".join(joints), hue.sky.toward(INK, 0.12), 0.4)


def ramparts(pen: Pen, window: Window, base: float, hue: Hue, chance: random.Random) -> None:
    pen.fill(_town(window, base, 20, chance), hue.sky.toward(hue.glow, 0.35))
    pen.fill(_battlements(window, base), hue.sky.toward(hue.deep, 0.2))


def arena(pen: Pen, window: Window, base: float, hue: Hue, chance: random.Random) -> None:
    """Two tiers of arches, under pennants."""
    stone, shade = hue.sky.toward(hue.glow, 0.4), hue.sky.toward(hue.glow, 0.08)
    pen.fill(box(window.left, base, window.right, base + 36), stone)
    for x in range(int(window.left) - chance.randrange(14), int(window.right) + 14, 14):
        for foot, height in ((base, 13), (base + 22, 6)):
            pen.fill(box(x - 4, foot, x + 4, foot + height), shade)
            pen.fill(circle(complex(x, foot + height), 4), shade)
        with pen.placed(complex(x + 7, base + 36)):
            pen.fill(polygon(-0.4, -0.4 + 11j, 7 + 8.5j, 0.4 + 6j, 0.4), stone)


def domes(pen: Pen, window: Window, base: float, hue: Hue, chance: random.Random) -> None:
    """A city of domes and spires under the stars, behind a balustrade."""
    for _ in range(16):
        spot = complex(chance.uniform(window.left, window.right), window.top - 45 * chance.random())
        pen.fill(circle(spot, chance.uniform(0.3, 0.8)), hue.glow)
    far, near = hue.sky.toward(hue.glow, 0.35), hue.sky.toward(hue.deep, 0.25)
    x = window.left
    while x < window.right:
        half = chance.choice((2.5, 6, 9))
        eaves = base + chance.uniform(10, 18) + 40 / half
        pen.fill(box(x - 0.2, base, x + 2 * half + 0.2, eaves), far)
        with pen.placed(complex(x + half, eaves - 0.5), 0, half):
            pen.fill(
                blob(-0.7, -0.9 + 0.6j, -0.25 + 1.3j, 2j, 2j, 0.25 + 1.3j, 0.9 + 0.6j, 0.7), far
            )
        x += 2 * half
    posts = range(int(window.left), int(window.right), 5)
    rail = box(window.left, base + 7, window.right, base + 9)
    pen.fill(rail + "".join(box(post, base, post + 2, base + 8) for post in posts), near)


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


def rooftops(pen: Pen, window: Window, base: float, hue: Hue, chance: random.Random) -> None:
    """Towers with their lights on, seen from a roof with a railing."""
    for height, wall in (
        (46, hue.sky.toward(hue.glow, 0.42)),
        (26, hue.sky.toward(hue.glow, 0.12)),
    ):
        x, walls, lights = window.left - chance.uniform(0, 8), [], []
        while x < window.right:
            width, top = chance.choice((10, 13, 16)), base + height * chance.uniform(0.45, 1.15)
            walls += [box(x, base, x + width, top), box(x + 3, top - 1, x + width - 3, top + 3)]
            if chance.random() < 0.35:
                walls.append(box(x + width / 2 - 0.35, top, x + width / 2 + 0.35, top + 13))
            floors = range(int(base) + 9, int(top) - 3, 4)
            panes = ((x + at, y) for y in floors for at in range(2, width - 2, 3))
            lights += [box(a, b, a + 1.3, b + 1.8) for a, b in panes if chance.random() < 0.3]
            x += width + chance.uniform(0, 3)
        pen.fill("".join(walls), wall)
        pen.fill("".join(lights) or box(0, 0, 0, 0), hue.glow)
    posts = range(int(window.left) + 4, int(window.right), 16)
    rails = [box(window.left, base + y, window.right, base + y + 0.8) for y in (5, 8.5)]
    rails += [
        box(window.left, base, window.right, base + 2),
        *(box(x, base, x + 1, base + 9) for x in posts),
    ]
    pen.fill("".join(rails), hue.sky.toward(hue.deep, 0.35))


def tourney(pen: Pen, window: Window, base: float, hue: Hue, chance: random.Random) -> None:
    """A castle on the hills, behind the tents of a tournament."""
    far, near = hue.sky.toward(hue.glow, 0.38), hue.sky.toward(hue.deep, 0.18)
    ridge = [
        complex(x, base + chance.uniform(9, 19))
        for x in range(int(window.left) - 20, int(window.right) + 40, 30)
    ]
    pen.fill(blob(ridge[0].real + base * 1j, *ridge, ridge[-1].real + base * 1j), far)
    for castle in (window.right - chance.uniform(22, 30), window.left + chance.uniform(44, 52)):
        with pen.placed(complex(castle, base + 6), 0, 1 if castle > window.right - 40 else 0.6):
            pen.fill(
                box(-17, 0, 17, 19) + "".join(box(x, 18, x + 2, 21) for x in range(-15, 15, 4)), far
            )
            for x, height in ((-17, 27), (-2, 38), (15, 29)):
                roof = polygon(x - 5 + height * 1j, x + (height + 12) * 1j, x + 5 + height * 1j)
                flag = polygon(
                    x + (height + 11) * 1j,
                    x + (height + 17) * 1j,
                    x + 7 + (height + 15) * 1j,
                    x + 0.6 + (height + 13.5) * 1j,
                )
                for part in (box(x - 3.6, 0, x + 3.6, height + 0.2), roof, flag):
                    pen.fill(part, far)
                pen.fill(box(x - 0.6, height - 8, x + 0.6, height - 4), hue.glow)
    for x in range(int(window.left) + chance.randrange(12), int(window.right) + 10, 27):
        with pen.placed(complex(x, base)):
            pen.fill(
                polygon(
                    -9, -7.5 + 7j, -0.3 + 14j, 19j, 4.5 + 17.5j, 0.4 + 16j, 0.4 + 14j, 7.5 + 7j, 9
                ),
                near,
            )
            pen.fill(polygon(-2.2, 6.5j, 2.2) + polygon(-5 + 7.5j, 13j, -2.4 + 7.5j), far)
