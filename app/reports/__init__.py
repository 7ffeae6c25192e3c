"""Results as pages and spreadsheets."""

import re

from swordmaster.files.writing import FileKind

COLUMNS = ("fighter", "foe", "wins", "losses", "draws", "win_rate", "low", "high")

_HEADER = (",".join(COLUMNS) + "\r\n").encode("utf-8-sig")
_FIGURES = re.compile(rb",\d+,\d+,\d+(?:,[\d.e-]+){3}\Z")
_TITLE = re.compile(rb"<!doctype html>\r?\n.{0,400}<title>Swordmaster tournament of \d+<", re.S)


def _is_our_table(content: bytes) -> bool:
    rows = content.removeprefix(_HEADER).splitlines()
    return content.startswith(_HEADER) and all(_FIGURES.search(row[-100:]) for row in rows)


REPORT = FileKind("a report that Swordmaster wrote", _TITLE.match)
SPREADSHEET = FileKind("a tournament's table as Swordmaster wrote it", _is_our_table)
