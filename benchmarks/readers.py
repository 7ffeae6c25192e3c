"""The readers on huge and odd files. Four times the input should take about four times as long."""

import io
import sys
import tempfile
import time
from contextlib import redirect_stderr, suppress
from pathlib import Path

from measuring import report

from swordmaster import InputError, build_deck
from swordmaster.engine.dirllar.sheets import read_duelists
from swordmaster.engine.dirllar.table import load_table

SHEET = "Ana\nStrength 3, Dexterity 4, Stamina 2\n"
OPENINGS = {
    "notes": SHEET,
    "TOML": 'name = "Ana"\nstrength = 3\nagility = 4\nstamina = 2\n',
    "YAML": "name: Ana\nattributes: {strength: 3, dexterity: 4, stamina: 2}\n",
    "roster": "Name,Str,Dex,Sta\nAna,3,4,2\n",
    "deck list": "2 Duck\n2 Thrust\n",
    "Dirllar": "Tam: S 32, St 25, D 28, A 33, I 14, C 35, Foil 3\n",
}
FILLINGS = ["\n", " ", "\t", " \n", "[", "(", "<a ", "<!--", "9", ",", "a ", "# a\n", "Melee 3, "]
READERS = {"sheets": build_deck, "Dirllar sheets": read_duelists, "combat tables": load_table}


def seconds(read, text):
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "sheet")
        path.write_text(text, encoding="utf-8")
        started = time.process_time()
        with suppress(InputError), redirect_stderr(io.StringIO()):
            read(path)
        return time.process_time() - started


def worst(read, size):
    """The slowest file, and how much slower it is than one of a quarter the size."""
    cases = [(kind, filling) for kind in OPENINGS for filling in FILLINGS]

    def timed(case, size):
        return seconds(read, OPENINGS[case[0]] + case[1] * (size // len(case[1])))

    slowest, case = max((timed(case, size), case) for case in cases)
    return case, slowest, slowest / timed(case, size // 4)


def main(size=100_000):
    for what, read in READERS.items():
        (kind, filling), slowest, growth = worst(read, size)
        report(f"{what}: at worst, {kind} and {filling!r} over and over", slowest, "s", under=2)
        report("  against a quarter of that", growth, "x", under=8)
    roster = OPENINGS["roster"] + "Thug,3,2,3\n" * 1_500_000
    report("refusing 1.5 million rows", seconds(build_deck, roster), "s", under=1)
    keys = OPENINGS["TOML"] + "".join(f"key{n} = 1\n" for n in range(170_000))
    report("refusing 170,000 keys", seconds(build_deck, keys), "s", under=1)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
