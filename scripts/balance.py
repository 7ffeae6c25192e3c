"""Measure the game's balance and write docs/balance.md, in about ten minutes.

Name a table, as in `flow` or `gear`, to print that one alone.
"""

import sys
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path

from swordmaster import Character, build_deck
from swordmaster.cards.card import Group
from swordmaster.cards.catalog import load_rules, optional_cards, standard_cards
from swordmaster.cards.rules import RULE_SETS
from swordmaster.engine.duel.bots import BOTS, find_bot
from swordmaster.engine.duel.flow import MEASURES
from swordmaster.engine.duel.matchup import Matchup
from swordmaster.engine.duel.simulation import simulate_matchup
from swordmaster.operations.studies.card_worth import card_worth
from swordmaster.operations.studies.players import EXPERT, ORDINARY

PAGE = Path(__file__).parents[1] / "docs" / "balance.md"
STEADY, SEARCH = BOTS["steady"], find_bot("search:200")
DUELS, FLOW_DUELS, SEARCHED_DUELS, SCREENING_DUELS = 3000, 5000, 500, 250
WITH_GEAR = RULE_SETS[:2]


@cache
def deck(rules, endurance=18, dodge=2, melee=2, weapon=None, armor=None, **powers):
    total = endurance // 2
    ratings = (total // 3 + (n < total % 3) for n in range(3))
    attributes = dict(zip(("strength", "agility", "stamina"), ratings, strict=True))
    skills = {"dodge": dodge, "melee": melee} | powers
    who = Character(name="A", skills=skills, weapon=weapon, armor=armor, **attributes)
    return build_deck(who, rules=rules, allow=["gear", *powers])


def play(a, b, rules, bots=EXPERT, n=DUELS, seed=1, **more):
    return simulate_matchup(Matchup.of(a, b, load_rules(rules)), bots, n, seed, **more)


def wins(rules, a, b=None, bots=EXPERT):
    """`a` and `b` say how each fighter differs from the usual one."""
    return f"{play(deck(rules, **a), deck(rules, **b or {}), rules, bots).win_rate:.0%}"


def table(first, headings, rows):
    lines = [[first, *headings], ["---"] * (len(headings) + 1), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def by_rules(first, measures, rule_sets=RULE_SETS):
    rows = [[label, *map(measure, rule_sets)] for label, measure in measures.items()]
    return table(first, [f"`{each}`" for each in rule_sets], rows)


def flow():
    def measured(rules, bots, n=FLOW_DUELS):
        return play(*[deck(rules, melee=3)] * 2, rules, bots, n, flow=True)

    columns = {f"`{rules}`": measured(rules, EXPERT) for rules in RULE_SETS}
    columns["`swashbuckler`, `steady`"] = measured("swashbuckler", ORDINARY)
    columns[f"and `{SEARCH.name}`"] = measured("swashbuckler", (SEARCH, SEARCH), SEARCHED_DUELS)
    rows = [
        [each.name, each.goal, *(each.shown(run.flow[key]) for run in columns.values())]
        for key, each in MEASURES.items()
    ]
    beheaded = (f"{run.endings['head-shot'] / run.matches:.0%}" for run in columns.values())
    return table("", ["Goal", *columns], [*rows, ["Ends by Head Shot", "", *beheaded]])


def lengths():
    def turns(dodge):
        return lambda r: f"{play(*[deck(r, dodge=dodge)] * 2, r, n=SEARCHED_DUELS).mean_turns:.0f}"

    return by_rules("Turns, if both have", {f"Dodge {n}": turns(n) for n in (0, 2, 3, 5)})


def dots():
    steps = {"An attribute": {"endurance": 20}, "Dodge": {"dodge": 3}, "Melee": {"melee": 3}}
    return by_rules("One more dot in", {k: lambda r, a=a: wins(r, a) for k, a in steps.items()})


def harmful_dots(rules):
    """Screens every step cheaply, then measures the suspects twice more on fresh seeds."""
    steps = [
        (trait, before, tuple(n + more for n, more in zip(before, step, strict=True)))
        for before in product((12, 18, 24, 30), range(6), range(6))
        for trait, step in (("an attribute", (2, 0, 0)), ("Dodge", (0, 1, 0)), ("Melee", (0, 0, 1)))
    ]
    left = [(0, *step) for step in steps]
    for seed, (n, kept) in enumerate(((SCREENING_DUELS, 60), (1000, 8), (2 * DUELS, 8))):
        rates = (
            (play(deck(rules, *b), deck(rules, *a), rules, n=n, seed=seed).win_rate, trait, a, b)
            for _, trait, a, b in left
        )
        left = sorted(rates)[:kept]
    rate, trait, before, after = left[0]
    ordinary = play(deck(rules, *after), deck(rules, *before), rules, ORDINARY).win_rate
    who = "Endurance {}, Dodge {}, Melee {}".format(*before)
    count = sum(each[0] < 0.48 for each in left)
    return (
        f"- `{rules}`: {count or 'none'}{' or more' * (count == len(left))} under 48%. "
        f"The poorest is a dot in {trait} at {who}, which wins {rate:.1%} "
        f"({ordinary:.0%} between `steady` bots)."
    )


def cards(rule_sets=RULE_SETS):
    def worth(card):
        return lambda rules: f"{card_worth(card, load_rules(rules), EXPERT, DUELS):.0%}"

    groups = (Group.MANEUVER, Group.SKILL)
    chosen = {each.name: worth(each) for each in standard_cards().values() if each.group in groups}
    return by_rules("Four copies of", chosen, rule_sets)


def powers():
    rows = [
        [f"{power.title()}, `{rules}`"]
        + [wins(rules, {power: rank}, {power: rank - 1}) for rank in range(1, 6)]
        for power, rules in product(("celerity", "potence", "fortitude"), WITH_GEAR)
    ]
    return table("Against one rank less", [f"Rank {rank}" for rank in range(1, 6)], rows)


def gear():
    foes = {"Dodge 0": {"dodge": 0}, "Dodge 5": {"dodge": 5}, "Kevlar": {"armor": "kevlar"}}
    columns = list(product(WITH_GEAR, foes))
    rows = [
        [card.name] + [wins(r, foes[foe] | {card.kind: key}, foes[foe]) for r, foe in columns]
        for key, card in optional_cards().items()
        if card.kind == "weapon"
    ]
    armors = {
        card.name: lambda rules, key=key: wins(rules, {"armor": key})
        for key, card in optional_cards().items()
        if card.kind == "armor"
    }
    weapons = table("Both have", [f"`{rules}`, {foe}" for rules, foe in columns], rows)
    return f"{weapons}\n\n{by_rules('Armor', armors, WITH_GEAR)}"


def habits():
    def habit(name, foe, **traits):
        def measure(rules):
            applies = "tempo" not in name or load_rules(rules).tempo_limit
            bots = replace(STEADY, habit=name), BOTS[foe]
            return wins(rules, traits, bots=bots) if applies else ""

        return measure

    return by_rules(
        "`steady`, who",
        {
            "always declares a Power Attack, against `steady`": habit("always-power", "steady"),
            "always saves Tempo to the limit, against `steady`": habit("save-tempo", "steady"),
            "always spends Tempo at once, against `steady`": habit("spend-tempo", "steady"),
            "never attacks, against `expert`": habit("never-attack", "expert"),
            "never attacks, and has Dodge 5": habit("never-attack", "expert", dodge=5),
        },
    )


def page():
    harmful = "\n".join(map(harmful_dots, RULE_SETS))
    return f"""\
# Balance

How the rule sets play between `expert` bots. `python scripts/balance.py` writes this page. A figure
is from {DUELS:,} duels, so is good to two points. Fighters have Endurance 18, Dodge 2 and Melee 2
unless it says otherwise. No figure here comes from people's play.

## Flow

From {FLOW_DUELS:,} mirror duels at Melee 3 ({SEARCHED_DUELS} for `search`).
`swordmaster simulate A B --flow` explains each measure, and gives it for any house rules.

{flow()}

`swashbuckler` is tuned to the goals. `storyteller` is a trade of blows in which nobody keeps the
attack; experts are patient in it, and may wait for a thin deck to run out. `classic` is a long war
of attrition: Power Attacks cost cards, most duels see someone run out, and so a thick deck counts
for much. With Fortitude, armor and healing cards on both sides it often ends in a draw. Choose it
for the card game's feel, not for balance.

Dodges draw a duel out, so allow time for two agile fighters, or play to first blood:

{lengths()}

## What a dot is worth

{dots()}

Does one more dot ever hurt? There are 432 steps from Endurance 12 to 30 and Dodge and Melee 0 to 5.
The builder's new deck plays its old one at each, and the poorest are measured again:

{harmful}

A sixth dot of Melee can crowd the hand with maneuvers. Under `storyteller` a dot can also let the
builder make do with one set fewer, and an expert outlasts the thinner deck; `--sets` keeps the set.

## What a card is worth

Four copies join a deck with no maneuver, which then plays the same deck without them.
`swashbuckler`'s maneuvers are tuned to win 50–65%; the other two keep the numbers that people may
have printed.

{cards()}

## Powers and gear

{powers()}

A weapon plays a plain sword, and armor plays none:

{gear()}

## Dull habits

{habits()}
"""


if __name__ == "__main__":
    if tables := sys.argv[1:]:
        print(*(globals()[name]() for name in tables), sep="\n\n")
    else:
        PAGE.write_text(page(), encoding="utf-8")
