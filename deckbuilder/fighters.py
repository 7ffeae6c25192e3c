"""Fighters: a sheet, whose deck is built on the spot, or a deck file."""

from collections.abc import Iterator
from dataclasses import dataclass

from swordmaster.cards.card import Group
from swordmaster.deckbuilder.builder import BuildOptions, build, plan_for
from swordmaster.deckbuilder.deck import Deck
from swordmaster.deckbuilder.deckfile import deck_from_table, is_deck
from swordmaster.deckbuilder.legality import check
from swordmaster.deckbuilder.sheets.document import Document
from swordmaster.deckbuilder.sheets.readers import read_characters
from swordmaster.deckbuilder.sheets.settling import Reading
from swordmaster.deckbuilder.wording import listed
from swordmaster.files.errors import InputError, RulesError
from swordmaster.files.reading import PathLike


@dataclass(frozen=True)
class Fighter:
    deck: Deck
    source: str
    notes: tuple[str, ...] = ()
    """What the user should be told, the deck's warnings included."""
    reading: Reading | None = None
    """How the sheet was read; None for a deck file."""

    @property
    def built(self) -> bool:
        return self.reading is not None


def load_fighters(path: PathLike, options: BuildOptions | None = None) -> list[Fighter]:
    """The fighters in a file, each with a legal deck."""
    options = options or BuildOptions()
    document = Document.open(path)
    deck = deck_in(document, options)
    if deck is None:
        return [_built(reading, str(path), options) for reading in readings_in(document, options)]
    verdict = check(deck, options.rules)
    if not verdict.legal:
        raise RulesError(f"{path}: {deck.name}'s deck is not legal:", verdict.problems)
    return [Fighter(deck, str(path), verdict.warnings)]


def deck_in(document: Document, options: BuildOptions) -> Deck | None:
    """The deck that the file states, legal or not; None if it is no deck file."""
    table, source = document.table or {}, document.source
    if list(table) == ["decks"]:  # what `build --json` prints
        table = _only_deck(table["decks"], source)
    return deck_from_table(table, source, options.homebrew) if is_deck(table) else None


def _only_deck(decks: object, source: str) -> dict[str, object]:
    match decks:
        case [dict() as deck]:
            return deck
    raise InputError(f'{source}: "decks" should hold one deck; save each in a file of its own')


def readings_in(document: Document, options: BuildOptions) -> list[Reading]:
    return read_characters(document, options.card_skills)


def _built(reading: Reading, source: str, options: BuildOptions) -> Fighter:
    deck = build(reading.character, options)
    notes = (*reading.notes, *_left_out(deck, options), *check(deck, options.rules).warnings)
    return Fighter(deck, source, notes, reading)


def _left_out(deck: Deck, options: BuildOptions) -> Iterator[str]:
    """Cards that the user asked for and did not get."""
    homebrew = {card.id for card in options.homebrew}
    for allowance in plan_for(deck.character, options).allowances:
        if allowance.group is Group.SKILL and not allowance.per_set:
            yield f"no {allowance.noun} is within {deck.name}'s rank, so none is added"
        missed = [c.name for c in allowance.cards if c.id in homebrew and c.id not in deck.cards]
        if missed and allowance.per_set:
            yield f"the deck's {allowance.noun}s leave no room for {listed(missed)}"
