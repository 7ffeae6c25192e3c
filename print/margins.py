"""What is printed around the cards: cut marks, and rulers to check the scale by."""

from swordmaster.printing.face import HEIGHT, WIDTH
from swordmaster.printing.layout import COLUMNS, INCH, MM, ROWS, Layout
from swordmaster.printing.lettering import CENTRE, SMALLEST, Font, Style, write
from swordmaster.printing.palette import INK, SLATE
from swordmaster.printing.pen import Pen, line

_UNPRINTABLE = 5 * MM + 0.1  # printers clip what is nearer to the paper's edge
_CLEARANCE = 0.75
_LONGEST_MARK = 14
_NOTE = Style(Font.BODY, SMALLEST, SLATE)


def draw_margins(pen: Pen, layout: Layout, caption: str) -> None:
    side, foot = layout.margins
    width, height = layout.page_size
    _cut_marks(pen, layout)
    with pen.placed(complex(side - 2, height / 2), 90):
        _ruler(pen, "3 in", 3, INCH, 4)
        advice = "Print at 100% (actual size), then check a ruler."
        write(pen, advice, HEIGHT + 6j, _NOTE, CENTRE)
    with pen.placed(complex(width - side + 2, foot + ROWS * HEIGHT / 2), -90):
        _ruler(pen, "8 cm", 8, 10 * MM, 2)
        write(pen, caption, -HEIGHT + 6j, _NOTE, CENTRE)


def _cut_marks(pen: Pen, layout: Layout) -> None:
    side, foot = layout.margins
    across = [(side + column * WIDTH, foot, -1j) for column in range(COLUMNS + 1)]
    down = [(side, foot + row * HEIGHT, -1 + 0j) for row in range(ROWS + 1)]
    for starts, margin in ((across, foot), (down, side)):
        reach = min(margin - _UNPRINTABLE, _LONGEST_MARK)
        for x, y, outward in starts:
            near = complex(x, y)
            opposite = complex(*layout.page_size) - near
            for start, step in ((near, outward), (opposite, -outward)):
                pen.stroke(line(start + step * _CLEARANCE, start + step * reach), INK, 0.4)


def _ruler(pen: Pen, label: str, units: int, unit: float, parts: int) -> None:
    """Centred on the origin, and short enough to stand between two cut marks."""
    start = -units * unit / 2
    marks = line(start, -start)
    for tick in range(units * parts + 1):
        at = start + tick * unit / parts
        marks += line(at, at + (1.5j if tick % parts else 4j))
    pen.stroke(marks, INK, 0.4)
    write(pen, label, -start - 10 + 6.5j, _NOTE, CENTRE)
