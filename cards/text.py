"""Rules text, made from the same numbers and effects that the engine plays."""

from typing import NamedTuple

from swordmaster.cards.card import Card
from swordmaster.cards.effects import MEANINGS, Effect, Kind
from swordmaster.cards.rules import RuleSet

_STOPS_BOTH = "If it hits: the foe may not attack that turn, nor block on their next turn."
_ONE_POWER = "One may be a Power Attack (exert)."


class Figures(NamedTuple):
    """The damage that an attack deals, plain or as a Power Attack."""

    hit: int
    blocked: int


def figures(card: Card, rules: RuleSet, power: bool = False) -> Figures:
    if card.kind is not Kind.ATTACK:
        return Figures(card.damage or 0, card.blocked_damage or 0)
    bonus = rules.thrust_bonus if Effect.THRUST_BONUS in card.effects else 0
    if power:
        return Figures(rules.power_damage + bonus, rules.power_blocked_damage)
    return Figures(rules.hit_damage + bonus, 0)


def is_always_power(card: Card, rules: RuleSet) -> bool:
    """Whether this event makes its attack a Power Attack, with no exertion."""
    return rules.head_shot_is_power and card.kind is Kind.EVENT and Effect.HIT_WINS in card.effects


def rules_text(card: Card, rules: RuleSet) -> str:
    return " ".join(sentences(card, rules))


def sentences(card: Card, rules: RuleSet) -> list[str]:
    """The card's rules text, one thought at a time."""
    told = [*_opening(card, rules), *effect_sentences(card, rules)]
    return [*told, f"Needs {card.needs}."] if card.needs else told


def effect_sentences(card: Card, rules: RuleSet) -> list[str]:
    """What the card does beyond what its kind and figures say."""
    attack = _subject(card)
    texts = {each: MEANINGS[each].text for each in Effect if each in card.effects}
    if {Effect.HIT_STOPS_ATTACK, Effect.HIT_STOPS_NEXT_BLOCK} <= texts.keys():
        del texts[Effect.HIT_STOPS_NEXT_BLOCK]
        texts[Effect.HIT_STOPS_ATTACK] = _STOPS_BOTH
    told = [text.format(attack=attack) for text in texts.values()]
    twice = Effect.TWO_ATTACKS in card.effects
    if card.bonus_damage:
        told.append(f"{'Each' if twice else 'It'} deals {card.bonus_damage} more if it hits.")
    if is_always_power(card, rules):
        free = ", without exerting" if rules.exertion_cards else ""
        told.append(f"{'Each' if twice else 'It'} is a Power Attack{free}.")
    elif twice:
        told.append(_ONE_POWER if rules.exertion_cards else "Each may be a Power Attack.")
    return [sentence for sentence in told if sentence]


def _subject(card: Card) -> str:
    if card.kind is not Kind.EVENT:
        return "This attack"
    return "Each" if Effect.TWO_ATTACKS in card.effects else "Your basic attack"


def _opening(card: Card, rules: RuleSet) -> list[str]:
    plain = figures(card, rules)
    match card.kind:
        case Kind.ATTACK:
            power = figures(card, rules, power=True)
            price = " (exert)" if rules.exertion_cards else ""
            return [
                f"Hit: {plain.hit} damage.",
                f"As a Power Attack{price}: {power.hit} damage, {power.blocked} if blocked, "
                "and the foe may hide their next attack.",
            ]
        case Kind.SPECIAL_ATTACK:
            return [f"Hit: {plain.hit} damage.", f"Blocked: {plain.blocked} damage."]
        case Kind.BLOCK:
            return ["Blocks attacks inside this area.", "You may not attack into it this turn."]
        case Kind.DODGE:
            return ["Attacks inside this area do nothing.", "Closes no area."]
        case Kind.EVENT:
            return [f"Play {card.timing}."]
