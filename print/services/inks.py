"""Drawing in a press's four inks, with no more of them on one spot than the shop allows."""

import re
from functools import lru_cache
from typing import Any

import numpy as np
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from swordmaster.printing.palette import INK

MOST_INK = 2.38
"""Cyan, magenta, yellow and black together: 240%, less room for rounding."""

_RGB = re.compile(r"(\d\.\d+) (\d\.\d+) (\d\.\d+) (rg|RG) ")


def inks_for(rgb: Any) -> Any:
    """CMYK for colours along the last axis, all from 0 to 1. Black replaces most of the grey."""
    wanted = 1 - np.asarray(rgb, np.float32)
    grey = wanted.min(axis=-1, keepdims=True)
    black = grey * (0.55 + 0.45 * grey)
    colours = (wanted - black) / np.maximum(1 - black, 0.15)
    colours *= np.minimum(
        1, (MOST_INK - black) / np.maximum(colours.sum(axis=-1, keepdims=True), 1e-6)
    )
    return np.concatenate([colours, black], axis=-1).clip(0, 1)


@lru_cache(maxsize=1024)
def _in_ink(*rgb: str | float) -> str:
    return " ".join(f"{ink:.3f}" for ink in inks_for([float(part) for part in rgb]))


class InkCanvas(Canvas):
    """Takes the same RGB drawing as any canvas."""

    def addLiteral(self, s: Any, escaped: Any = 1) -> None:
        def converted(found: re.Match[str]) -> str:
            return f"{_in_ink(*found.groups()[:3])} {'k' if found[4] == 'rg' else 'K'} "

        super().addLiteral(_RGB.sub(converted, s), escaped)

    def setFillColorRGB(self, r: float, g: float, b: float, alpha: float | None = None) -> None:
        """Only text is coloured this way. Dark text is black ink alone, so that it stays sharp."""
        super().addLiteral("0 0 0 1 k" if (r, g, b) == INK else f"{_in_ink(r, g, b)} k")

    def drawImage(self, image: Any, *place: Any, **options: Any) -> Any:
        size = image.getSize()
        rgb = np.frombuffer(image.getRGBData(), np.uint8).reshape(size[1], size[0], 3) / 255
        inked = Image.frombytes("CMYK", size, (inks_for(rgb) * 255).astype(np.uint8).tobytes())
        return super().drawImage(ImageReader(inked), *place, **options)
