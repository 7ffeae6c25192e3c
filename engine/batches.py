"""Playing many duels of any game: in chunks, on threads, with the same result on any number."""

import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from typing import Any, TypeVar

from swordmaster.engine.precision import duels_needed, error_of
from swordmaster.engine.records import blank, copy_of
from swordmaster.engine.summary import Summary, Tally, summary_of
from swordmaster.files.errors import whole_number

MAX_DUELS = 10**10
MAX_JOBS = 256

T = TypeVar("T")
R = TypeVar("R")
Progress = Callable[[int, int], None]
"""Told (done, total) as the work goes on."""
PlayChunk = Callable[[int, int, Tally], None]
"""Plays (the first duel's index, how many) into a tally. It is called from several threads."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the `summary` of the duels that were counted by then."""

    def __init__(self, summary: Summary) -> None:
        super().__init__(f"after {summary.matches:,} duels")
        self.summary = summary


def duel_count(n: int | None, error: float | None, usual: int) -> int:
    """How many duels to play at most: an error to reach lifts the usual number."""
    if n is not None:
        return n
    return usual if error is None else MAX_DUELS


def play_duels(
    play: PlayChunk,
    endings: Sequence[str],
    n: int,
    seed: int,
    *,
    chunk: int,
    jobs: int | None = None,
    progress: Progress | None = None,
    error: float | None = None,
    threaded: bool = True,
) -> Summary:
    """Play duels 0 to n - 1, or up to the first chunk that leaves no more than this `error`.

    A `chunk` should take a few hundredths of a second. Chunks are counted in order, so where a
    run stops does not depend on the threads.
    """
    n = whole_number(n, "the number of duels", 1, MAX_DUELS)
    threads = thread_count(jobs)

    def play_from(first: int) -> Tally:
        tally: Tally = blank(Tally)
        play(first, min(chunk, n - first), tally)
        return tally

    total: Tally = blank(Tally)
    play(0, 0, total)  # compiles or loads the code before the clock starts
    started = time.perf_counter()
    firsts = range(0, n, chunk)
    tallies = in_order(play_from, firsts, threads) if threaded else (play_from(i) for i in firsts)
    try:
        with closing(tallies):
            for tally in tallies:
                total = _added(total, tally)
                goal = _goal(total, n, error)
                if progress:
                    progress(int(total.matches), goal)
                if total.matches == goal:
                    break
    except KeyboardInterrupt:
        if not total.matches:
            raise
        raise Interrupted(summary_of(total, endings, seed, time.perf_counter() - started)) from None
    return summary_of(total, endings, seed, time.perf_counter() - started)


def _goal(total: Tally, n: int, error: float | None) -> int:
    """How many duels the run will take, as far as can be told; those played, if they will do."""
    if error is None:
        return n
    wins, played = (int(total.wins[0]), int(total.wins[1])), int(total.matches)
    if error_of(wins, played) <= error:
        return played
    return min(n, max(played + 1, duels_needed(wins, played, error)))


def thread_count(jobs: int | None) -> int:
    if jobs is None:
        usable = getattr(os, "sched_getaffinity", None)
        return len(usable(0)) if usable else os.cpu_count() or 1
    return whole_number(jobs, "the number of threads", 1, MAX_JOBS)


def in_order(work: Callable[[T], R], items: Iterable[T], threads: int) -> Generator[R, None, None]:
    """`map` on threads. It runs only a little ahead, so memory stays flat and Ctrl-C answers."""
    pool = ThreadPoolExecutor(threads)
    running: deque[Future[R]] = deque()
    try:
        for item in items:
            running.append(pool.submit(work, item))
            if len(running) > 3 * threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _added(total: Any, part: Any) -> Any:
    """The sums of two records' counts, in a new one: Ctrl-C never finds a total half added."""
    both = copy_of(total)
    for name in both.dtype.names:
        both[name] += part[name]
    return both
