"""What the benchmarks share: running the command as a user does, and reporting against a goal."""

import os
import statistics
import subprocess
import sys
import time
from importlib import resources
from typing import NamedTuple

EXAMPLES = resources.files("swordmaster.data") / "examples"
MARA, ANSELM = str(EXAMPLES / "mara-voss.toml"), str(EXAMPLES / "brother-anselm.txt")


class Process(NamedTuple):
    seconds: float
    megabytes: float


def run_process(*command, **environment):
    """Wall time and peak memory of a whole process."""
    started = time.perf_counter()
    process = subprocess.Popen(
        list(map(str, command)),
        env=os.environ | environment,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"failed: {' '.join(map(str, command))}")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Process(time.perf_counter() - started, peak / 1e6)


def swordmaster(*words, **environment):
    return run_process(sys.executable, "-m", "swordmaster", *words, **environment)


def median_of(runs, measure):
    return statistics.median(measure() for _ in range(runs))


def report(what, value, unit="", *, at_least=None, under=None):
    figure = f"{value:,.0f}" if value >= 100 else f"{value:.2f}"
    verdict = ""
    if at_least is not None:
        verdict = f"goal {at_least:,} or more: {'met' if value >= at_least else 'MISSED'}"
    if under is not None:
        verdict = f"goal under {under:,}: {'met' if value < under else 'MISSED'}"
    print(f"{what:58} {figure:>11} {unit:4} {verdict}", flush=True)
