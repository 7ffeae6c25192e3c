"""A file's bytes and text, whatever it was saved with."""

import codecs
import os
import sys
from importlib import resources
from pathlib import Path

from swordmaster.files.errors import InputError

MAX_FILE_BYTES = 20_000_000
STANDARD_INPUT = "standard input"

PathLike = str | os.PathLike[str]

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it starts with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: PathLike, limit: int = MAX_FILE_BYTES) -> bytes:
    """The file's content, or an error that says why there is none."""
    try:
        with Path(path).open("rb") as file:
            content = file.read(limit + 1)
    except FileNotFoundError:
        raise InputError(f"{path}: there is no such file; check the name and folder") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{path}: cannot be read ({cause}); name a file you can open") from None
    return _within(limit, content, path)


def read_standard_input(limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        content = sys.stdin.buffer.read(limit + 1)
    except (AttributeError, OSError, ValueError):
        raise InputError(f"{STANDARD_INPUT}: is closed; pipe a sheet in, or name a file") from None
    return _within(limit, content, STANDARD_INPUT)


def _within(limit: int, content: bytes, source: PathLike) -> bytes:
    if len(content) > limit:
        raise InputError(f"{source}: is over the limit of {limit // 1_000_000} MB; split it up")
    return content


def decode(content: bytes, source: str) -> str:
    """The text in `content`, with plain newlines."""
    marked = (name for mark, name in _BYTE_ORDER_MARKS if content.startswith(mark))
    for encoding in next(([name] for name in marked), ["utf-8", "cp1252"]):
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise InputError(f"{source}: is not text in a known encoding; save it as UTF-8 text")


def read_text(path: PathLike, limit: int = MAX_FILE_BYTES) -> str:
    return decode(read_bytes(path, limit), str(path))


def shipped_text(name: str) -> str:
    """A file of the project's own `data/` folder."""
    return resources.files("swordmaster.data").joinpath(name).read_text(encoding="utf-8")
