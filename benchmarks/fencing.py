"""Chat fencing: solving as a whole process, and a million duels on one core."""

import tempfile
import time

from measuring import median_of, report, swordmaster

from swordmaster.engine.fencing.options import read_options
from swordmaster.engine.fencing.simulation import BOTS, simulate

with tempfile.TemporaryDirectory() as cache:

    def solve():
        return swordmaster("fencing", "solve", SWORDMASTER_CACHE=cache).seconds

    report("fencing solve, first run", solve(), "s")
    report("fencing solve", median_of(3, solve), "s", under=3)

for bot in BOTS:
    simulate(read_options(), (bot, bot), 1, seed=1)
    started = time.process_time()
    summary = simulate(read_options(), (bot, bot), 1_000_000, seed=1, jobs=1)
    report(f"a million duels, {bot}: processor time", time.process_time() - started, "s", under=2)
    report(f"a million duels, {bot}: wall time", summary.seconds, "s", under=2)
