"""The frame that every card shares: ground, title, banner, picture window, text and footer."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from swordmaster.files.errors import InputError, quoted
from swordmaster.printing.face import HEIGHT, WIDTH
from swordmaster.printing.layout import MM
from swordmaster.printing.lettering import (
    CENTRE,
    RIGHT,
    SMALLEST,
    Font,
    Paragraph,
    Passage,
    Style,
    fit,
    write,
    write_within,
)
from swordmaster.printing.palette import GOLD, INK, PAPER, SLATE, WHITE, Colour, Hue, readable_on
from swordmaster.printing.pen import Path, Pen, box, circle, heading, line, polygon, star

OVERRUN = 12
"""How far the ground runs past the trim."""
EDGE = 7
STRIP = 15 * MM
"""What shows of a card in a fan."""
BANNER_MIDDLE = (EDGE + STRIP) / 2
EMBLEM = complex(BANNER_MIDDLE, 227)
"""The middle of the grid or roundel at the banner's head."""
TEXT_LEFT = 14
TEXT_WIDTH = WIDTH - 2 * TEXT_LEFT
PANEL_FOOT = 21
TITLE_FOOT = 219
NOT_IN_DECK = "Not part of the deck"
_TEXT_PADDING = 5
_USUAL_TEXT, _TALLER_TEXT, _TALLEST_TEXT = 54, 74, 104


class Window(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float


class Tail(Enum):
    """How a banner ends: its outline from left to right, on a banner two units wide."""

    POINT = (-1 + 1j, -0.1j, 1 + 1j)
    ROUND = tuple(1j + heading(degrees) for degrees in range(180, 361, 10))
    SWALLOW = (-1 + 0j, 0.7j, 1 + 0j)
    SAW = (-1 + 0.4j, -0.67 + 0j, -0.33 + 0.4j, 0j, 0.33 + 0.4j, 0.67 + 0j, 1 + 0.4j)
    FLAT = (-1 + 0.3j, -0.7 + 0j, 0.7 + 0j, 1 + 0.3j)
    SLANT = (-1 - 0.1j, -0.1 + 0.55j, -0.1 + 0.15j, 1 + 0.95j)


def draw_ground(pen: Pen, colour: Colour = INK) -> None:
    pen.wash(box(-OVERRUN, -OVERRUN, WIDTH + OVERRUN, HEIGHT + OVERRUN), colour)


def draw_dyed_ground(pen: Pen, colour: Colour | None) -> None:
    """The fighter's colour, which the ink saver keeps as a line around the card."""
    draw_ground(pen, colour or INK)
    if colour and pen.ink_saver:
        pen.stroke(box(4, 4, WIDTH - 4, HEIGHT - 4, 3), colour, 3)


def _under_text(pen: Pen, colour: Colour | None) -> Colour:
    return WHITE if pen.ink_saver else colour or INK


def trim_colour(pen: Pen) -> Colour:
    return SLATE if pen.ink_saver else GOLD


def draw_window_edge(pen: Pen, window: Window) -> None:
    pen.stroke(box(*window), trim_colour(pen), 0.8)


def too_long(name: str, what: str) -> InputError:
    return InputError(
        f"card {quoted(name)}: its {what} does not fit, even at {SMALLEST:g} pt; shorten it"
    )


def draw_title(pen: Pen, name: str, ground: Colour | None = None) -> None:
    left, height = STRIP + 6, HEIGHT - EDGE - TITLE_FOOT
    style = Style(Font.TITLE, 13, readable_on(_under_text(pen, ground)))
    title = fit([Paragraph(name)], style, WIDTH - EDGE - 2 - left, height - 1)
    if title is None:
        raise too_long(name, "name")
    title.draw(pen, complex(left, TITLE_FOOT + (height + title.height) / 2 + 0.5))


def fit_text(name: str, paragraphs: Sequence[Paragraph]) -> Passage:
    """The rules text. If it is too long for the usual panel, it takes room from the picture."""
    run_on = [Paragraph(" ".join(f"{lead} {text}".strip() for text, lead in paragraphs))]
    for text, size, height in (
        (paragraphs, 9, _USUAL_TEXT),
        (paragraphs, SMALLEST, _TALLER_TEXT),
        (run_on, SMALLEST, _TALLEST_TEXT),
    ):
        if passage := fit(text, Style(Font.BODY, size), TEXT_WIDTH, height):
            return passage
    raise too_long(name, "text")


def window_above(text: Passage) -> Window:
    bottom = PANEL_FOOT + max(text.height, _USUAL_TEXT) + 2 * _TEXT_PADDING + 3
    return Window(EDGE, bottom, WIDTH - EDGE, TITLE_FOOT)


def draw_text(pen: Pen, text: Passage, hue: Hue) -> None:
    top = window_above(text).bottom - 3
    panel = box(EDGE, PANEL_FOOT, WIDTH - EDGE, top, notch=4)
    pen.wash(panel, PAPER)
    pen.stroke(panel, trim_colour(pen), 0.8)
    if not pen.ink_saver:
        pen.stroke(box(EDGE + 2, PANEL_FOOT + 2, WIDTH - EDGE - 2, top - 2, 3.2), GOLD, 0.35)
    text.draw(pen, complex(TEXT_LEFT, (PANEL_FOOT + top + text.height) / 2), hue.deep)
    pen.shape(star(complex(WIDTH / 2, top + 1.5), 4.2, 1.7, 4), trim_colour(pen), INK, 0.4)


def draw_banner(pen: Pen, hue: Hue, tail: Tail, foot: float) -> Colour:
    """Hang the banner in the strip, down to `foot`. Gives the colour for what goes on it."""
    outline = _banner(tail, foot, (STRIP - EDGE) / 2 - 0.5)
    if pen.ink_saver:
        pen.shape(outline, WHITE, hue.deep, 1)
        return hue.deep
    pen.stroke(outline, INK, 3.5)
    pen.shape(outline, hue.banner, GOLD, 0.9)
    return hue.on_banner


def letter_banner(
    pen: Pen, kind: str, name: str, badge: str, foot: float, colour: Colour, hue: Hue
) -> None:
    """Under the emblem: the kind of card, its name on end, and a number in a badge if any."""
    at = EMBLEM - 22j
    for word in kind.split():
        write(pen, word, at, Style(Font.BOLD, SMALLEST, colour), CENTRE)
        at -= 7.5j
    pen.stroke(line(at - 9 + 1j, at + 9 + 1j), colour, 0.5)
    end = foot + 14
    if badge:
        middle = complex(BANNER_MIDDLE, foot + 23)
        pen.shape(circle(middle, 8.5), WHITE, colour, 0.8)
        write_within(pen, badge, middle, Style(Font.BOLD, 12, hue.deep), 15, CENTRE)
        end = middle.imag + 11
    with pen.placed(at - 3j, 90):
        write_within(pen, name, 0, Style(Font.TITLE, 11, colour), at.imag - 3 - end, RIGHT)


def _banner(tail: Tail, foot: float, half: float) -> Path:
    top = complex(BANNER_MIDDLE, HEIGHT - EDGE)
    end = (complex(BANNER_MIDDLE, foot) + half * point for point in tail.value)
    return polygon(top + half, top - half, *end)


def draw_footer(pen: Pen, owner: str, note: str, ground: Colour | None = None) -> None:
    """The owner's name, so that mixed decks can be sorted, and a note at the right."""
    under = _under_text(pen, ground)
    quiet = Style(Font.BODY, SMALLEST, readable_on(under, GOLD, SLATE))
    room = WIDTH - 20 - quiet.width(note) - 6
    write_within(pen, owner, 10 + 14j, Style(Font.BOLD, 7.5, readable_on(under)), room)
    write(pen, note, WIDTH - 10 + 14j, quiet, RIGHT)


def draw_reference_frame(
    pen: Pen, title: str, owner: str, note: str = NOT_IN_DECK, colour: Colour = INK
) -> None:
    """A pale frame with no banner, so that nobody shuffles the card in."""
    draw_ground(pen, PAPER)
    rule = HEIGHT - 28
    pen.stroke(box(EDGE - 2, EDGE - 2, WIDTH - EDGE + 2, HEIGHT - EDGE + 2, 5), INK, 0.9)
    head = box(EDGE, rule, WIDTH - EDGE, HEIGHT - EDGE, 4)
    if pen.ink_saver:
        pen.stroke(head, colour, 1.5)
    else:
        pen.shape(head, colour, GOLD, 0.9)
    style = Style(Font.TITLE, 13, readable_on(_under_text(pen, colour)))
    write_within(pen, title, complex(WIDTH / 2, rule + 10.5), style, WIDTH - 24, CENTRE)
    pen.stroke(line(complex(11, PANEL_FOOT), complex(WIDTH - 11, PANEL_FOOT)), GOLD, 0.9)
    pen.fill(star(complex(WIDTH / 2, PANEL_FOOT), 3, 1.2, 4), GOLD)
    draw_footer(pen, owner, note, PAPER)
