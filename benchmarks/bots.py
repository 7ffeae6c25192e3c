"""How strong the bots are, and how far their odds differ. It takes some minutes."""

import argparse
import logging
from itertools import combinations

from measuring import EXAMPLES

from swordmaster import build_deck, simulate
from swordmaster.engine.summary import wilson

logging.getLogger("swordmaster").setLevel(logging.ERROR)
DECKS = [build_deck(sheet) for sheet in sorted(EXAMPLES.iterdir()) if sheet.is_file()]


def mirror_matches(bot, foe, duels, rules):
    runs = [
        simulate(deck, deck, duels // len(DECKS), seed=seed, bot_a=bot, bot_b=foe, rules=rules)
        for seed, deck in enumerate(DECKS)
    ]
    wins, matches = sum(run.wins[0] for run in runs), sum(run.matches for run in runs)
    low, high = wilson(wins, matches)
    rate = f"{wins / matches:.1%} ({low:.1%} to {high:.1%}, {matches:,} duels)"
    print(f"{rules}: {bot} beats {foe} {rate}", flush=True)


def disagreement(bot, duels):
    """Only where the fight is in doubt: on a foregone one, all bots agree."""
    for a, b in combinations(DECKS, 2):
        steady = simulate(a, b, 20_000, seed=1).win_rate
        if 0.1 < steady < 0.9:
            searched = simulate(a, b, duels, seed=1, bot_a=bot, bot_b=bot)
            low, high = searched.interval
            rates = f"steady {steady:.0%}, {bot} {searched.win_rate:.0%} ({low:.0%} to {high:.0%})"
            print(f"{a.name} against {b.name}: {rates}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--duels", type=int, default=300, help="for each row that uses search")
    duels = parser.parse_args().duels
    for rules in ("storyteller", "classic"):
        mirror_matches("steady", "random", 60_000, rules)
    for bot in ("search:30", "search:300", "search"):
        mirror_matches(bot, "steady", duels, "storyteller")
    mirror_matches("search", "steady", duels // 5, "classic")
    disagreement("search:200", 2 * duels)


if __name__ == "__main__":
    main()
