"""The fighters in an uploaded file. Its name is only a label: nothing is opened by it."""

from importlib.resources import files
from typing import Any

from swordmaster.deckbuilder.builder import BuildOptions
from swordmaster.deckbuilder.character import Character
from swordmaster.deckbuilder.entries import Entry, contents_of
from swordmaster.deckbuilder.fighters import deck_of, reading_of
from swordmaster.deckbuilder.sheets.document import Document
from swordmaster.files.errors import InputError
from swordmaster.web.workshop_decks import without_pictures
from swordmaster.web.workshop_wording import reworded

MAX_FIGHTERS = 1000

_NOBODY = Character(name="Fighter", strength=1, agility=1, stamina=1)


def fighters_in(label: str, content: bytes) -> list[dict[str, Any]]:
    """Each has a `name`, and an `error`, a `character` to build for, or a `deck` to keep."""
    document = Document(label, content)
    try:
        found = contents_of(document, ())
    except InputError as error:
        raise InputError(reworded(str(error))) from None
    if len(found) > MAX_FIGHTERS:
        raise InputError(f"{label}: holds over the limit of {MAX_FIGHTERS:,} fighters; split it")
    options = BuildOptions()
    return [_fighter(Entry(label, each), options) for each in found]


def _fighter(entry: Entry, options: BuildOptions) -> dict[str, Any]:
    try:
        return {"name": entry.name, **(_kept if entry.is_deck else _read)(entry, options)}
    except InputError as error:
        return {"name": entry.name, "error": reworded(str(error))}


def _read(entry: Entry, options: BuildOptions) -> dict[str, Any]:
    reading = reading_of(entry, options)
    return {"character": reading.character.model_dump(), "notes": [*map(reworded, reading.notes)]}


def _kept(entry: Entry, options: BuildOptions) -> dict[str, Any]:
    """With no `character`, the deck is for whoever is on the bench."""
    notes = list(getattr(entry.content, "notes", ()))
    deck = deck_of(entry, entry.character or _NOBODY, options)
    if not entry.character:
        notes.append("the list names no character, so the ratings stay as they were")
    if any(card.picture for card in deck.homebrew):
        notes.append("homebrew cards get drawn art here; `swordmaster print` uses their pictures")
    character = entry.character.model_dump() if entry.character else None
    return {"character": character, "deck": without_pictures(deck).to_dict(), "notes": notes}


def examples() -> list[dict[str, Any]]:
    shipped = (files("swordmaster.data") / "examples").iterdir()
    sheets = sorted((each.name, each.read_bytes()) for each in shipped if each.is_file())
    return [fighter for name, content in sheets for fighter in fighters_in(name, content)]
