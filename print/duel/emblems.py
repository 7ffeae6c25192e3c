"""The sign that tells one event from another in a fan, where other cards have their grid."""

from swordmaster.cards.card import Card
from swordmaster.cards.shorthands import Effect
from swordmaster.printing.palette import WHITE, Colour
from swordmaster.printing.pen import Pen, blob, box, circle, heading, line, polygon, star


def _skull(pen: Pen, colour: Colour) -> None:
    pen.fill(circle(2.5j, 8.5) + box(-5, -10, 5, -2), colour)
    pen.fill(
        circle(-3.5 + 1j, 2.4) + circle(3.5 + 1j, 2.4) + polygon(-1.5j, 1.3 - 4.5j, -1.3 - 4.5j),
        WHITE,
    )
    pen.stroke(line(-1.7 - 7j, -1.7 - 10.5j) + line(1.7 - 7j, 1.7 - 10.5j), WHITE, 0.8)


def _two_swords(pen: Pen, colour: Colour) -> None:
    for turn in (45, 135):
        with pen.placed(0, turn):
            pen.fill(polygon(-6 + 1.7j, 9 + 1.7j, 13, 9 - 1.7j, -6 - 1.7j), colour)
            pen.stroke(line(-6 + 4j, -6 - 4j) + line(-6, -12), colour, 1.8)


def _shield(pen: Pen, colour: Colour) -> None:
    corners = (-8.5 + 7j, -8.5 + 7j, 10.5j, 10.5j, 8.5 + 7j, 8.5 + 7j)
    pen.fill(blob(*corners, 7 - 4j, -11.5j, -11.5j, -7 - 4j), colour)
    pen.stroke(line(-5.5 - 2j, 3.5j, 5.5 - 2j), WHITE, 2)


def _eye(pen: Pen, colour: Colour) -> None:
    pen.shape(blob(-12, -12, 6.5j, 12, 12, -6.5j), WHITE, colour, 1.7)
    pen.fill(circle(0, 4.6) + circle(1.4 + 1.4j, 1.2, clockwise=True), colour)


def _mask(pen: Pen, colour: Colour) -> None:
    for mirrored in (False, True):
        with pen.placed(0, mirrored=mirrored):
            edge = (-0.2 + 3j, -0.2 + 3j, 6 + 5j, 12 + 5.5j, 12 + 5.5j, 10.5 - 3j, 5 - 6j)
            pen.fill(blob(*edge, -0.2 - 2.5j, -0.2 - 2.5j), colour)
            pen.fill(blob(2.5 - 1j, 2.5 - 1j, 5 + 1.7j, 9 + 1j, 9 + 1j, 6.5 - 2.2j), WHITE)


def _bolt(pen: Pen, colour: Colour) -> None:
    pen.fill(polygon(4 + 12j, -7.5 - 2j, -1 - 2j, -4 - 12j, 7.5 + 2.5j, 1 + 2.5j), colour)


def _turning_arrow(pen: Pen, colour: Colour) -> None:
    bend = (2 - 1j + 5.5 * heading(degrees) for degrees in range(-90, 91, 20))
    pen.stroke(line(-6 - 6.5j, *bend, -3 + 4.5j), colour, 3.2)
    pen.fill(polygon(-10.5 + 4.5j, -2.5 + 10.5j, -2.5 - 1.5j), colour)


def _burst(pen: Pen, colour: Colour) -> None:
    pen.fill(star(0, 13, 5.2, 8), colour)
    pen.fill(circle(0, 2.4), WHITE)


_BY_EFFECT = {
    Effect.HIT_WINS: _skull,
    Effect.TWO_ATTACKS: _two_swords,
    Effect.ABSORB: _shield,
    Effect.REVEAL: _eye,
    Effect.HIDDEN: _mask,
    Effect.UNBLOCKABLE: _bolt,
    Effect.AFTER_BLOCK: _turning_arrow,
}


def draw_emblem(pen: Pen, card: Card, colour: Colour) -> None:
    """Around the origin, by the first of the listed effects that the card has."""
    signs = (sign for effect, sign in _BY_EFFECT.items() if effect in card.effects)
    next(signs, _burst)(pen, colour)
