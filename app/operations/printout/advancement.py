"""Fighters who have advanced since their cards were printed."""

from collections.abc import Sequence
from dataclasses import replace

from swordmaster.deckbuilder.builder import rebuild
from swordmaster.deckbuilder.changes import cards_in_words, gained_and_lost
from swordmaster.deckbuilder.deck import Deck
from swordmaster.deckbuilder.entries import Entry
from swordmaster.deckbuilder.fighters import Fighter, deck_of, not_a_deck
from swordmaster.files.errors import InputError
from swordmaster.files.messages import option
from swordmaster.files.names import slug
from swordmaster.files.reading import PathLike
from swordmaster.operations.fighters import FighterLoader


def advanced(
    fighters: Sequence[Fighter], since: Deck | PathLike, loader: FighterLoader
) -> list[Fighter]:
    """The fighters with their `earlier` decks.

    A deck that was built on the spot is carried on from the old one, as building does.
    """
    old = _decks_in(loader.open(since))
    found = []
    for fighter in fighters:
        deck = fighter.deck
        namesakes = [each for each in old if slug(each.name) == slug(deck.name)]
        own = old if len(old) == len(fighters) == 1 else namesakes
        if len(own) > 1:
            raise InputError(
                option("since") + f": there are several old decks for {deck.name}; name one"
            )
        earlier = (
            deck_of(own[0], own[0].character or deck.character, loader.options) if own else None
        )
        if earlier and fighter.built:
            deck = rebuild(deck.character, earlier, loader.options)
        found.append(replace(fighter, deck=deck, earlier=earlier))
    if not any(fighter.earlier for fighter in found):
        raise InputError(
            option("since") + ": no old deck has the name of a fighter here; name one of each"
        )
    return found


def _decks_in(entries: list[Entry]) -> list[Entry]:
    for entry in entries:
        if isinstance(entry.content, InputError):
            raise entry.content
    if not any(entry.is_deck for entry in entries):
        raise not_a_deck(entries[0])
    return [entry for entry in entries if entry.is_deck]


def swaps(fighter: Fighter) -> str:
    """What to do to the deck in hand."""
    old, new = fighter.earlier, fighter.deck
    if not old:
        return f"{new.name}: has no old deck, so every card is printed."
    gained, lost = gained_and_lost(old, new)
    return (
        f"{new.name}: add {cards_in_words(gained, new)}; take out {cards_in_words(lost, old)}; "
        "replace the character card."
    )
