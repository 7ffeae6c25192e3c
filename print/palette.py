"""Colours. Each hue has its own lightness, so that they stay apart in grey."""

from typing import NamedTuple


class Colour(NamedTuple):
    red: float
    green: float
    blue: float

    def toward(self, other: "Colour", share: float) -> "Colour":
        """A solid blend: transparency prints unevenly."""
        return Colour(*(a + (b - a) * share for a, b in zip(self, other, strict=True)))


def _rgb(code: str) -> Colour:
    return Colour(*(byte / 255 for byte in bytes.fromhex(code)))


WHITE = _rgb("ffffff")
INK = _rgb("191722")
SLATE = _rgb("57535f")
PAPER = _rgb("fbf5e6")
GOLD = _rgb("d6ad5c")


class Hue(NamedTuple):
    """The colours of one kind of card."""

    banner: Colour
    on_banner: Colour
    """Lettering on the banner."""
    deep: Colour
    """Lettering and marks on paper."""
    sky: Colour
    glow: Colour


CRIMSON = Hue(_rgb("a81e2b"), WHITE, _rgb("a81e2b"), _rgb("e2694a"), _rgb("ffe2ab"))
STEEL = Hue(_rgb("3478b5"), WHITE, _rgb("1f5790"), _rgb("5f9bcf"), _rgb("e4f3f8"))
JADE = Hue(_rgb("dcf0dc"), INK, _rgb("1b6e52"), _rgb("63b094"), _rgb("f1f8d8"))
AMBER = Hue(_rgb("eeb02f"), INK, _rgb("97500a"), _rgb("e5a232"), _rgb("fff4c9"))
VIOLET = Hue(_rgb("35195a"), _rgb("ffdf8e"), _rgb("5a2a92"), _rgb("9470c0"), _rgb("fde1dc"))
