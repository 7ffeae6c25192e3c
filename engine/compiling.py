"""How the rules are compiled, and where the result is kept."""

import hashlib
import logging
import os
import sys
import tempfile
import warnings
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.extending import register_jitable
from platformdirs import user_cache_path

F = TypeVar("F", bound=Callable[..., Any])

# All state lives in records that the caller owns, so compiled code needs no reference counts.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}

if numba.config.DISABLE_JIT:  # the dice wrap around on purpose
    warnings.filterwarnings("ignore", "overflow encountered", RuntimeWarning)


def inner(function: F) -> F:
    """Compile a function into whatever compiled code calls it. From Python it is plain Python."""
    return cast(F, register_jitable(**_OPTIONS)(function))


def inlined(function: F) -> F:
    """As `inner`, for a small function on the hot path: never a call."""
    return cast(F, register_jitable(forceinline=True, **_OPTIONS)(function))


def compiled(function: F) -> F:
    """Compile an entry point on first use, keep it on disk, and run it without the GIL."""
    folder = _cache_folder(Path(function.__code__.co_filename).parent)
    usual = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(folder or "")
    try:
        return cast(F, numba.njit(cache=bool(folder), nogil=True, **_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = usual


@cache
def _cache_folder(game: Path) -> Path | None:
    """A folder named by the game's sources: numba itself misses changes in called functions."""
    digest = hashlib.sha256(f"{sys.version} {numba.__version__}".encode())
    for source in sorted({*Path(__file__).parent.glob("*.py"), *game.rglob("*.py")}):
        digest.update(source.read_bytes())
    home = Path(os.environ.get("SWORDMASTER_CACHE") or user_cache_path("swordmaster", False))
    folder = home / f"{game.name}-{digest.hexdigest()[:16]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        logging.getLogger("swordmaster").warning(
            "%s cannot be written, so the rules are compiled on every run; "
            "set SWORDMASTER_CACHE to a folder that can.",
            home,
        )
        return None
    return folder


class _Announcer(event.Listener):  # type: ignore[misc]
    """Says why nothing seems to happen, once, when one of our functions starts compiling."""

    announced = False

    def on_start(self, started: Any) -> None:
        ours = started.data["dispatcher"].py_func.__module__.startswith("swordmaster.")
        if ours and not self.announced:
            self.announced = True
            logging.getLogger("swordmaster").warning(
                "Compiling the rules for this computer. It takes up to half a minute, once."
            )

    def on_end(self, ended: Any) -> None:
        """The wait is over, and the command's own output shows it."""


event.register("numba:compile", _Announcer())
