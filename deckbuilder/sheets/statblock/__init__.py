"""Stat blocks in notes and posts: plain text, Markdown, BBCode or pasted HTML.

`markup` leaves plain lines, `tables` writes tables out as lists, `ratings` finds the traits in a
line, `sections` weighs them by the heading above, and `blocks` shares them among the characters.
"""

from swordmaster.deckbuilder.sheets.document import Document
from swordmaster.deckbuilder.sheets.findings import Sheet
from swordmaster.deckbuilder.sheets.statblock.blocks import sheets_in
from swordmaster.deckbuilder.sheets.statblock.markup import plain_lines
from swordmaster.deckbuilder.sheets.statblock.sections import rated_lines
from swordmaster.deckbuilder.sheets.statblock.tables import written_out
from swordmaster.files.errors import InputError

MAX_CHARACTERS = 5_000_000


def read(document: Document) -> list[Sheet] | None:
    """A sheet for each stat block. Text without one gives a single sheet, to be refused."""
    if len(document.text) > MAX_CHARACTERS:
        raise InputError(
            f"{document.source}: is over the limit of {MAX_CHARACTERS:,} characters of text; "
            "copy the stat blocks into a file of their own"
        )
    return sheets_in(rated_lines(written_out(plain_lines(document.text))))
