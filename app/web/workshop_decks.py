"""Decks as the Workshop's page sends them, and as it shows them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from swordmaster.cards.card import Card
from swordmaster.cards.catalog import catalog, homebrew_from_list, standard_cards
from swordmaster.cards.rules import RuleSet
from swordmaster.cards.text import sentences
from swordmaster.deckbuilder.allowances import allowances, core_cards
from swordmaster.deckbuilder.builder import BuildOptions, build, rebuild
from swordmaster.deckbuilder.character import Character
from swordmaster.deckbuilder.deck import Deck
from swordmaster.deckbuilder.deckfile import deck_from_table
from swordmaster.deckbuilder.legality import check, require_legal
from swordmaster.deckbuilder.wording import counted
from swordmaster.web.workshop_wording import reworded

Table = dict[str, Any]
_SOURCE = "the deck"


def pictureless(card: Card) -> Card:
    """A picture is a path on this computer, which no request may name."""
    return card.model_copy(update={"picture": None})


def without_pictures(deck: Deck) -> Deck:
    return replace(deck, homebrew=tuple(map(pictureless, deck.homebrew)))


def homebrew_of(tables: list[Table]) -> tuple[Card, ...]:
    return tuple(map(pictureless, homebrew_from_list(tables, _SOURCE)))


def deck_of(table: Table, source: str = _SOURCE) -> Deck:
    """The deck that a request states, legal or not."""
    return without_pictures(deck_from_table(table, source))


def legal_deck(table: Table, rules: RuleSet, source: str = _SOURCE) -> Deck:
    deck = deck_of(table, source)
    require_legal(deck, rules)
    return deck


def on_the_bench(table: Table) -> Deck:
    """The deck with the homebrew of which it holds no copy too, so that one can be put back."""
    return replace(deck_of(table), homebrew=homebrew_of(table.get("homebrew", [])))


def built(character: Character, options: BuildOptions, old: Table | None) -> Deck:
    if old is None:
        deck = build(character, options)
    else:  # the approvals are those of the options alone, so that one can be withdrawn
        deck = rebuild(character, replace(deck_of(old), allow=()), options)
    return replace(deck, homebrew=options.homebrew)


def laid_out(deck: Deck, rules: RuleSet) -> Table:
    """The deck, the verdict on it, and the cards that it holds or could hold, in groups."""
    verdict = check(deck, rules)
    return {
        "deck": deck.to_dict(),
        "size": deck.size,
        "problems": [*map(reworded, verdict.problems)],
        "warnings": [*map(reworded, verdict.warnings)],
        "groups": [group for group in _groups(deck, rules) if group["cards"]],
    }


def _groups(deck: Deck, rules: RuleSet) -> Iterator[Table]:
    known = catalog(rules, deck.homebrew)
    core, allowed = core_cards(known), allowances(deck.character, deck.allow, known)
    placed = {card.id for cards in (core, *(each.cards for each in allowed)) for card in cards}

    def group(title: str, reason: str, most: int, cards: Iterable[Card]) -> Table:
        shown = [_shown(card, rules) for card in cards]
        held = sum(deck.cards.get(card["id"], 0) for card in shown)
        return {"title": title, "reason": reason, "most": most, "held": held, "cards": shown}

    strays = (known[key] for key in deck.cards if key not in placed)
    yield group("Not allowed", "these need a higher rank, or the table's approval", 0, strays)
    sets = counted(deck.sets, "set")
    for each in allowed:
        title = f"{each.noun[0].upper()}{each.noun[1:]}s"
        yield group(title, f"{sets} × {each.reason}", deck.sets * each.per_set, each.cards)
    whole = all(deck.cards.get(card.id) == deck.sets for card in core)
    reason = f"{sets}, so exactly {deck.sets} of each"
    yield group("Core cards", reason, deck.sets * len(core), core) | {"fixed": whole}


def _shown(card: Card, rules: RuleSet) -> Table:
    squares = f" on {', '.join(map(str, card.squares))}" if card.squares else ""
    text = f"{card.name}, {card.kind.replace('-', ' ')}{squares}."
    return {
        "id": card.id,
        "name": card.name,
        "text": " ".join([text, *sentences(card, rules)]),
        "homebrew": None if card.id in standard_cards() else card.to_dict(),
    }
