"""One worker process for whatever is slow, so that moves stay quick.

Drawing, reading sheets and simulating take turns there. pdfium is not thread-safe, and a file
that hangs or crashes its reader must cost one request, never the server.
"""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
import traceback
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar, cast

from starlette.exceptions import HTTPException

from swordmaster.cards.card import Card
from swordmaster.cards.rules import RuleSet
from swordmaster.files.errors import SwordmasterError

CARD_WIDTH = 360
MAX_WAITING = 96
"""Room for every standard card's picture at once, and as many other jobs."""
MAX_CACHED_CARDS = 256
SECONDS_A_JOB = 60.0

Result = TypeVar("Result")
_log = logging.getLogger("swordmaster")


class JobWorker:
    def __init__(self, max_waiting: int = MAX_WAITING) -> None:
        self._max_waiting = max_waiting
        self._waiting = 0
        self._turns = ThreadPoolExecutor(1, "worker")
        self._lock = threading.Lock()
        self._worker: _Worker | None = None
        self._closed = False
        self._cards: OrderedDict[tuple[Card | None, str], asyncio.Future[bytes]] = OrderedDict()

    def start(self) -> None:
        """Start the worker now, so that the first job need not wait for it."""
        self._living_worker()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._worker:
                self._worker.stop()
        self._turns.shutdown(cancel_futures=True)

    async def run(self, job: Callable[[], Result], seconds: float = SECONDS_A_JOB) -> Result:
        """What `job`, a module's function or a `partial` of one, returns in the worker."""
        if self._waiting >= self._max_waiting:
            raise HTTPException(503, "the server has too much to do; try again in a moment")
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._turns.submit(self._do, job, seconds))
        finally:
            self._waiting -= 1

    async def card_png(self, card: Card | None, rules: RuleSet) -> bytes:
        """The card as it is printed, with no owner's name. None is the back."""
        key = (card, repr(rules) if card else "")
        if key not in self._cards:
            self._cards[key] = asyncio.ensure_future(self.run(partial(_draw, card, rules)))
            self._cards[key].add_done_callback(partial(self._forget_if_failed, key))
        self._cards.move_to_end(key)
        if len(self._cards) > MAX_CACHED_CARDS:
            self._cards.popitem(last=False)
        return await asyncio.shield(self._cards[key])  # others may be waiting for it too

    def _forget_if_failed(self, key: tuple[Card | None, str], done: asyncio.Future[bytes]) -> None:
        if done.cancelled() or done.exception():
            self._cards.pop(key, None)

    def _living_worker(self) -> "_Worker":
        with self._lock:
            if self._closed:
                raise HTTPException(503, "the server is stopping; start it again")
            if not (self._worker and self._worker.process.is_alive()):
                self._worker = _Worker()
            return self._worker

    def _do(self, job: Callable[[], Result], seconds: float) -> Result:
        worker = self._living_worker()
        try:
            worker.pipe.send(job)
            if not worker.pipe.poll(seconds):
                worker.stop()
                raise HTTPException(
                    503, f"that took over {seconds:g} seconds, and was stopped; try a smaller one"
                )
            result, error = worker.pipe.recv()
        except (EOFError, OSError):
            worker.stop()
            raise HTTPException(503, "that work broke off; try again, or another file") from None
        if isinstance(error, SwordmasterError):
            raise error
        if error:
            _log.error("%s", error)
            raise HTTPException(500, "Swordmaster has a fault; the server's terminal tells more")
        return cast(Result, result)


class _Worker:
    def __init__(self) -> None:
        spawning = multiprocessing.get_context("spawn")  # a fork would copy sockets and locks
        self.pipe, far_end = spawning.Pipe()
        self.process = spawning.Process(target=_work, args=(far_end,), daemon=True)
        self.process.start()
        far_end.close()

    def stop(self) -> None:
        self.process.kill()
        self.process.join()


def _work(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then stops us
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        while True:
            pipe.send(_outcome(pipe.recv()))
    except (EOFError, OSError):
        return


def _outcome(job: Callable[[], object]) -> tuple[object, SwordmasterError | str | None]:
    try:
        return job(), None
    except SwordmasterError as error:
        return None, error
    except Exception:
        return None, traceback.format_exc()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _draw(card: Card | None, rules: RuleSet) -> bytes:
    from swordmaster.printing.back import Back
    from swordmaster.printing.duel.card_face import card_face
    from swordmaster.printing.raster import face_image, png

    face = card_face(card, rules, owner="") if card else Back("Swordmaster")
    return png(face_image(face, CARD_WIDTH), dpi=None)
