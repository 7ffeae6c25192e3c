"""Whole commands, as a user waits for them: start-up, the first compile, and memory."""

import tempfile

from measuring import ANSELM, MARA, median_of, report, swordmaster


def main():
    with tempfile.TemporaryDirectory() as scratch:
        cache = {"SWORDMASTER_CACHE": f"{scratch}/cache"}
        prep = ("prep", MARA, ANSELM, "-o", f"{scratch}/out")
        report("first prep, which compiles", swordmaster(*prep, **cache).seconds, "s", under=30)
        report("prep", median_of(5, lambda: swordmaster(*prep, **cache).seconds), "s", under=3)
        report("build", median_of(9, lambda: swordmaster("build", MARA).seconds), "s", under=0.5)
        first = swordmaster("duel", MARA, ANSELM, **cache)
        report("first duel, which compiles", first.seconds, "s", under=30)
        long_run = swordmaster("simulate", MARA, ANSELM, "-n", 10_000_000, **cache)
        report("ten million steady duels", long_run.seconds, "s")
        report("  peak memory", long_run.megabytes, "MB", under=300)


if __name__ == "__main__":
    main()
