"""One duplex sheet that shows how far a printer shifts its second side."""

from swordmaster.printing.grid import draw_ruler
from swordmaster.printing.layout import INCH, MAX_OFFSET, MM, Layout
from swordmaster.printing.lettering import CENTRE, Font, Style, write
from swordmaster.printing.palette import CRIMSON, INK, SLATE, WHITE
from swordmaster.printing.pdf import Printed, finished, new_canvas
from swordmaster.printing.pen import Pen, circle, line

_SCALE_AT = 70


def calibration_pdf(layout: Layout) -> Printed:
    """The scales ignore the layout's offset, so a reading is always the whole offset to type."""
    pen = Pen(new_canvas(layout, "calibration", duplex=True))
    for draw in (_front, _back):
        with pen.placed(complex(*layout.page_size) / 2):
            draw(pen, layout)
        pen.canvas.showPage()
    return finished(pen.canvas)


def _front(pen: Pen, layout: Layout) -> None:
    _tell(
        pen,
        "Line up your backs",
        f"Print both pages on one sheet of thin paper, at 100%, flipped on the {layout.flip} edge.",
        "Check the rulers below, then turn the sheet over.",
    )
    pen.stroke(line(-130, 130) + line(-130j, 130j), INK, 0.8)
    draw_ruler(pen, -220j, 6, "in", INCH, 8)
    draw_ruler(pen, -260j, 15, "cm", 10 * MM, 10)


def _back(pen: Pen, layout: Layout) -> None:
    _tell(
        pen,
        "Read your offset",
        "Hold this side toward you, these words upright, against a light.",
        "The upright line of the cross shows through on the RIGHT scale, the level one on UP.",
        "Read both, in millimetres, and print with the offset RIGHT,UP",
        "For example, 1.5 on RIGHT and -2 on UP is the offset 1.5,-2",
        "The ring marks the offset in use, {:g},{:g}. If the cross is in it, you are done.".format(
            *layout.offset
        ),
    )
    for name, along, out in (("RIGHT", 1, 1j), ("UP", 1j, 1)):
        for mm in range(-MAX_OFFSET, MAX_OFFSET + 1):
            foot = mm * MM * along + _SCALE_AT * out
            pen.stroke(line(foot, foot + (8 if mm % 5 else 14) * out), INK, 0.35)
            if mm % 5 == 0:
                write(pen, str(mm), foot + 22 * out, Style(Font.BODY, 7), CENTRE)
        write(pen, name, (_SCALE_AT + 42) * out, Style(Font.BOLD, 10), CENTRE)
    pen.shape(circle(complex(*layout.offset) * MM, 2.5), WHITE, CRIMSON.deep)


def _tell(pen: Pen, title: str, *lines: str) -> None:
    write(pen, title, 310j, Style(Font.TITLE, 24), CENTRE)
    for number, text in enumerate(lines):
        write(pen, text, (275 - 18 * number) * 1j, Style(Font.BODY, 11, SLATE), CENTRE)
