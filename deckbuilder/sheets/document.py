"""A user's file, decoded and parsed only as far as a reader asks."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from swordmaster.files.documents import parse_table, unwrapped
from swordmaster.files.errors import InputError
from swordmaster.files.reading import STANDARD_INPUT, PathLike, decode, read_bytes, read_standard_input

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

    @cached_property
    def text(self) -> str:
        return decode(self.content, self.source)

    @cached_property
    def table(self) -> dict[str, Any] | None:
        """Its keys, if it is JSON or TOML. Either one, broken, is refused and not read as prose."""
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
