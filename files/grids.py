"""Spreadsheets as rows of text: CSV, TSV and XLSX."""

import csv
import io
import re
import warnings
from itertools import islice
from typing import Any

from swordmaster.files.errors import InputError
from swordmaster.files.reading import opened

MAX_ROWS = 200_000
MAX_CELLS = 2_000_000

Grid = list[list[str]]

_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
_FILLED_ROW = re.compile(r"[^\s,;].*")


def check_rows(text: str, source: str) -> None:
    """Refuses a huge table before any of it is parsed. Empty rows do not count."""
    if next(islice(_FILLED_ROW.finditer(text), MAX_ROWS, None), None):
        raise InputError(f"{source}: is over the limit of {MAX_ROWS:,} rows or lines; split it up")


def check_cells(cells: int, source: str) -> None:
    if cells > MAX_CELLS:
        raise InputError(f"{source}: is over the limit of {MAX_CELLS:,} cells; split it up")


def parse_delimited(text: str, delimiter: str) -> Grid:
    """Its rows, or none if it is no such table."""
    lines = io.StringIO(text)
    try:
        rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        return [[_tidy(cell) for cell in row] for row in rows]
    except csv.Error:
        return []


def parse_workbook(content: bytes, source: str) -> dict[str, Grid]:
    """The visible worksheets by title. A formula gives its saved value, or else its own text."""
    with opened(content, source, "workbook") as archive, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of styles and extensions, which are not read
        names = archive.namelist()
        if "xl/workbook.xml" not in names:
            raise InputError(f"{source}: {_other_archive(names)}")
        grids = _worksheets(content, source, saved_values=True)
        if any(_FORMULA.search(archive.read(n)) for n in names if "worksheets/" in n):
            _show_unsaved(grids, _worksheets(content, source, saved_values=False))
    return {title: [[cell or "" for cell in row] for row in rows] for title, rows in grids.items()}


def _other_archive(names: list[str]) -> str:
    if "content.xml" in names:
        return "is an OpenDocument file; save a spreadsheet as .xlsx or CSV, a text as .docx"
    return "is an archive, not a workbook; unpack it, or save it as .xlsx or CSV"


def _worksheets(content: bytes, source: str, saved_values: bool) -> dict[str, list[list[Any]]]:
    import openpyxl

    book: Any = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=saved_values)
    grids: dict[str, list[list[Any]]] = {}
    cells = 0
    for sheet in (each for each in book.worksheets if each.sheet_state == "visible"):
        sheet.reset_dimensions()  # many programs state them wrongly
        rows = grids[sheet.title] = []
        for row in sheet.iter_rows():
            check_cells(cells := cells + len(row) + 1, source)
            rows.append([_cell_text(cell) for cell in row])
    return grids


def _cell_text(cell: Any) -> str | None:
    if cell.value is None:
        return "" if cell.data_type == "str" else None  # a formula whose result is ""
    return _tidy(str(cell.value))


def _show_unsaved(grids: dict[str, list[list[Any]]], formulas: dict[str, list[list[Any]]]) -> None:
    for title, rows in grids.items():
        for row, written in zip(rows, formulas[title], strict=True):
            row[:] = [f if v is None else v for v, f in zip(row, written, strict=True)]


def _tidy(cell: str) -> str:
    return " ".join(cell.replace("\u200b", "").replace("\ufeff", "").split())
