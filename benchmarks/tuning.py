"""How long `tune` and `villain` take with their default budgets, as whole commands."""

import tempfile
from pathlib import Path

from measuring import ANSELM, MARA, report, swordmaster

FIELD = 40


def write_field(folder):
    for n in range(FIELD):
        Path(folder, f"foe-{n}.toml").write_text(
            f'name = "Foe {n}"\nstrength = {2 + n % 3}\nagility = {2 + n % 4}\nstamina = 3\n'
            f"dodge = {n % 5}\nmelee = {1 + n // 10}\n"
        )


def main():
    swordmaster("simulate", MARA, ANSELM, "-n", 1)  # compiling is not what is measured
    with tempfile.TemporaryDirectory() as folder:
        write_field(folder)
        for what, words in {
            "tune against one foe": ("--against", ANSELM),
            "tune against one foe, classic rules": ("--against", ANSELM, "--rules", "classic"),
            f"tune against a field of {FIELD}": ("--against", folder),
        }.items():
            report(what, swordmaster("tune", MARA, *words, "--seed", 1).seconds, "s", under=20)
    report("villain", swordmaster("villain", MARA, "--odds", "60%", "--seed", 1).seconds, "s")


if __name__ == "__main__":
    main()
