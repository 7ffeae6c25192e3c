"""What a character may put in a deck, for each set. The builder and the checker both ask here."""

from collections.abc import Iterable
from dataclasses import dataclass

from swordmaster.cards.card import Card, Group, skill_name
from swordmaster.cards.catalog import Catalog
from swordmaster.cards.rules import RuleSet
from swordmaster.deckbuilder.character import Character


@dataclass(frozen=True)
class Allowance:
    group: Group
    noun: str
    """What one of its cards is called: "dodge"."""
    reason: str
    """Where `per_set` comes from: "Dodge 2"."""
    per_set: int
    cards: tuple[Card, ...]
    """The cards that may fill it."""


def core_cards(cards: Catalog) -> tuple[Card, ...]:
    return _in_group(cards, Group.CORE)


def allowances(character: Character, allow: Iterable[str], cards: Catalog) -> list[Allowance]:
    """Dodges, maneuvers, and the cards of each approved skill."""
    found = []
    for group, skill in ((Group.DODGE, "dodge"), (Group.MANEUVER, "melee")):
        rating = character.skill(skill)
        reason = f"{skill_name(skill)} {rating}"
        found.append(Allowance(group, group.value, reason, rating, _in_group(cards, group)))
    for skill in dict.fromkeys(allow):
        within_rank = tuple(
            card
            for card in cards.values()
            if card.needs
            and card.needs.skill == skill
            and card.needs.rank <= character.skill(skill)
        )
        per_set = 1 if within_rank else 0
        noun = f"{skill_name(skill)} card"
        found.append(Allowance(Group.SKILL, noun, str(per_set), per_set, within_rank))
    return found


def comfortable_size(character: Character, rules: RuleSet) -> int:
    """A deck thinner than this lets exhaustion decide the duel."""
    return character.endurance + rules.spare_cards


def _in_group(cards: Catalog, group: Group) -> tuple[Card, ...]:
    return tuple(card for card in cards.values() if card.group is group)
