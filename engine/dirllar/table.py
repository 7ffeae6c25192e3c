"""The combat table: for each line, the highest result of each level."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from swordmaster.files.documents import MOST_PROBLEMS_SHOWN, typewritten
from swordmaster.files.errors import InputError, quoted
from swordmaster.files.grids import Grid, parse_delimited
from swordmaster.files.names import slug
from swordmaster.files.reading import PathLike, read_text, shipped_text

LAST_LINE = 20
LINES = range(-LAST_LINE, LAST_LINE + 1)
COMBAT_DIE = 100
MISS, SHIELD, HIT, SEVERE, DEADLY = range(5)
LEVELS = ("miss", "shield", "hit", "severe", "deadly")

_WHOLE = re.compile(r"'?([+-]?) ?([0-9]{1,3})(?:[.,]0+)?")


class Line(NamedTuple):
    deadly: int
    severe: int
    hit: int
    shield: int


_COLUMNS = ("line", *Line._fields)


@dataclass(frozen=True)
class CombatTable:
    lines: Mapping[int, Line]
    stand_in: bool
    """Whether these are the made-up numbers that ship with the project."""


def line_number(ocv: int, dcv: int) -> int:
    return max(-LAST_LINE, min(LAST_LINE, ocv - dcv))


def load_table(path: PathLike | None = None) -> CombatTable:
    """A user's CSV file, or else the stand-in."""
    if path is None:
        return CombatTable(_shipped(), stand_in=True)
    return table_from(read_text(path), str(path))


def table_from(text: str, source: str) -> CombatTable:
    lines = _parse(text, source)
    return CombatTable(lines, stand_in=lines == _shipped())


@cache
def _shipped() -> dict[int, Line]:
    return _parse(shipped_text("dirllar/table.csv"), "the stand-in table")


def _parse(text: str, source: str) -> dict[int, Line]:
    lines: dict[int, Line] = {}
    seen: set[int] = set()
    problems: list[str] = []
    for row, cells in _rows(text, source):
        place = f"row {row}"
        try:
            number = _whole("line", cells[0])
            place = f"line {number} (row {row})"
            if number not in LINES:
                raise ValueError(f"the lines run from {LINES[0]} to {LAST_LINE}; remove it")
            if number in seen:
                raise ValueError("is given twice; keep one")
            seen.add(number)
            lines[number] = _line(cells[1:])
        except ValueError as error:
            problems.append(f"{place}: {error}")
    problems += [*_gaps(seen), *_falls(lines)]
    if len(problems) > MOST_PROBLEMS_SHOWN:
        problems[MOST_PROBLEMS_SHOWN:] = [f"and {len(problems) - MOST_PROBLEMS_SHOWN} more"]
    if problems:
        raise InputError("\n".join(f"{source}: {problem}" for problem in problems))
    return dict(sorted(lines.items()))


def _rows(text: str, source: str) -> Iterator[tuple[int, list[str]]]:
    """Each row under the heading, by its number in the file, with its cells in our order."""
    heading, places, grid = _heading(typewritten(text), source)
    for row, cells in enumerate(grid[heading + 1 :], start=heading + 2):
        ours = [cells[place] if place < len(cells) else "" for place in places]
        is_remark = not any(ours[1:]) and not re.match(r"\W*\d", ours[0])
        if not is_remark and not ours[0].startswith("#") and cells != grid[heading]:
            yield row, ours


def _heading(text: str, source: str) -> tuple[int, list[int], Grid]:
    for delimiter in ",;\t| ":
        grid = parse_delimited(text, delimiter)
        for row, cells in enumerate(grid):
            names = [slug(cell).removesuffix("-hit") for cell in cells]
            if all(names.count(column) == 1 for column in _COLUMNS):
                return row, [names.index(column) for column in _COLUMNS], grid
    raise InputError(
        f"{source}: has no heading that names each column once; start it with {','.join(_COLUMNS)}"
    )


def _whole(column: str, cell: str) -> int:
    if found := _WHOLE.fullmatch(re.sub("[−–]", "-", cell)):
        return int(found[1] + found[2])
    given = quoted(cell) if cell else "empty"
    raise ValueError(f"{column} is {given}; write a whole number of up to three digits")


def _line(cells: list[str]) -> Line:
    line = Line(*map(_whole, Line._fields, cells))
    for (better, low), (worse, high) in pairwise(line._asdict().items()):
        if high < low:
            raise ValueError(f"{worse} ({high}) is below {better} ({low}); make it at least {low}")
    return line


def _gaps(seen: set[int]) -> Iterator[str]:
    for before, after in pairwise([LINES[0] - 1, *sorted(seen), LAST_LINE + 1]):
        if after - before == 2:
            yield f"line {before + 1} is missing; add it"
        elif after - before > 2:
            yield f"lines {before + 1} to {after - 1} are missing; add them"


def _falls(lines: Mapping[int, Line]) -> Iterator[str]:
    for (before, worse), (number, better) in pairwise(sorted(lines.items())):
        for column, low, high in zip(Line._fields, worse, better, strict=True):
            if high < low:
                yield (
                    f"line {number}: {column} falls to {high} from {low} on line {before}; "
                    "correct one of them, as a higher line is never worse"
                )
