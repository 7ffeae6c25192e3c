"""Finding the reader for a file, by its content."""

from collections.abc import Callable, Collection

from swordmaster.deckbuilder.sheets import foundry, own, statblock
from swordmaster.deckbuilder.sheets.document import Document
from swordmaster.deckbuilder.sheets.findings import Sheet
from swordmaster.deckbuilder.sheets.settling import Reading, settle

Reader = Callable[[Document], list[Sheet] | None]

READERS: tuple[Reader, ...] = (foundry.read, own.read, statblock.read)
"""The most particular first. The last takes any text."""


def read_characters(document: Document, skills: Collection[str] = ()) -> list[Reading]:
    """The characters in a file. `skills` are any beyond the usual that homebrew cards need."""
    sheets = next(found for read in READERS if (found := read(document)) is not None)
    return [settle(sheet, document.source, skills) for sheet in sheets]
