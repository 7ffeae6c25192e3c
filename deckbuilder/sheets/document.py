"""A user's file, decoded and parsed only as far as a reader asks."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from swordmaster.files.documents import parse_table, unwrapped
from swordmaster.files.errors import InputError
from swordmaster.files.reading import (
    STANDARD_INPUT,
    PathLike,
    decode,
    read_bytes,
    read_standard_input,
)
from swordmaster.files.trees import is_json_lines

_TOML_LINE = re.compile(r"""[\w."'-]+\s*=(?:[^=]*|\s*[{"\[].*)|\[+[\w. -]+\]+""")


@dataclass(frozen=True)
class Document:
    source: str
    content: bytes

    @classmethod
    def open(cls, path: PathLike) -> Self:
        """A file, or standard input for "-"."""
        if path == "-":
            return cls(STANDARD_INPUT, read_standard_input())
        return cls(str(path), read_bytes(path))

    @property
    def is_pdf(self) -> bool:
        return self.content[:1024].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"%PDF-")

    @property
    def is_archive(self) -> bool:
        """Whether it is a ZIP file, as workbooks are."""
        return self.content.startswith(b"PK\x03\x04")

    @cached_property
    def text(self) -> str:
        """Empty for a PDF or a workbook, which have readers of their own."""
        return "" if self.is_pdf or self.is_archive else decode(self.content, self.source)

    @cached_property
    def table(self) -> dict[str, Any] | None:
        """Its keys, if it is JSON or TOML. Either one, broken, is refused and not read as prose."""
        if is_json_lines(unwrapped(self.text)):
            return None
        try:
            return parse_table(self.text, self.source) or None
        except InputError:
            if _meant_as_table(unwrapped(self.text)):
                raise
            return None


def _meant_as_table(text: str) -> bool:
    lines = [line for line in map(str.strip, text.split("\n")) if line and line[0] != "#"]
    like_toml = sum(bool(_TOML_LINE.fullmatch(line)) for line in lines)
    return text.lstrip().startswith("{") or 2 * like_toml > len(lines)
