"""The project's own form: TOML or JSON with a name and a key for each trait."""

from collections.abc import Iterator
from typing import Any

from swordmaster.deckbuilder.sheets.document import Document
from swordmaster.deckbuilder.sheets.findings import Finding, Sheet
from swordmaster.files.documents import take_format
from swordmaster.files.errors import InputError
from swordmaster.files.names import slug

SHEET_FORMAT = 1
MAX_DEPTH = 20


def read(document: Document) -> list[Sheet] | None:
    if document.table is None:
        return None
    table = take_format(document.table, SHEET_FORMAT, document.source)
    name = next((value for key, value in table.items() if slug(key) == "name"), None)
    findings = tuple(_findings(table, (), document.source))
    return [Sheet("Swordmaster sheet", name, findings, all_are_skills=True)]


def _findings(table: dict[str, Any], path: tuple[str, ...], source: str) -> Iterator[Finding]:
    """Every key, also those grouped under a heading such as [skills]."""
    if len(path) > MAX_DEPTH:
        raise InputError(f"{source}: is nested over the limit of {MAX_DEPTH} deep; flatten it")
    for key, value in table.items():
        if slug(key) != "name":
            yield Finding(key, value, f"key {'.'.join((*path, key))}")
        if isinstance(value, dict):
            yield from _findings(value, (*path, key), source)
