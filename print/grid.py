"""Where the cards go on a sheet. Places are measured from the middle of the page.

The PDF's pages are always upright, and a turned grid is drawn sideways on them: printer drivers
disagree on which way up to put the back of a landscape page.
"""

from dataclasses import dataclass
from typing import NamedTuple

from swordmaster.printing.face import HEIGHT, WIDTH
from swordmaster.printing.layout import MM, Layout

UNPRINTABLE = 5 * MM + 0.1
"""Printers clip what is nearer to the paper's edge."""
RULER_MARGIN = UNPRINTABLE + 13
_MARK_MARGIN = UNPRINTABLE + 3
_FOLD_GAP = 3 * MM  # on each side, so that the crease is cut away


class Place(NamedTuple):
    centre: complex
    up: complex
    """The unit step toward the card's head."""

    def mirrored(self, left_to_right: bool) -> "Place":
        """The same spot, seen from the other side of the paper."""
        sign = -1 if left_to_right else 1
        return Place(sign * self.centre.conjugate(), sign * self.up.conjugate())


@dataclass(frozen=True)
class Grid:
    """Columns and rows are as seen with the cards upright."""

    layout: Layout
    turned: bool
    columns: tuple[float, ...]
    rows: tuple[float, ...]
    """The middle of each row of fronts, from the top."""

    @property
    def per_sheet(self) -> int:
        return len(self.columns) * len(self.rows)

    def front(self, slot: int) -> Place:
        row, column = divmod(slot, len(self.columns))
        turn = 1j if self.turned else 1
        return Place(complex(self.columns[column], self.rows[row]) * turn, 1j * turn)

    def back(self, slot: int) -> Place:
        if self.layout.backs == "fold":
            return self.front(slot).mirrored(self.turned)
        centre, up = self.front(slot).mirrored(self.layout.flip == "long")
        return Place(centre + complex(*self.layout.offset) * MM, up)


def best_grid(layout: Layout) -> Grid:
    """As many cards as leave room for cut marks all round, and for rulers on two sides."""
    bleed, gutter = layout.bleed * MM, layout.gutter * MM
    wide, tall = WIDTH + 2 * bleed, HEIGHT + 2 * bleed
    grids = []
    for turned in (False, True):
        width, height = layout.page_size[:: -1 if turned else 1]
        for side, foot in ((RULER_MARGIN, _MARK_MARGIN), (_MARK_MARGIN, RULER_MARGIN)):
            columns = _middles(width - 2 * side, wide, gutter)
            if layout.backs != "fold":
                rows = _middles(height - 2 * foot, tall, gutter)[::-1]
            else:  # half a sheet holds one row at most
                rows = (_FOLD_GAP + tall / 2,) if _FOLD_GAP + tall <= height / 2 - foot else ()
            grids.append(Grid(layout, turned, columns, rows))
    return max(grids, key=lambda grid: grid.per_sheet)


def _middles(room: float, size: float, gap: float) -> tuple[float, ...]:
    count = int((room + gap) // (size + gap))
    return tuple((place - (count - 1) / 2) * (size + gap) for place in range(count))
