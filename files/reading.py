"""A file's bytes and text, whatever it was saved with."""

import codecs
import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import resources
from pathlib import Path
from typing import TYPE_CHECKING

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
_PICTURE = "a picture; type the ratings in a text file"
_NOT_TEXT = {
    b"\xd0\xcf\x11\xe0": "an old or locked Office file; save it as .docx, .xlsx, CSV or plain text",
    b"{\\rtf": "rich text; save it as plain text (.txt)",
    **dict.fromkeys((b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"II*\0"), _PICTURE),
}
_HIGH_WORD = re.compile(rb"[\xc0-\xff]{4}")
_POLISH_LETTER = re.compile(rb"[A-Za-z][\xb3\xb9][A-Za-z]|SI\xa3A")  # "Siła", not "Si³a"
_CYRILLIC = ["cp1251", "koi8_r", "cp866"]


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
    for start, fix in _NOT_TEXT.items():
        if content.startswith(start):
            raise InputError(f"{source}: is not text but {fix}")
    for encoding in _encodings(content):
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise InputError(f"{source}: is not text in a known encoding; save it as UTF-8 text")


def _encodings(content: bytes) -> Iterator[str]:
    """The encodings to try, likeliest first."""
    if marked := [name for mark, name in _BYTE_ORDER_MARKS if content.startswith(mark)]:
        yield marked[0]
    elif b"\0" in content:  # in UTF-16, every space and digit has a zero on the same side
        even, odd = content[::2].count(0), content[1::2].count(0)
        if max(even, odd) > 10 * min(even, odd) + len(content) // 20:
            yield "utf-16-be" if even > odd else "utf-16-le"
    else:
        yield "utf-8"
        yield from _cyrillic(content)
        if _POLISH_LETTER.search(content):
            yield "cp1250"
        yield "cp1252"


def _cyrillic(content: bytes) -> Iterator[str]:
    """Western text has no whole words of accented letters, so only those prompt a guess."""
    if len(_HIGH_WORD.findall(content)) < 2 and len(re.findall(rb"[\xa0-\xaf]{2}", content)) < 4:
        return
    from charset_normalizer import from_bytes

    words = b" ".join(re.findall(rb"[\x80-\xff]{2,}", content[:100_000]))
    guess = from_bytes(words, cp_isolation=_CYRILLIC).best()
    if guess and guess.chaos < 0.1:
        yield guess.encoding


def read_text(path: PathLike, limit: int = MAX_FILE_BYTES) -> str:
    return decode(read_bytes(path, limit), str(path))


def shipped_text(name: str) -> str:
    """A file of the project's own `data/` folder."""
    return resources.files("swordmaster.data").joinpath(name).read_text(encoding="utf-8")


if TYPE_CHECKING:
    from zipfile import ZipFile

MAX_UNPACKED_BYTES = 100_000_000


@contextmanager
def opened(content: bytes, source: str, kind: str) -> Iterator["ZipFile"]:
    """The archive. Whatever goes wrong while it is read means that this `kind` is damaged."""
    import zipfile

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(
                    f"{source}: unpacks to over the limit of {MAX_UNPACKED_BYTES // 1_000_000} MB; "
                    "save the characters alone, as CSV or plain text"
                )
            yield archive
    except InputError:
        raise
    except Exception:  # a damaged archive can raise nearly anything
        raise InputError(
            f"{source}: is a damaged {kind}; save it again, or as CSV or plain text"
        ) from None
