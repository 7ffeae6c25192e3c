"""The choices of paper, backs and spacing. Light to import: no PDF library is loaded."""

from dataclasses import dataclass

from swordmaster.files.errors import InputError, quoted, suggest
from swordmaster.files.messages import option

INCH = 72
MM = INCH / 25.4
PAPERS = {
    "letter": (8.5 * INCH, 11.0 * INCH),
    "a4": (210 * MM, 297 * MM),
    "a3": (297 * MM, 420 * MM),
    "tabloid": (11.0 * INCH, 17.0 * INCH),
}
LOOK_NAMES = ("musketeer", "immortal", "knight")
SIDES = ("both", "fronts", "backs")
BACKS = ("none", "duplex", "fold")
FLIPS = ("long", "short")
# In millimetres. A card's ground runs 4.2 mm past its trim.
MAX_BLEED, MAX_GUTTER, MAX_OFFSET = 4, 10, 10


@dataclass(frozen=True)
class Layout:
    paper: str = "letter"
    backs: str = "none"
    ink_saver: bool = False
    flip: str = "long"
    """The edge that a duplex printer turns the sheet over."""
    offset: tuple[float, float] = (0, 0)
    """Millimetres by which duplex backs move right and up, on their own page."""
    bleed: float = 0
    """Millimetres of drawing past each cut."""
    gutter: float = 0
    """Millimetres of bare paper between cards, or between their bleeds."""
    cut_lines: bool = False
    """Lines right across the sheet, and not only ticks in its margins."""
    sides: str = "both"
    """One side alone is for turning the paper over by hand."""

    def __post_init__(self) -> None:
        for what, known in (
            ("paper", tuple(PAPERS)),
            ("backs", BACKS),
            ("flip", FLIPS),
            ("sides", SIDES),
        ):
            if (given := getattr(self, what)) not in known:
                raise InputError(f"unknown {what} {quoted(given)}; {suggest(str(given), known)}")
        if self.sides != "both" and self.backs == "fold":
            raise InputError("a sheet to fold has both sides on it; leave out " + option("sides"))
        if not isinstance(self.offset, tuple | list) or len(self.offset) != 2:
            raise InputError(f"offset is {quoted(self.offset)}; give two lengths, right and up")
        for shift in self.offset:
            check_length("offset", shift, -MAX_OFFSET, MAX_OFFSET)
        check_length("bleed", self.bleed, 0, MAX_BLEED)
        check_length("gutter", self.gutter, 0, MAX_GUTTER)

    @property
    def has_back_pages(self) -> bool:
        return self.sides == "backs" or (self.backs, self.sides) == ("duplex", "both")

    @property
    def page_size(self) -> tuple[float, float]:
        return PAPERS[self.paper]


def check_length(what: str, given: object, least: float, most: float) -> None:
    if not isinstance(given, int | float) or not least <= given <= most:
        raise InputError(f"{what} is {quoted(given)}; give {least:g} to {most:g} mm")
