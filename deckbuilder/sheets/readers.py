"""Finding the reader for a file, by its content."""

from collections.abc import Callable
from dataclasses import replace

from swordmaster.deckbuilder.sheets import exports, forms, own, rosters, statblock
from swordmaster.deckbuilder.sheets.document import Document
from swordmaster.deckbuilder.sheets.findings import MAX_CHARACTERS, Sheet
from swordmaster.deckbuilder.sheets.traits import without_clashes
from swordmaster.files.errors import InputError

Reader = Callable[[Document], list[Sheet] | None]

READERS: tuple[Reader, ...] = (forms.read, own.read, exports.read, rosters.read, statblock.read)
"""The most particular first. The last takes any text."""


def read_sheets(document: Document) -> list[Sheet]:
    """What the first reader to know the file finds in it, not yet settled."""
    sheets = next(found for read in READERS if (found := read(document)) is not None)
    if len(sheets) > MAX_CHARACTERS:
        raise InputError(
            f"{document.source}: holds over the limit of {MAX_CHARACTERS:,} characters; split it"
        )
    return [replace(sheet, findings=without_clashes(sheet.findings)) for sheet in sheets]
