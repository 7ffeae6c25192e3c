"""Rosters, from a CSV file to a folder of deck files, as a user waits for them."""

import random
import tempfile
from pathlib import Path

from measuring import median_of, report, swordmaster


def roster(size):
    dice = random.Random(size)
    rows = ["Name,Strength,Dexterity,Stamina,Dodge,Melee,Brawl"]
    for number in range(size):
        ratings = [dice.randint(least, 5) for least in (1, 1, 1, 0, 0, 0)]
        rows.append(",".join([f"Villain {number}", *map(str, ratings)]))
    return "\n".join(rows)


def seconds_to_build(size):
    with tempfile.TemporaryDirectory() as scratch:
        sheet, decks = Path(scratch, "roster.csv"), Path(scratch, "decks")
        sheet.write_text(roster(size), encoding="utf-8")
        seconds = swordmaster("build", sheet, "-o", decks).seconds
        if len(list(decks.iterdir())) != size:
            raise SystemExit("a deck is missing")
        return seconds


def main():
    small, large = median_of(3, lambda: seconds_to_build(1000)), seconds_to_build(10_000)
    report("a roster of 1,000, built and written", small, "s", under=3)
    report("a roster of 10,000", large, "s", under=30)
    report("  against 1,000", large / small, "x")


if __name__ == "__main__":
    main()
