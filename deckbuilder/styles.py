"""Styles: which cards fill an allowance, the same way every time."""

from collections import Counter
from collections.abc import Mapping
from functools import cache

from swordmaster.cards.catalog import standard_cards
from swordmaster.cards.rules import RuleSet
from swordmaster.deckbuilder.allowances import Allowance
from swordmaster.files.documents import shipped_table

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
