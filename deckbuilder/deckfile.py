"""Deck files: read from TOML or JSON, and saved as TOML that is pleasant to edit."""

import hashlib
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

import tomli_w
from pydantic import AfterValidator, Field

from swordmaster.cards.card import Card
from swordmaster.cards.catalog import Catalog, catalog, find_card, homebrew_from_list
from swordmaster.deckbuilder.allowances import allowances, core_cards
from swordmaster.deckbuilder.character import Character
from swordmaster.deckbuilder.deck import DECK_FORMAT, MAX_DECK_CARDS, MAX_SETS, Deck
from swordmaster.deckbuilder.wording import counted
from swordmaster.files.documents import Model, Whole, checked, take_format
from swordmaster.files.errors import InputError
from swordmaster.files.names import file_stems, slug
from swordmaster.files.reading import PathLike, read_text

DECK_SUFFIX = ".deck.toml"
"""Not plain .toml, so that a deck can lie beside the sheet that it was built from."""

_FINGERPRINT = re.compile(r"^# Fingerprint (\w+):.*\n?", re.MULTILINE)


class _SavedDeck(Model):
    sets: Annotated[Whole, Field(ge=1, le=MAX_SETS)]
    allow: tuple[Annotated[str, AfterValidator(slug)], ...] = ()
    endurance: Any = None  # derived, so ignored
    character: Character
    cards: dict[str, Annotated[Whole, Field(ge=0, le=MAX_DECK_CARDS)]]
    homebrew: Any = Field(default_factory=list)


def is_deck(table: Mapping[str, Any]) -> bool:
    """Whether a file's keys are those of a deck, even one with a part missing."""
    keys = {key.strip().lower() for key in table}
    return len(keys & {"sets", "character", "cards"}) >= 2


def deck_from_table(table: dict[str, Any], source: str, homebrew: Iterable[Card] = ()) -> Deck:
    """The deck that a file states, legal or not. It may name `homebrew` that it does not embed."""
    saved = checked(_SavedDeck, take_format(table, DECK_FORMAT, source), source)
    own = homebrew_from_list(saved.homebrew, source)
    given = {card.id: card for card in homebrew}
    for card in own:
        if given.setdefault(card.id, card) != card:
            raise InputError(
                f'{source}: its "{card}" differs from the one in --cards; leave --cards out, '
                "or delete the deck's own [[homebrew]] copy"
            )
    known = catalog(homebrew=given.values())
    copies = _copies_by_id(saved.cards, known, source)
    return Deck(
        saved.character,
        saved.sets,
        cards={key: copies[key] for key in known if copies[key]},
        allow=tuple(dict.fromkeys(saved.allow)),
        homebrew=tuple(card for card in given.values() if copies[card.id]),
    )


def _copies_by_id(listed: Mapping[str, int], known: Catalog, source: str) -> Counter[str]:
    if (size := sum(listed.values())) > MAX_DECK_CARDS:
        raise InputError(f"{source}: {size} cards are over the limit of {MAX_DECK_CARDS}; cut some")
    copies: Counter[str] = Counter()
    for name, number in listed.items():
        copies[find_card(name, known, f"{source}: cards").id] += number
    return copies


def deck_toml(deck: Deck) -> str:
    """The deck's file, in which the cards that it could take instead stand ready at 0."""
    saved = deck.to_dict()
    parts = [
        f"# {deck.name}'s Swordmaster deck. After editing it, run: swordmaster check FILE\n"
        + tomli_w.dumps({key: saved[key] for key in ("format", "sets", "allow")})
        + f"endurance = {deck.endurance} # follows from the attributes; ignored when read\n",
        tomli_w.dumps({"character": saved["character"]}),
        "[cards]\n" + "\n".join(_card_sections(deck)),
        *(f"[[homebrew]]\n{_homebrew_toml(card)}" for card in deck.homebrew),
    ]
    return fingerprinted("\n".join(parts) + "\n")


def fingerprinted(body: str) -> str:
    return f"{body}# Fingerprint {_fingerprint(body)}: it tells Swordmaster to spare your edits.\n"


def _card_sections(deck: Deck) -> Iterable[str]:
    known = catalog(homebrew=deck.homebrew)
    sections = {f"Core: exactly {deck.sets} of each": [card.id for card in core_cards(known)]}
    for each in allowances(deck.character, deck.allow, known):
        most = counted(deck.sets * each.per_set, each.noun)
        heading = f"Up to {most} in any mix ({counted(deck.sets, 'set')} × {each.reason})"
        sections[heading] = [c.id for c in each.cards if each.per_set or c.id in deck.cards]
    placed = {key for keys in sections.values() for key in keys}
    sections["Not allowed in this deck"] = [key for key in deck.cards if key not in placed]
    for heading, keys in sections.items():
        if keys:
            yield f"# {heading}\n" + "".join(_count_line(k, deck.cards.get(k, 0)) for k in keys)


@lru_cache(maxsize=4096)  # a roster's decks share nearly all their lines
def _count_line(key: str, copies: int) -> str:
    return tomli_w.dumps({key: copies})


def _homebrew_toml(card: Card) -> str:
    return "".join(f"{key} = {_inline(value)}\n" for key, value in card.to_dict().items())


def _inline(value: object) -> str:
    """A value on one line, where tomli-w would give each square a line of its own."""
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {_inline(each)}' for key, each in value.items())} }}"
    return tomli_w.dumps({"value": value}).removeprefix("value = ").rstrip()


def _fingerprint(body: str) -> str:
    return hashlib.sha256(body.strip().encode()).hexdigest()[:12]


def deck_paths(decks: Sequence[Deck], folder: PathLike) -> list[Path]:
    return [Path(folder, stem + DECK_SUFFIX) for stem in file_stems(deck.name for deck in decks)]


def deck_file(
    deck: Deck, path: Path, force: bool = False, form: Callable[[Deck], str] = deck_toml
) -> dict[Path, str]:
    """The deck's file, ready for `write_files`, unless that would destroy someone's work."""
    if not force and (reason := reason_to_spare(path)):
        raise InputError(
            f"{path}: {reason}; choose another place with -o, or replace it with --force"
        )
    homebrew = tuple(_seen_from(path.parent, card) for card in deck.homebrew)
    return {path: form(replace(deck, homebrew=homebrew) if homebrew else deck)}


def _seen_from(folder: Path, card: Card) -> Card:
    """The card with its picture's path relative, so that both can move together."""
    if card.picture is None:
        return card
    try:
        picture = Path(os.path.relpath(card.picture, folder)).as_posix()
    except ValueError:  # on another drive
        return card
    return card.model_copy(update={"picture": picture})


def reason_to_spare(path: Path) -> str | None:
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        return None
    try:
        text = read_text(path)
    except InputError:
        text = ""
    found = _FINGERPRINT.search(text)
    if not found:
        return "is already there, and is not a deck file as Swordmaster wrote it"
    if found[1] != _fingerprint(_FINGERPRINT.sub("", text, count=1)):
        return "has been edited since it was built"
    return None
