"""One TOML or JSON table: the project's own form, or an export that names the traits."""

from dataclasses import replace

from swordmaster.deckbuilder.sheets.branches import sheets_in
from swordmaster.deckbuilder.sheets.document import Document
from swordmaster.deckbuilder.sheets.findings import Sheet
from swordmaster.files.documents import take_format, unwrapped

SHEET_FORMAT = 1


def read(document: Document) -> list[Sheet] | None:
    table = document.table
    if table is None:
        return None
    if unwrapped(document.text).lstrip().startswith("{") and not _is_own(table):
        return sheets_in(table, "JSON export", document.source)
    table = take_format(table, SHEET_FORMAT, document.source)
    sheets = sheets_in(table, "Swordmaster sheet", document.source)
    return [replace(sheet, all_are_skills=True) for sheet in sheets]


def _is_own(table: dict[str, object]) -> bool:
    """Attributes at the top, and no `format` but a number: other programs use that key too."""
    has_strength = any(key.strip().lower() == "strength" for key in table)
    return has_strength and str(table.get("format", 1)).replace(".", "").isdigit()
