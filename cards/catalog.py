"""The cards in play: the database, homebrew cards, and a rule set's changes to them."""

import os
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import Any

from swordmaster.cards.card import Card
from swordmaster.cards.effects import Kind
from swordmaster.cards.rules import DEFAULT_RULES, RuleSet, read_rules
from swordmaster.files.documents import checked, read_table, shipped_table, take_format
from swordmaster.files.errors import InputError, quoted, suggest
from swordmaster.files.messages import Message, Run, option
from swordmaster.files.names import slug
from swordmaster.files.reading import PathLike

CARDS_FORMAT = 1
MAX_HOMEBREW = 500

Catalog = Mapping[str, Card]
"""Cards by id, in the order of the database, then homebrew."""


@cache
def standard_cards() -> Catalog:
    cards = (checked(Card, entry, "cards.toml") for entry in shipped_table("cards.toml")["card"])
    return MappingProxyType({card.id: card for card in cards})


def catalog(rules: RuleSet | None = None, homebrew: Iterable[Card] = ()) -> Catalog:
    """Every card, with the numbers that `rules` gives it."""
    cards = dict(standard_cards())
    for card in homebrew:
        if cards.setdefault(card.id, card) != card:
            raise InputError(f'two different cards are named "{card}"; rename one of them')
    for name, numbers in (rules.cards if rules else {}).items():
        if slug(name) in cards:  # a deck need not hold every homebrew card that the rules change
            changed = cards[slug(name)].to_dict() | numbers.model_dump(exclude_none=True)
            cards[slug(name)] = checked(Card, changed, f"rule set {rules}, cards.{name}")
    return cards


def check_card_changes(rules: RuleSet, homebrew: Iterable[Card] = ()) -> None:
    """Refuse a rule set that changes a card which does not exist."""
    cards = catalog(rules, homebrew)
    for name in rules.cards:
        find_card(name, cards, f"rule set {rules}, cards.{name}")


def load_rules(rules: RuleSet | PathLike | None = None) -> RuleSet:
    """A rule set by name ("storyteller", the default, or "classic") or from a file."""
    return rules if isinstance(rules, RuleSet) else read_rules(rules or DEFAULT_RULES)


def find_card(name: str, cards: Catalog, place: str) -> Card:
    """The card with this id or name, in any letter case."""
    card = cards.get(name) or cards.get(slug(name))
    if card is None:
        otherwise = Message(Run("cards"), " lists them, and ", option("cards"), " adds homebrew")
        fix = suggest(name.replace("-", " "), (each.name for each in cards.values()), otherwise)
        raise InputError(f"{place}: unknown card {quoted(name)}; " + fix)
    return card


def load_cards(path: PathLike) -> tuple[Card, ...]:
    """The homebrew cards in a file."""
    table = take_format(read_table(path), CARDS_FORMAT, str(path))
    if list(table) not in (["card"], ["cards"]):
        raise InputError(f"{path}: should hold only cards; start each with a line [[card]]")
    return homebrew_from_list(next(iter(table.values())), str(path))


def homebrew_from_list(entries: Any, source: str) -> tuple[Card, ...]:
    if not isinstance(entries, list):
        raise InputError(f"{source}: the cards are not a list; start each with a line [[card]]")
    if len(entries) > MAX_HOMEBREW:
        raise InputError(f"{source}: is over the limit of {MAX_HOMEBREW} cards; split it up")
    cards: dict[str, Card] = {}
    for number, entry in enumerate(entries, start=1):
        label = quoted(entry["name"]) if isinstance(entry, dict) and "name" in entry else number
        place = f"{source}, card {label}"
        card = _with_picture_placed(checked(Card, entry, place), source)
        _check_homebrew(card, place)
        if cards.setdefault(card.id, card) is not card:
            raise InputError(f"{place}: the name is used twice; rename one of them")
    return tuple(cards.values())


def _with_picture_placed(card: Card, source: str) -> Card:
    """A picture's path starts from the file that states it. Nothing is opened here."""
    if card.picture is None:
        return card
    path = os.path.normpath(Path(source).absolute().parent / card.picture)
    return card.model_copy(update={"picture": path})


def _check_homebrew(card: Card, place: str) -> None:
    if card.id in standard_cards():
        raise InputError(
            f"{place}: a standard card has this name; rename it, or change that card's numbers "
            f"under [cards.{card.id}] in a file of house rules"
        )
    if card.core:
        raise InputError(f"{place}: the core set is fixed; remove core = true")
    if card.kind is Kind.ATTACK:
        raise InputError(f'{place}: the basic attacks are fixed; use kind = "special-attack"')
