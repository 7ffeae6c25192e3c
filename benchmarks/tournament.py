"""A 20-fighter tournament at ±1%, from the sheets to the written report."""

import os
import tempfile
from pathlib import Path
from random import Random

from measuring import ANSELM, MARA, report, swordmaster

TRAITS = ("strength", "agility", "stamina", "dodge", "melee")


def write_sheets(folder, count):
    dice = Random(1)
    for number in range(1, count + 1):
        ratings = "".join(f"{trait} = {dice.randint(1, 5)}\n" for trait in TRAITS)
        sheet = folder / f"fighter-{number}.toml"
        sheet.write_text(f'name = "Fighter {number}"\n{ratings}')
        yield sheet


def cpu_seconds():
    times = os.times()
    return times.children_user + times.children_system


def main():
    with tempfile.TemporaryDirectory() as scratch:
        page, sheets = Path(scratch) / "report.html", list(write_sheets(Path(scratch), 20))
        swordmaster("tournament", MARA, ANSELM, "-n", 1, "-o", page)  # compiles, if need be
        before = cpu_seconds()
        run = swordmaster("tournament", *sheets, "--seed", 1, "-o", page)
        report("20 fighters at ±1%, with the report", run.seconds, "s", under=30)
        report("  processor time", cpu_seconds() - before, "s")
        report("  peak memory", run.megabytes, "MB")
        report("  the page", page.stat().st_size / 1000, "kB")


if __name__ == "__main__":
    main()
