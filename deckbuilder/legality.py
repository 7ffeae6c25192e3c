"""Whether a deck keeps the rules, and how to mend it if not."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from swordmaster.cards.card import skill_name
from swordmaster.cards.catalog import Catalog, catalog, load_rules
from swordmaster.cards.rules import RuleSet
from swordmaster.deckbuilder.allowances import Allowance, allowances, comfortable_size, core_cards
from swordmaster.deckbuilder.deck import MAX_SETS, Deck
from swordmaster.files.errors import RulesError, quoted
from swordmaster.files.messages import AddSet, Approve, Message, Wording, counted, listed, worded


@dataclass(frozen=True)
class Verdict:
    problems: tuple[str, ...] = ()
    """Every broken rule, each with its fix."""
    warnings: tuple[str, ...] = ()
    """What is legal but unwise."""

    @property
    def legal(self) -> bool:
        return not self.problems

    def to_dict(self, wording: Wording) -> dict[str, Any]:
        told = {key: [worded(each, wording) for each in said] for key, said in vars(self).items()}
        return {"legal": self.legal, **told}


def check(deck: Deck, rules: RuleSet | None = None) -> Verdict:
    rules = load_rules(rules)
    cards = catalog(rules, deck.homebrew)
    allowed = allowances(deck.character, deck.allow, cards)
    problems = (
        *_impossible_numbers(deck, cards),
        *_broken_sets(deck, cards),
        *(problem for allowance in allowed for problem in _excess(deck, allowance)),
        *_forbidden_skill_cards(deck, cards),
        *_too_small(deck, rules, allowed),
    )
    return Verdict(problems, tuple(warnings(deck, rules)))


def _impossible_numbers(deck: Deck, cards: Catalog) -> Iterator[str]:
    """What no deck file can hold, but a deck made in Python can."""
    if not 1 <= deck.sets <= MAX_SETS:
        yield f"a deck has 1 to {MAX_SETS} sets, not {deck.sets}: change the number of sets"
    for key, copies in deck.cards.items():
        if key not in cards:
            yield f"no card has the id {quoted(key)}: remove it"
        elif copies < 0:
            yield f"{copies} {cards[key]} is fewer than none: make it 0 or more"


def _broken_sets(deck: Deck, cards: Catalog) -> Iterator[str]:
    held = {card.name: deck.cards.get(card.id, 0) for card in core_cards(cards)}
    rule = f"{counted(deck.sets, 'set')} must hold exactly {deck.sets}"
    copies, *others = set(held.values())
    if not others and copies != deck.sets:
        fix = f"set sets = {copies}, or " if 1 <= copies <= MAX_SETS else ""
        yield f"{copies} of each core card; {rule}: {fix}{_change(copies, deck.sets)} of each"
        return
    for name, copies in held.items():
        if copies != deck.sets:
            yield f"{copies} {name}; {rule}: {_change(copies, deck.sets)}"


def _change(held: int, wanted: int) -> str:
    return f"add {wanted - held}" if held < wanted else f"remove {held - wanted}"


def _held(deck: Deck, allowance: Allowance) -> dict[str, int]:
    return {card.name: deck.cards[card.id] for card in allowance.cards if deck.cards.get(card.id)}


def _excess(deck: Deck, allowance: Allowance) -> Iterator[str]:
    held = _held(deck, allowance)
    total, most = sum(held.values()), deck.sets * allowance.per_set
    if held and total > most:
        yield (
            f"{listed(f'{copies} {name}' for name, copies in held.items())} "
            f"{'is' if total == 1 else 'are'} {counted(total, allowance.noun)}; "
            f"{counted(deck.sets, 'set')} × {allowance.reason} allow {most}: remove {total - most}"
        )


def _forbidden_skill_cards(deck: Deck, cards: Catalog) -> Iterator[str]:
    for key, card in cards.items():
        if not (card.needs and deck.cards.get(key)):
            continue
        skill, remove = card.needs.skill, f"remove {deck.cards[key]}"
        rating = deck.character.skill(skill)
        if rating < card.needs.rank:
            yield f"{card} needs {card.needs}; {deck.name} has {rating}: {remove}"
        if skill not in deck.allow:
            cause = f"{card} needs the table's approval of {skill_name(skill)}: "
            yield Message(cause, Approve(skill), f", or {remove}")


def _too_small(deck: Deck, rules: RuleSet, allowed: list[Allowance]) -> Iterator[str]:
    short = rules.minimum_deck - deck.size
    if short > 0:
        room = sum(max(0, deck.sets * a.per_set - sum(_held(deck, a).values())) for a in allowed)
        how = "the allowances have room" if room >= short else "that may take " + Message(AddSet())
        yield (
            f"{counted(deck.size, 'card')}; a deck needs at least {rules.minimum_deck}: "
            f"add {short} (" + how + ")"
        )


def warnings(deck: Deck, rules: RuleSet) -> Iterator[str]:
    """What is legal but unwise: a thin draw pile."""
    wanted = comfortable_size(deck.character, rules)
    if rules.minimum_deck <= deck.size < wanted:
        yield (
            f"{deck.size} cards are fewer than Endurance {deck.endurance} + {rules.spare_cards} = "
            f"{wanted}, so {deck.name} will be exhausted early; "
            + Message(AddSet())
            + " would help"
        )


def require_legal(deck: Deck, rules: RuleSet, source: str = "") -> Verdict:
    """The verdict on a legal deck, with its warnings; for any other, an error with its problems."""
    verdict = check(deck, rules)
    if not verdict.legal:
        where = f"{source}: " if source else ""
        raise RulesError(f"{where}{deck.name}'s deck is not legal:", verdict.problems)
    return verdict
