"""The rules in force, in few words: for the rules cards, the play aid and the table's help."""

from swordmaster.cards.effects import MAX_ATTACKS
from swordmaster.cards.rules import DuelTo, RuleSet
from swordmaster.files.messages import counted

Points = dict[str, str]
"""Each point's text, by the words that lead it."""

FOOTNOTE = "* Our ruling. Unofficial fan-made cards."


def summary(rules: RuleSet) -> dict[str, Points]:
    """All that a duel needs, by heading. A star marks what the article does not say."""
    parts = {
        "Setting up": _setting_up(rules),
        "Your turn": _turn(rules),
        "Power and hiding": _power(rules),
        "Tempo": _tempo(rules),
    }
    return {heading: points for heading, points in parts.items() if points}


def goal(rules: RuleSet) -> str:
    aim = {
        DuelTo.DEATH: "Bring the foe's Endurance to 0",
        DuelTo.YIELD: "Bring the foe to half their full Endurance",
        DuelTo.FIRST_BLOOD: "Land the first hit, or bring the foe to 0",
    }[rules.duel_to]
    has_head_shot = "head-shot" not in rules.banned and rules.duel_to is not DuelTo.FIRST_BLOOD
    return f"{aim}{', or hit with Head Shot' * has_head_shot}."


def _hand(rules: RuleSet) -> str:
    return "your Endurance" + f" ({rules.hand_limit} at most)" * bool(rules.hand_limit)


def _setting_up(rules: RuleSet) -> Points:
    return {
        "Set-up.": "Lay out the pale cards, and any that are in play from the start. Put a coin on "
        f"your Endurance. Shuffle the rest, and draw as many cards as {_hand(rules)}. Toss for "
        "who starts*, then take turns.",
        "To win.": f"{goal(rules)} Damage comes off Endurance at once.",
        "The grid.": "Both of you read it as printed, not mirrored*. A defense covers an attack if "
        "it marks all of the attack's squares.",
        "Played cards.": "An attack, with any event, lies on the table until the foe has defended. "
        "Then all cards played go face up to their owners' discard piles, which are open*.",
        "Specials.": "Play at most one card marked SPECIAL a turn, in defense or in attack.",
    }


def _turn(rules: RuleSet) -> Points:
    hit = "If one hits, you are staggered: no attack this turn*." * rules.hit_stops_attack
    return {
        "1. Defend.": "If attacked, you may play up to one block or dodge for each attack. Each "
        "must cover one, and stops all that it covers*. A dodged attack does nothing. A blocked "
        f"one deals its blocked damage, if it has any. Any other hits. {hit}".rstrip(),
        "2. Attack.": f"You may play one attack{'' if hit else ', even if you were hit*'}. A block "
        "closes its squares: your attack may touch no square of a block that you played this turn. "
        "A dodge closes none.",
        "3. Draw.": "If you played no card, discard one*. Then draw or discard until your hand "
        f"equals {_hand(rules)}.",
        "Exhaustion.": f"If you must draw from an empty pile, lose {rules.exhaustion_damage} "
        "Endurance, shuffle your discards into a new pile, and go on (once a turn).",
    }


def _power(rules: RuleSet) -> Points:
    prices = [f"pay {rules.power_cost} Tempo*"] * bool(rules.power_cost)
    prices += ["exert"] * bool(rules.exertion_cards)
    most = f" At most {rules.power_attacks} a turn." * (rules.power_attacks < MAX_ATTACKS)
    points = {
        "Power Attack.": "Any basic attack (marked ATTACK, not SPECIAL*) may be one: say so"
        + "".join(f" and {price}" for price in prices)
        + f". It deals {rules.power_damage}, not {rules.hit_damage}, and "
        f"{rules.power_blocked_damage} if blocked. Whatever comes of it, the foe may hide their "
        f"first attack on their next turn.{most}",
        "Hidden": "means face down. It still avoids your closed squares, and may be a special "
        "attack"
        + (
            ", or a Power Attack if you say so*."
            if rules.hidden_power
            else ", but no Power Attack."
        ),
        "Guessing.": "Against a hidden attack, play any block or dodge; then it is turned over. If "
        "you guessed wrong, it hits, your card is spent, and a block still closes its squares*.",
    }
    if not rules.power_attacks:
        points["Power Attack."] = "There are none under these rules."
    if rules.exertion_cards:
        points["Exert"] = (
            f"once a turn, if your pile has {counted(rules.exertion_cards, 'card')}: turn them "
            "onto your discards. That buys a Power Attack; or a Power Block (blocked Power "
            "Attacks deal 0); or playing one block, dodge or basic attack among them, at once."
        )
    return points


def _tempo(rules: RuleSet) -> Points:
    if not rules.tempo_limit:
        return {}
    return {
        "Tempo*": f"is counted openly, from 0 to {rules.tempo_limit}. Whoever goes second starts "
        f"with {min(rules.tempo_second, rules.tempo_limit)}, the other with 0.",
        f"Gain {rules.tempo_for_defense}": "as soon as you have been attacked and no attack hit. "
        "Blocked damage is no hit.",
        "Waiting.": f"Also gain {rules.tempo_for_waiting} on any turn in which you make no "
        "attack, by choice or not.",
        "Unleash.": "After your attack, pay 1 Tempo for each further basic attack, up to "
        f"{MAX_ATTACKS} attacks in all. They lie face up, avoid your closed squares, and get "
        f"nothing from your event. As a Power Attack, one costs {1 + rules.power_cost}.",
        "Flurries.": "Spread your attacks, so that the foe needs several blocks. Those close their "
        "own grid.",
    }
