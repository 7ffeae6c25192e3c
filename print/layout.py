"""The choices of paper, backs and spacing. Light to import: no PDF library is loaded."""

from dataclasses import dataclass

from swordmaster.files.errors import InputError, quoted, suggest

INCH = 72
MM = INCH / 25.4
PAPERS = {"letter": (8.5 * INCH, 11.0 * INCH), "a4": (210 * MM, 297 * MM)}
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

    def __post_init__(self) -> None:
        for what, known in (("paper", tuple(PAPERS)), ("backs", BACKS), ("flip", FLIPS)):
            if (given := getattr(self, what)) not in known:
                raise InputError(f"unknown {what} {quoted(given)}; {suggest(str(given), known)}")
        if not isinstance(self.offset, tuple | list) or len(self.offset) != 2:
            raise InputError(f"offset is {quoted(self.offset)}; give two lengths, right and up")
        for shift in self.offset:
            check_length("offset", shift, -MAX_OFFSET, MAX_OFFSET)
        check_length("bleed", self.bleed, 0, MAX_BLEED)
        check_length("gutter", self.gutter, 0, MAX_GUTTER)

    @property
    def page_size(self) -> tuple[float, float]:
        return PAPERS[self.paper]


def check_length(what: str, given: object, least: float, most: float) -> None:
    if not isinstance(given, int | float) or not least <= given <= most:
        raise InputError(f"{what} is {quoted(given)}; give {least:g} to {most:g} mm")
