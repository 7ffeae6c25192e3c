"""Building decks, and checking one."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from swordmaster.deckbuilder.changes import difference, trait_changes
from swordmaster.deckbuilder.deck import Deck
from swordmaster.deckbuilder.fighters import Fighter
from swordmaster.deckbuilder.legality import Verdict, check
from swordmaster.files.names import slug
from swordmaster.files.reading import PathLike
from swordmaster.operations.fighters import FighterLike, FighterLoader
from swordmaster.operations.saving import deck_paths, save_decks


class Built(NamedTuple):
    fighters: Sequence[Fighter]
    saved: Sequence[Path]

    def to_dict(self) -> dict[str, object]:
        told: dict[str, object] = {"decks": [each.deck.to_dict() for each in self.fighters]}
        pairs = [(each.earlier, each.deck) for each in self.fighters]
        if any(old for old, _ in pairs):
            told["changes"] = [old and difference(old, new).to_dict() for old, new in pairs]
            told["trait_changes"] = [
                old and trait_changes(old.character, new.character) for old, new in pairs
            ]
        return told


def build_decks(
    loader: FighterLoader,
    given: Sequence[FighterLike],
    output: PathLike | None = None,
    old: FighterLike | None = None,
    force: bool = False,
) -> Built:
    built = loader.several(given, old)
    if not output:
        return Built(built, ())
    placed = zip(built, deck_paths([each.deck for each in built], Path(output)), strict=True)
    decks = {path: e.deck for e, path in placed if path == Path(output) or not e.lies_at(path)}
    save_decks(decks, loader.writer(force), loader.note)
    return Built(built, list(decks))


def check_deck(loader: FighterLoader, given: FighterLike) -> tuple[Deck, Verdict]:
    deck = loader.unchecked(given).deck
    deck = replace(deck, allow=(*deck.allow, *map(slug, loader.options.allow)))
    return deck, check(deck, loader.options.rules)
