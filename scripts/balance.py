"""Measure the game's balance and write docs/balance.md. It takes a few minutes."""

from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path

from swordmaster import Character, build_deck
from swordmaster.cards.card import Group
from swordmaster.cards.catalog import load_rules, standard_cards
from swordmaster.cards.rules import RULE_SETS
from swordmaster.deckbuilder.allowances import styles
from swordmaster.engine.duel.bots import BOTS, find_bot
from swordmaster.engine.duel.matchup import Matchup
from swordmaster.engine.duel.simulation import simulate_matchup

PAGE = Path(__file__).parents[1] / "docs" / "balance.md"
STEADY, SEARCH = BOTS["steady"], find_bot("search:60")
DUELS, SEARCHED_DUELS, SCREENING_DUELS = 6000, 250, 600
USUAL = "storyteller"
COLUMNS = list(product(RULE_SETS, (18, 24)))
HEADINGS = [f"`{rules}` {endurance}" for rules, endurance in COLUMNS]


@cache
def deck(rules, endurance, dodge=2, melee=2, **options):
    total = endurance // 2
    strength, agility, stamina = (total // 3 + (n < total % 3) for n in range(3))
    skills = {"dodge": dodge, "melee": melee, "subterfuge": 3, "alertness": 3, "brawl": 3}
    who = Character(name="A", strength=strength, agility=agility, stamina=stamina, skills=skills)
    return build_deck(who, rules=rules, **options)


def play(a, b, rules, bots=(STEADY, STEADY), n=DUELS, seed=1):
    return simulate_matchup(Matchup.of(a, b, load_rules(rules)), bots, n, seed)


def table(first, headings, rows):
    lines = [[first, *headings], ["---"] * (len(headings) + 1), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def row(label, measure):
    """`measure(rules, endurance)` gives a share."""
    return [label, *(f"{measure(*column):.0%}" for column in COLUMNS)]


def duels_row(label, a, b=deck, bots=(STEADY, STEADY)):
    return row(label, lambda rules, e: play(a(rules, e), b(rules, e), rules, bots).win_rate)


def shape():
    mirror = cache(lambda rules, e: play(deck(rules, e), deck(rules, e), rules))
    rows = [row("The first mover wins", lambda *c: mirror(*c).first_mover_wins / DUELS)]
    for ending in ("head-shot", "exhaustion"):
        rows.append(row(f"Ends by {ending}", lambda *c, e=ending: mirror(*c).endings[e] / DUELS))
    rows.append(["Turns, on average", *(f"{mirror(*c).mean_turns:.0f}" for c in COLUMNS)])
    return table("In a mirror match", HEADINGS, rows)


def traits():
    rows = [
        duels_row("+1 Strength, Agility or Stamina", lambda r, e: deck(r, e + 2)),
        duels_row("+1 Dodge", lambda r, e: deck(r, e, dodge=3)),
        duels_row("+1 Melee", lambda r, e: deck(r, e, melee=3)),
        duels_row(
            "Melee 4 against Melee 0",
            lambda r, e: deck(r, e, melee=4),
            lambda r, e: deck(r, e, melee=0),
        ),
    ]
    rows += [
        duels_row(f"`--style {style}` against balanced", lambda r, e, s=style: deck(r, e, style=s))
        for style in list(styles())[1:]
    ]
    return table("Wins for", HEADINGS, rows)


def bare(rules, endurance):
    """Three sets and six dodges: legal with no maneuver, and with four more cards of any kind."""
    return deck(rules, endurance, melee=0, sets=3)


def with_four(card, rules, endurance):
    plain = bare(rules, endurance)
    return replace(plain, cards={**plain.cards, card.id: plain.cards.get(card.id, 0) + 4})


def searched(card):
    runs = [
        play(
            with_four(card, USUAL, e),
            bare(USUAL, e),
            USUAL,
            (SEARCH, SEARCH),
            SEARCHED_DUELS,
            seed=e,
        )
        for e in (18, 24)
    ]
    return f"{sum(run.win_rate for run in runs) / len(runs):.0%}"


def cards(group):
    rows = []
    for card in (each for each in standard_cards().values() if each.group is group):
        rows.append(duels_row(card.name, lambda r, e, c=card: with_four(c, r, e), bare))
        rows[-1] += [searched(card)] if group is Group.MANEUVER else []
    return table("Four copies of", HEADINGS + ["`search`"] * (group is Group.MANEUVER), rows)


def habits():
    always, never = replace(STEADY, always_power=True), replace(STEADY, never_attack=True)
    rows = [duels_row("Always declares a Power Attack", deck, bots=(always, STEADY))]
    for dodge in (2, 5, 10):
        label = f"Never attacks, with Dodge {dodge}"
        rows.append(
            row(
                label,
                lambda rules, e, d=dodge: (
                    play(
                        deck(rules, e, d), deck(rules, e), rules, (never, STEADY), DUELS // 6
                    ).win_rate
                ),
            )
        )
    return table("Wins for a fighter who", HEADINGS, rows)


def harmful_dots(rules):
    """Screens every step cheaply, then measures the suspects again on fresh seeds."""
    steps = [
        (trait, before, tuple(n + more for n, more in zip(before, step, strict=True)))
        for before in product((12, 18, 24, 30), range(6), range(6))
        for trait, step in (("an attribute", (2, 0, 0)), ("Dodge", (0, 1, 0)), ("Melee", (0, 0, 1)))
    ]
    rates = []
    for trait, before, after in steps:
        pair = deck(rules, *after), deck(rules, *before)
        if play(*pair, rules, n=SCREENING_DUELS).win_rate < 0.57:
            rates.append((play(*pair, rules, n=2 * DUELS, seed=2).win_rate, trait, before))
    rate, trait, before = min(rates)
    who = "Endurance {}, Dodge {}, Melee {}".format(*before)
    return (
        f"- `{rules}`: {sum(each[0] < 0.48 for each in rates)} of {len(steps)} dots win less than "
        f"48%. The poorest is a dot in {trait} at {who}, which wins {rate:.1%}."
    )


def main():
    dots = "\n".join(map(harmful_dots, RULE_SETS))
    PAGE.write_text(
        f"""\
# Balance

Figures for a table that is choosing its house rules. `python scripts/balance.py` writes this page.

Each figure is from {DUELS:,} duels between `steady` bots, so is good to about a point. Columns are
the rule set and the Endurance. Fighters have Dodge 2 and Melee 2 unless a row says otherwise.
People play differently: [Performance](performance.md#bots) says how far skill moves the odds.

## The shape of a duel

{shape()}

## What a dot is worth

{traits()}

Does one more dot ever hurt? Tried at Endurance 12 to 30 with Dodge and Melee 0 to 5, the builder's
new deck against its old one:

{dots}

## What a card is worth

Four copies are added to a deck of three sets and six dodges, which then plays the same deck without
them. The special attacks are tuned to win 50–65% under `storyteller`. The last column is a check by
`{SEARCH.name}` on both sides, under `storyteller`: {2 * SEARCHED_DUELS} duels, good to 4 points.
Under `classic`, bots fight long duels in which the thicker draw pile and the first wound count for
much, so small changes to a deck swing the odds far.

{cards(Group.MANEUVER)}

{cards(Group.DODGE)}

{cards(Group.SKILL)}

## Power Attacks, and hiding behind a wall

Each plays an ordinary `steady` fighter. Near 50% in the first row means that always declaring a
Power Attack is as good as thinking about it. A fighter who never attacks can win only by the foe's
exhaustion; those rows are from {DUELS // 6:,} duels.

{habits()}
""",
        encoding="utf-8",
    )


if __name__ == "__main__":
    main()
