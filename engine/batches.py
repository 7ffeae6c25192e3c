"""Playing many duels of any game: in chunks, on threads, with the same result on any number."""

import os
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from swordmaster.engine.records import blank
from swordmaster.engine.summary import Summary, Tally, summary_of
from swordmaster.files.errors import InputError

MAX_DUELS = 10**10
MAX_JOBS = 256

T = TypeVar("T")
R = TypeVar("R")
Progress = Callable[[int, int], None]
"""Told (done, total) as the work goes on."""
PlayChunk = Callable[[int, int, Tally], None]
"""Plays (the first duel's index, how many) into a tally. It is called from several threads."""


def play_duels(
    play: PlayChunk,
    endings: Sequence[str],
    n: int,
    seed: int,
    *,
    chunk: int,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Summary:
    """Play duels 0 to n - 1. A `chunk` should take a few hundredths of a second."""
    if not 1 <= n <= MAX_DUELS:
        raise InputError(f"cannot play {n:,} duels; choose from 1 to {MAX_DUELS:,}")
    threads = thread_count(jobs)

    def play_from(first: int) -> Tally:
        tally: Tally = blank(Tally)
        play(first, min(chunk, n - first), tally)
        return tally

    total: Tally = blank(Tally)
    play(0, 0, total)  # compiles or loads the code before the clock starts
    started = time.perf_counter()
    for tally in in_order(play_from, range(0, n, chunk), threads):
        add_up(total, tally)
        if progress:
            progress(int(total.matches), n)
    return summary_of(total, endings, seed, time.perf_counter() - started)


def thread_count(jobs: int | None) -> int:
    if jobs is None:
        usable = getattr(os, "sched_getaffinity", None)
        return len(usable(0)) if usable else os.cpu_count() or 1
    if not 1 <= jobs <= MAX_JOBS:
        raise InputError(f"cannot use {jobs} threads; choose from 1 to {MAX_JOBS}")
    return jobs


def in_order(work: Callable[[T], R], items: Iterable[T], threads: int) -> Iterator[R]:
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
        pool.shutdown(cancel_futures=True)


def add_up(total: Any, part: Any) -> None:
    """Add each count of the record `part` to the same count of `total`."""
    for name in total.dtype.names:
        total[name] += part[name]
