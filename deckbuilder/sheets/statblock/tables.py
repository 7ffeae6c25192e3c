"""Tables written out as lists, wherever a rating does not simply follow its trait."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, zip_longest

from swordmaster.deckbuilder.character import ATTRIBUTES
from swordmaster.deckbuilder.sheets.dots import VALUE, is_value
from swordmaster.deckbuilder.sheets.statblock.markup import Line
from swordmaster.deckbuilder.sheets.statblock.titles import is_topic
from swordmaster.deckbuilder.sheets.traits import (
    is_duel_trait,
    is_known,
    is_name_label,
    plain,
    vocabulary,
)

_WIDEST = 2_000  # characters in a row
# Str/Dex/Sta 3/2/3
_SLASHED = re.compile(r"\b((?:[^\W\d]{3,12}/){2,8}[^\W\d]{3,12})[: \t]{1,3}((?:\d\d?/){2,8}\d\d?)")
_LAST_VALUE = re.compile(rf"(?:{VALUE}|[-–—])(?:\(\d\d?\))?")  # "3", "3(5)" or a dash

_Row = tuple[Line, list[str]]


def written_out(lines: list[Line]) -> list[Line]:
    rows = [(line, _cells(line.text)) for line in lines]
    out: list[Line] = []
    at = 0
    while at < len(rows):
        line, cells = rows[at]
        if body := _rows_under_traits(rows, at):
            out += _traits_across(line, _header(cells), body)
        elif body := _rows_under_columns(rows, at):
            out += _traits_down(line, cells, body)
        elif out and _is_rating_of(out[-1], line):
            out[-1] = replace(out[-1], text=f"{out[-1].text} {line.text}")
        elif out and _is_name_under(out[-1], line):
            out[-1] = replace(out[-1], text=f"Name: {line.text}")
        elif "/" in line.text:
            out.append(replace(line, text=_SLASHED.sub(_paired, line.text)))
        else:
            out.append(line)
        at += 1 + len(body)
    return out


def _cells(text: str) -> list[str]:
    if len(text) > _WIDEST:
        return [""]
    parts = text.removeprefix("|").removesuffix("|").split("|" if "|" in text else "\t")
    return [part.strip() for part in parts]


def _header(cells: list[str]) -> list[str]:
    return cells if len(cells) > 1 else cells[0].split()


def _rows_under_traits(rows: list[_Row], at: int) -> list[_Row]:
    """The rows of ratings below a header such as "Name | Str | Dex | Sta"."""
    header, body = _header(rows[at][1]), list[_Row]()
    known = sum(map(is_known, header))
    if known < max(2, len(header) / 2 - 1) or not any(map(is_duel_trait, header)):
        return body
    if any(map(is_value, header)):
        return body
    for index in range(at + 1, len(rows)):
        line, cells = rows[index]
        if "|" not in line.text and len(cells) != len(header):
            cells = _aligned(line.text, header)
        if len(cells) < 2 or not any(map(is_value, cells)) or any(map(is_duel_trait, cells[1:])):
            break
        if is_known(cells[0]) and not is_name_label(header[0]):
            break
        body.append((line, cells))
    return body


def _aligned(text: str, header: list[str]) -> list[str]:
    """The cells of a row parted by spaces: a name, perhaps, and then a value for each trait."""
    words = text.split()
    traits = len(header) - (not is_known(header[0]))
    name, values = " ".join(words[:-traits]), words[-traits:]
    if len(values) == traits and all(map(_LAST_VALUE.fullmatch, values)):
        return [name, *values] if name or traits < len(header) else values
    return text.split("\t") if "\t" in text else []


def _traits_across(top: Line, header: list[str], body: list[_Row]) -> Iterator[Line]:
    for line, cells in body:
        labels = header
        if len(cells) == len(header) + 1 and not is_value(cells[0]):
            labels = ["", *header]
        if "|" not in line.text and len(cells) != len(labels):
            # With a cell missing among spaces, nothing tells which rating is whose.
            cells = ["misaligned" if is_known(label) else cells[0] for label in labels]
        named = next((i for i, label in enumerate(labels) if is_name_label(label)), None)
        if named is None and not is_known(labels[0]) and not is_value(cells[0]):
            named = 0
        name = cells[named] if named is not None and named < len(cells) else ""
        pairs = zip_longest(labels, cells[: len(labels)], fillvalue="")
        text = "; ".join(f"{k}: {v}" for i, (k, v) in enumerate(pairs) if i != named)
        if plain(name) in vocabulary().forms | vocabulary().rating_columns:
            text = f"{name}: {text}"
        elif name:
            yield Line(line.place, f"Name: {name}", after_gap=True)
        yield Line(line.place, text, after_gap=top.after_gap)


def _rows_under_columns(rows: list[_Row], at: int) -> list[_Row]:
    """The rows below a header such as "Skill | Specialty | Dots" or "Trait | Ana | Bob"."""
    header, body = rows[at][1], list[_Row]()
    if len(header) < 3 or any(map(is_value, header)) or any(map(is_duel_trait, header)):
        return body
    if plain(header[0]) in vocabulary().asides or at + 1 == len(rows):
        return body
    first = rows[at + 1][1]
    has_names = all(cell and not is_known(cell) for cell in header[1:])
    if len(_rating_columns(header)) != 1 and not (
        has_names and len(first) == len(header) and all(map(is_value, first[1:]))
    ):
        return body
    for index in range(at + 1, len(rows)):
        line, cells = rows[index]
        if len(cells) != len(header) or line.after_gap:
            break
        body.append((line, cells))
    return body


def _rating_columns(header: list[str]) -> list[int]:
    return [i for i, cell in enumerate(header) if plain(cell) in vocabulary().rating_columns]


def _traits_down(top: Line, header: list[str], body: list[_Row]) -> Iterator[Line]:
    if columns := _rating_columns(header):
        yield top
        for line, cells in body:
            yield replace(line, text=_trait_and_rating(cells, columns[0]) or line.text)
    for column, name in enumerate(header[1:], start=1):
        if plain(name) in vocabulary().forms:
            yield Line(top.place, f"{name}: " + ", ".join(f"{r[0]} {r[column]}" for _, r in body))
        elif not columns:
            yield Line(top.place, f"Name: {name}", after_gap=True)
            yield from (Line(line.place, f"{row[0]}: {row[column]}") for line, row in body)


def _trait_and_rating(cells: list[str], column: int) -> str | None:
    headings = vocabulary().headings
    labels = [
        cell
        for cell in cells
        if is_known(bare := cell.split("(")[0]) and plain(bare) not in headings
    ]
    if not labels or cells.index(labels[0]) > max(1, column + 1):
        return None
    if any(is_known(a) and is_value(b) for a, b in pairwise(cells[column + 1 :])):
        return None  # several traits share the row
    skills = [label for label in labels if vocabulary().traits.get(plain(label)) not in ATTRIBUTES]
    return f"{(skills or labels)[0]}: {cells[column]}"


def _is_rating_of(above: Line, line: Line) -> bool:
    """A rating on a line of its own belongs to the trait above it."""
    return is_value(line.text) and len(above.text) < 40 and is_known(above.text.split("(")[0])


def _is_name_under(above: Line, line: Line) -> bool:
    """Likewise a name, if the line is no field, heading or rating."""
    if len(above.text) > 40 or not above.text.endswith(":") or not is_name_label(above.text):
        return False
    is_words = all(sign.isalpha() or sign in " '’.-" for sign in line.text)
    return is_words and not line.level and not is_topic(line.text)


def _paired(found: re.Match[str]) -> str:
    """Makes a list of "Str/Dex/Sta 3/2/3"."""
    labels, values = found[1].split("/"), found[2].split("/")
    if len(labels) != len(values):
        return found[0]
    return ", ".join(map(" ".join, zip(labels, values, strict=True)))
