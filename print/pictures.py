"""Users' own pictures, made ready for a card once however often they are drawn."""

import os
import warnings
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps
from reportlab.lib.utils import ImageReader

from swordmaster.files.errors import InputError
from swordmaster.files.reading import PathLike
from swordmaster.printing.frame import Window
from swordmaster.printing.palette import PAPER
from swordmaster.printing.pen import Pen, box

MAX_PIXELS = 64_000_000
LOWEST_DPI = 150
_DPI = 300
_LARGEST = 190 * _DPI // 72
"""The shorter side, in pixels, that fills any window on a card."""
_LONGEST = 2
"""No window is longer than this for its width, so the rest of a panorama is cut off."""
_CENTRE = (0.5, 0.35)
"""A tall picture loses more of its foot than of its head."""


@dataclass(frozen=True)
class Picture:
    path: str
    size: tuple[int, int]
    jpeg: bytes = field(repr=False)
    digest: str = ""
    """Of `jpeg`, so that two pictures that were at one path do not print alike."""

    def _scale(self, window: Window) -> float:
        """The points to a pixel at which it covers the window."""
        left, bottom, right, top = window
        return max((right - left) / self.size[0], (top - bottom) / self.size[1])

    def warnings(self, window: Window) -> tuple[str, ...]:
        dpi = 72 / self._scale(window)
        if dpi >= LOWEST_DPI:
            return ()
        left, bottom, right, top = (side * _DPI / 72 for side in window)
        return (
            f"{self.path}: has a low resolution ({dpi:.0f} dpi on the card) and will look "
            f"blurred; use a picture of {right - left:.0f} × {top - bottom:.0f} pixels or more",
        )

    def draw(self, pen: Pen, window: Window) -> None:
        """Cover the window, cropped and never stretched."""
        width, height = (side * self._scale(window) for side in self.size)
        left = window.left - (width - window.right + window.left) * _CENTRE[0]
        top = window.top + (height - window.top + window.bottom) * _CENTRE[1]
        with pen.within(box(*window)):
            pen.canvas.drawImage(ImageReader(BytesIO(self.jpeg)), left, top - height, width, height)


def read_picture(path: PathLike) -> Picture:
    """A PNG or JPEG, upright, on paper where it is transparent, and no finer than print needs."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        raise InputError(f"{path}: there is no such picture; check the path")
    return _read(str(path), Path(path).stat().st_mtime_ns)


@lru_cache(maxsize=64)
def _read(path: str, _changed: int) -> Picture:
    return picture_from(path, path)


def picture_from(source: str | BytesIO, path: str) -> Picture:
    """`path` names it in messages."""
    too_large = InputError(
        f"{path}: is over the limit of {MAX_PIXELS // 10**6} million pixels; save a smaller copy"
    )
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(source, "r", ("PNG", "JPEG")) as file,
        ):
            ready = _prepared(file) if file.width * file.height <= MAX_PIXELS else None
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise InputError(
            f"{path}: cannot be read as a PNG or JPEG picture; save it again as one of those"
        ) from None
    if ready is None:
        raise too_large
    jpeg = BytesIO()
    ready.save(jpeg, "JPEG", quality=90, subsampling=0)
    return Picture(path, ready.size, jpeg.getvalue(), sha256(jpeg.getvalue()).hexdigest())


def _prepared(image: Image.Image) -> Image.Image:
    image.draft(None, (_LARGEST, _LARGEST))  # a JPEG need not be unpacked at full size
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):  # Pillow would clip 16-bit grey to white
        image = image.point(lambda level: level / 257).convert("L")
    mode = "RGBA" if image.has_transparency_data else "RGB"
    image = image if image.mode == mode else image.convert(mode)
    short = min(*image.size, _LARGEST)
    width, height = (round(short * min(side / min(image.size), _LONGEST)) for side in image.size)
    image = ImageOps.fit(image, (width, height), Image.Resampling.LANCZOS, centering=_CENTRE)
    paper = Image.new("RGB", image.size, tuple(round(255 * part) for part in PAPER))
    paper.paste(image, mask=image if mode == "RGBA" else None)
    return paper
