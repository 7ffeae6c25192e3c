"""Reminder tokens, for what outlasts a turn."""

from typing import NamedTuple

from swordmaster.cards.rules import RuleSet
from swordmaster.printing.frame import trim_colour
from swordmaster.printing.layout import INCH, Layout
from swordmaster.printing.lettering import CENTRE, Font, Style, wrap, write
from swordmaster.printing.palette import CRIMSON, INK, JADE, PAPER, SLATE, STEEL, VIOLET, Hue
from swordmaster.printing.pdf import Printed, finished, new_canvas
from swordmaster.printing.pen import Pen, blob, box, circle, line

_SIZE = 1.5 * INCH


class _Token(NamedTuple):
    title: str
    text: str
    hue: Hue
    sign: str
    barred: bool = True


_EYE = blob(-17, -17, 9j, 17, 17, -9j) + circle(0, 4)
_TOKENS = (
    _Token("No dodge", "As after a Lunge: play no dodge on your next turn.", JADE, circle(0, 10)),
    _Token("No block", "Disarmed: play no block on your next turn.", STEEL, box(-9, -9, 9, 9)),
    _Token("May hide", "Your next turn's first attack may be face down.", VIOLET, _EYE, False),
)


def tokens_pdf(rules: RuleSet, layout: Layout) -> Printed:
    """Two of each token, on one page. They butt, so that seven straight cuts free them."""
    pen = Pen(new_canvas(layout, f"tokens ({rules.name})"), layout.ink_saver)
    width, height = layout.page_size
    with pen.placed(complex(width / 2, height - 110 - _SIZE)):
        advice = (
            "Cut on the lines. Keep a token before you until the end of the turn that it names."
        )
        write(pen, "Reminder tokens", (_SIZE + 55) * 1j, Style(Font.TITLE, 20), CENTRE)
        write(pen, advice, (_SIZE + 32) * 1j, Style(Font.BODY, 9, SLATE), CENTRE)
        for column, token in enumerate(_TOKENS, start=-1):
            for row in (0.5, -0.5):
                with pen.placed(complex(column, row) * _SIZE):
                    _draw_token(pen, token)
        across, down = 1.5 * _SIZE + 12, (_SIZE + 12) * 1j
        cuts = [line(x * _SIZE - down, x * _SIZE + down) for x in (-1.5, -0.5, 0.5, 1.5)]
        cuts += [line(y * _SIZE - across, y * _SIZE + across) for y in (-1j, 0, 1j)]
        pen.stroke("".join(cuts), SLATE, 0.4)
    pen.canvas.showPage()
    return finished(pen.canvas)


def _draw_token(pen: Pen, token: _Token) -> None:
    half = _SIZE / 2
    pen.wash(box(-half, -half, half, half), INK)
    panel = box(6 - half, 6 - half, half - 6, half - 6, 6)
    pen.wash(panel, PAPER)
    pen.stroke(panel, trim_colour(pen), 1.2)
    with pen.placed(22j):
        pen.stroke(token.sign, token.hue.deep, 3)
        if token.barred:
            pen.stroke(circle(0, 19) + line(-13.4 + 13.4j, 13.4 - 13.4j), CRIMSON.deep, 2.4)
    write(pen, token.title, -10j, Style(Font.TITLE, 15, token.hue.deep), CENTRE)
    body = Style(Font.BODY, 7.5)
    for number, text in enumerate(wrap(token.text, body, _SIZE - 20)):
        write(pen, text, (-26 - 9 * number) * 1j, body, CENTRE)
