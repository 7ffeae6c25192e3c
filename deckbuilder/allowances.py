"""What a character may put in a deck for each set, and which cards a style fills that with."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from swordmaster.cards.card import GEAR, Card, Group, Needs, skill_name
from swordmaster.cards.catalog import Catalog, optional_cards, standard_cards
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
    on_top: bool = False
    """Whether it is left out when the sets are counted, so that a dot never costs a set."""

    def is_like(self, other: "Allowance") -> bool:
        """Whether it is the same allowance, at another rating."""
        return (self.noun, self.on_top) == (other.noun, other.on_top)

    def room(self, sets: int) -> int:
        return 1 if self.group is Group.STANDING else sets * self.per_set


def core_cards(cards: Catalog, rules: RuleSet | None = None) -> tuple[Card, ...]:
    return _in_group(_unbanned(cards, rules), Group.CORE)


def allowances(
    character: Character, allow: Iterable[str], cards: Catalog, rules: RuleSet | None = None
) -> list[Allowance]:
    """Dodges, maneuvers, the cards of each approved skill, personal ones and standing ones."""
    cards, approved, found = _unbanned(cards, rules), list(dict.fromkeys(allow)), []
    for group, skill in ((Group.DODGE, "dodge"), (Group.MANEUVER, "melee")):
        offered, rating = _in_group(cards, group), character.skill(skill)
        reason = f"{skill_name(skill)} {rating}"
        found.append(Allowance(group, group.value, reason, rating * bool(offered), offered))
    earned = [
        card
        for card in cards.values()
        if (card.needs or card.standing)
        and character.meets(card.needs)
        and {*(card.needs.approvals if card.needs else ())} <= {*approved}
    ]
    drawn = [(card, card.needs) for card in earned if card.needs and not card.standing]
    for skill in approved:
        found += _of_skill(
            skill, character, [(c, needs) for c, needs in drawn if needs.skill == skill]
        )
    if personal := tuple(card for card, needs in drawn if not needs.skill):
        found.append(Allowance(Group.SKILL, "personal card", "1", 1, personal, on_top=True))
    standing = (card for card in earned if card.standing)
    return found + [Allowance(Group.STANDING, card.name, "", 0, (card,)) for card in standing]


def _of_skill(
    skill: str, character: Character, earned: list[tuple[Card, Needs]]
) -> list[Allowance]:
    noun, rating = f"{skill_name(skill)} card", character.skill(skill)
    plain = tuple(card for card, needs in earned if not needs.per_rank)
    by_rank = tuple(card for card, needs in earned if needs.per_rank)
    found = []
    if plain or not (by_rank or skill == GEAR or skill in optional_cards()):
        found.append(Allowance(Group.SKILL, noun, str(int(bool(plain))), int(bool(plain)), plain))
    if by_rank:
        reason = f"{skill_name(skill)} {rating}"
        found.append(Allowance(Group.SKILL, noun, reason, rating, by_rank, on_top=True))
    return found


def _unbanned(cards: Catalog, rules: RuleSet | None) -> Catalog:
    banned = rules.banned if rules else ()
    return {key: card for key, card in cards.items() if key not in banned} if banned else cards


def comfortable_size(character: Character, rules: RuleSet) -> int:
    """A deck thinner than this lets exhaustion decide the duel."""
    return character.endurance_under(rules) + rules.spare_cards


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
    weights, room = _weights(style, allowance), allowance.room(sets)
    picked = Counter({c.id: held[c.id] for c in allowance.cards if c.id in held} if held else {})
    for _ in range(picked.total() - room):
        picked[max(+picked, key=lambda key: (picked[key], -weights.get(key, 0)))] -= 1
    for _ in range(room - picked.total()):
        picked[max(weights, key=lambda key: weights[key] / (2 * picked.get(key, 0) + 1))] += 1
    return picked


def _weights(style: Style, allowance: Allowance) -> dict[str, int]:
    offered = [card.id for card in allowance.cards]
    liked = {k: weight for k, weight in style.get(allowance.group, {}).items() if k in offered}
    homebrew = [key for key in offered if key not in standard_cards()]
    weights = dict.fromkeys(homebrew, max(liked.values(), default=1)) | liked
    return weights or dict.fromkeys(offered, 1)  # a rank may offer only what the style leaves out
