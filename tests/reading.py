"""Reading a sheet's bytes straight through to its characters."""

from swordmaster.deckbuilder.sheets.readers import read_sheets
from swordmaster.deckbuilder.sheets.settling import settle


def read_characters(document, skills=()):
    return [settle(sheet, document.source, skills) for sheet in read_sheets(document)]
