"""What can be chosen about a printout, and which choices go together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path

from swordmaster.files.errors import InputError, quoted, suggest
from swordmaster.files.messages import option
from swordmaster.files.reading import PathLike
from swordmaster.printing.layout import Layout

FORMATS = ("pdf", "png", "mpc", "tgc", "drivethru", "tts")
EXTRAS = {
    "box": {"paper", "ink_saver", "font", "sleeved", "thickness", "colour", "look"},
    "tokens": {"paper", "ink_saver", "font"},
    "aid": {"paper", "ink_saver", "font"},
    "calibration": {"paper", "flip", "offset"},
}
"""What is printed beside cards, with the choices that apply to each."""
_ANY_CARDS = {"format", "ink_saver", "font", "colour", "portrait", "look", "picture", "only"}
_ON_PAPER = {"paper", "backs", "bleed", "gutter", "cut_lines", "sides"}
_DUPLEX = {"flip", "offset"}

PerFighter = PathLike | Sequence[PathLike] | Mapping[str, PathLike]
"""One value; several, in the fighters' order or as "NAME=VALUE"; or values by name."""


@dataclass(frozen=True)
class PrintOptions:
    """None is a choice not made, so that one made in vain can be refused."""

    format: str = "pdf"
    paper: str | None = None
    backs: str | None = None
    flip: str | None = None
    offset: tuple[float, float] | None = None
    bleed: float | None = None
    gutter: float | None = None
    ink_saver: bool = False
    font: PathLike | None = None
    colour: PerFighter = ()
    portrait: PerFighter = ()
    sleeved: bool = False
    thickness: float | None = None
    cut_lines: bool = False
    sides: str | None = None
    look: PerFighter = ()
    picture: Sequence[str] | Mapping[str, PathLike] = ()
    """Pictures for cards: by the card's name, or as "CARD=FILE"."""
    only: str | Sequence[str] = ()
    """The cards to print again: each a name, or "NAME=COPIES"."""

    @property
    def layout(self) -> Layout:
        made = {field.name: getattr(self, field.name) for field in fields(Layout)}
        return Layout(**{name: value for name, value in made.items() if value is not None})

    def makes_folder(self, output: Path | None = None) -> bool:
        """The shop takes a file for each deck, so any name but a PDF's is a folder."""
        if self.format == "drivethru":
            return bool(output and output.suffix.lower() != ".pdf")
        return self.format != "pdf"

    def check(self, extras: Sequence[str] = (), cards: bool = True) -> None:
        """Refuse a choice that applies to nothing that is to be printed."""
        for what, given, known in (
            ("format", self.format, FORMATS),
            *(("extra", extra, tuple(EXTRAS)) for extra in extras),
        ):
            if given not in known:
                raise InputError(f"unknown {what} {quoted(given)}; {suggest(str(given), known)}")
        duplex = self.layout.backs == "duplex" or self.layout.has_back_pages
        useful = {name for extra in extras for name in EXTRAS[extra]}
        if cards:
            useful |= _ANY_CARDS
        if cards and self.format == "pdf":
            useful |= _ON_PAPER | (_DUPLEX if duplex else set())
        if duplex and "calibration" in extras:
            useful.add("backs")
        for field in fields(self):
            if field.name not in useful and getattr(self, field.name) != field.default:
                what = option(field.name)
                if field.name in ("sleeved", "thickness"):
                    raise InputError(what + " is for the tuck box; add " + option("extra", "box"))
                if cards and self.format == "pdf":
                    raise InputError(
                        what + " is for two-sided printing; add " + option("backs", "duplex")
                    )
                product = option("format", self.format) if cards else option("extra", extras[0])
                raise InputError(what + " does not apply to " + product + "; leave it out")
