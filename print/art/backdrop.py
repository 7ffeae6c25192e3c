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
