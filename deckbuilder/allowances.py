"""What a character may put in a deck for each set, and which cards a style fills that with."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from swordmaster.cards.card import Card, Group, skill_name
from swordmaster.cards.catalog import Catalog, standard_cards
from swordmaster.cards.rules import RuleSet
from swordmaster.deckbuilder.character import Character
from swordmaster.files.documents import shipped_table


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


DEFAULT_STYLE = "balanced"
Style = Mapping[str, Mapping[str, int]]
"""Weights by group, then card id."""


@cache
def styles() -> dict[str, Style]:
    return shipped_table("styles.toml")


def weights_of(style: str, rules: RuleSet) -> Style:
    own = rules.balanced_style.items() if style == DEFAULT_STYLE else ()
    return {**styles()[style], **dict(own)}


def pick(
    style: Style, allowance: Allowance, sets: int, held: Mapping[str, int] | None = None
) -> Counter[str]:
    """Fill the allowance in proportion to the style's weights (Sainte-Laguë's method).

    Cards already `held` stay as far as there is room; the most numerous go first.
    """
    weights, room = _weights(style, allowance), sets * allowance.per_set
    picked = Counter({c.id: held[c.id] for c in allowance.cards if c.id in held} if held else {})
    for _ in range(picked.total() - room):
        picked[max(+picked, key=lambda key: (picked[key], -weights.get(key, 0)))] -= 1
    for _ in range(room - picked.total()):
        picked[max(weights, key=lambda key: weights[key] / (2 * picked.get(key, 0) + 1))] += 1
    return picked


def _weights(style: Style, allowance: Allowance) -> dict[str, int]:
    offered = [card.id for card in allowance.cards]
    liked = {k: weight for k, weight in style[allowance.group].items() if k in offered}
    homebrew = [key for key in offered if key not in standard_cards()]
    weights = dict.fromkeys(homebrew, max(liked.values(), default=1)) | liked
    return weights or dict.fromkeys(offered, 1)  # a rank may offer only what the style leaves out
