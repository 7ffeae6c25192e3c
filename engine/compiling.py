"""How the rules are compiled."""

import warnings
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

from swordmaster.engine.cache import Cache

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


def compiled(what: str) -> Callable[[F], F]:
    """Compile an entry point on first use, keep it on disk, and run it without the GIL.

    `what` names it to the user who has to wait.
    """

    def decorate(function: F) -> F:
        dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
        dispatcher._cache = Cache(function, what)
        return cast(F, dispatcher)

    return decorate
