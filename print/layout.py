"""The choices of paper and backs, and where each card goes on the page."""

from dataclasses import dataclass

from swordmaster.files.errors import InputError, quoted, suggest
from swordmaster.printing.face import HEIGHT, WIDTH

INCH = 72
MM = INCH / 25.4
PAPERS = {"letter": (8.5 * INCH, 11.0 * INCH), "a4": (210 * MM, 297 * MM)}
BACKS = ("none", "duplex")
COLUMNS = ROWS = 3
PER_PAGE = COLUMNS * ROWS


@dataclass(frozen=True)
class Layout:
    paper: str = "letter"
    backs: str = "none"
    ink_saver: bool = False

    def __post_init__(self) -> None:
        for what, given, known in (("paper", self.paper, PAPERS), ("backs", self.backs, BACKS)):
            if given not in known:
                raise InputError(f"unknown {what} {quoted(given)}; {suggest(str(given), known)}")

    @property
    def page_size(self) -> tuple[float, float]:
        return PAPERS[self.paper]

    @property
    def margins(self) -> tuple[float, float]:
        """The space beside the cards, and the space above and below them."""
        width, height = self.page_size
        return (width - COLUMNS * WIDTH) / 2, (height - ROWS * HEIGHT) / 2

    def corner(self, slot: int, back: bool = False) -> complex:
        """The lower left corner of a page's nth card. Backs are mirrored for a long-edge flip."""
        row, column = divmod(slot, COLUMNS)
        if back:
            column = COLUMNS - 1 - column
        return complex(*self.margins) + complex(column * WIDTH, (ROWS - 1 - row) * HEIGHT)
