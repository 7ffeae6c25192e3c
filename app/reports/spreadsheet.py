"""A tournament as CSV: a row for each fighter against each foe."""

import csv
import io
from itertools import permutations

from swordmaster.reports import COLUMNS
from swordmaster.studies.tournament import Tournament


def tournament_csv(held: Tournament) -> bytes:
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(COLUMNS)
    for a, b in permutations(range(len(held.names)), 2):
        figures = (round(figure, 4) for figure in held.record(a, b))
        table.writerow([_as_text(held.names[a]), _as_text(held.names[b]), *figures])
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _as_text(name: str) -> str:
    """Guard what a spreadsheet would take for a formula, a number or a date."""
    # Where the list separator is a semicolon, each one starts a new cell.
    return ";".join(
        f"'{part}" if part.strip() and not part.lstrip()[0].isalpha() else part
        for part in name.split(";")
    )
