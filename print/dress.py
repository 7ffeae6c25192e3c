"""What makes a fighter's cards their own: a colour and a portrait."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from PIL import ImageColor

from swordmaster.files.errors import InputError, quoted, suggest
from swordmaster.files.reading import PathLike
from swordmaster.printing.palette import Colour
from swordmaster.printing.pictures import Picture, read_picture

# The web's primaries are too harsh for a whole frame, and outside what ink can print.
_PLAIN = {
    "red": "#a3202a",
    "orange": "#e07a1f",
    "yellow": "#f0cb3c",
    "green": "#22693f",
    "blue": "#1f4e9c",
    "purple": "#5f2c87",
}


@dataclass(frozen=True)
class Dress:
    colour: Colour | None = None
    portrait: Picture | None = None


PLAIN = Dress()


def read_dress(colour_text: str | None = None, portrait_path: PathLike | None = None) -> Dress:
    return Dress(
        None if colour_text is None else read_colour(colour_text),
        None if portrait_path is None else read_picture(portrait_path),
    )


def read_colour(text: str) -> Colour:
    """A CSS colour name, or three or six hex digits with or without "#"."""
    word = re.sub(r"[\s_-]", "", text).lower()
    if re.fullmatch(r"#?([0-9a-f]{3}){1,2}", word):
        word = "#" + word.removeprefix("#")
    elif word not in ImageColor.colormap:
        fix = suggest(word, ImageColor.colormap, "use a name such as teal, or hex such as 1f4e9c")
        raise InputError(f"unknown colour {quoted(text)}; {fix}")
    return Colour(*(part / 255 for part in ImageColor.getrgb(_PLAIN.get(word, word))))


def one_each(dresses: Sequence[Dress], fighters: int) -> list[Dress]:
    """The dresses in order, and a plain one for each fighter who is left."""
    if len(dresses) > fighters:
        raise InputError(
            f"there are more colours or portraits ({len(dresses)}) than fighters ({fighters}); "
            "give at most one each"
        )
    return [*dresses, *[PLAIN] * (fighters - len(dresses))]
