"""Finding the reader for a file, by its content."""

from collections.abc import Callable, Collection

from swordmaster.deckbuilder.sheets import foundry, own, statblock
from swordmaster.deckbuilder.sheets.document import Document
from swordmaster.deckbuilder.sheets.findings import Sheet
from swordmaster.deckbuilder.sheets.settling import Reading, settle
from swordmaster.files.errors import InputError

Reader = Callable[[Document], list[Sheet] | None]

MAX_CHARACTERS = 20_000

READERS: tuple[Reader, ...] = (foundry.read, own.read, statblock.read)
"""The most particular first. The last takes any text."""


def read_sheets(document: Document) -> list[Sheet]:
    """What the first reader to know the file finds in it, not yet settled."""
    sheets = next(found for read in READERS if (found := read(document)) is not None)
    if len(sheets) > MAX_CHARACTERS:
        raise InputError(
            f"{document.source}: holds over the limit of {MAX_CHARACTERS:,} characters; split it"
        )
    return sheets


def read_characters(document: Document, skills: Collection[str] = ()) -> list[Reading]:
    """The characters in a file. `skills` are any beyond the usual that homebrew cards need."""
    return [settle(sheet, document.source, skills) for sheet in read_sheets(document)]
