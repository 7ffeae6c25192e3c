"""How the rules are compiled."""

import warnings
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.extending import register_jitable

from swordmaster.engine.cache import Cache

F = TypeVar("F", bound=Callable[..., Any])

# All state lives in records that the caller owns, so compiled code needs no reference counts.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}

if numba.config.DISABLE_JIT:  # the dice wrap around on purpose
    warnings.filterwarnings("ignore", "overflow encountered", RuntimeWarning)


class _Unloaded:
    """The code generator, for a library that is never loaded and so has no environment to set."""

    def __init__(self, codegen: Any) -> None:
        self._codegen = codegen

    def __getattr__(self, name: str) -> Any:
        return getattr(self._codegen, name)

    def set_env(self, name: str, environment: Any) -> None:
        """There is nowhere to put it."""


class _LinkedOnly(JITCodeLibrary):  # type: ignore[misc]
    """numba optimises and assembles every function with all that it calls, so the deepest are done
    a dozen times over. An inner function needs neither: its entry point does both, once.
    """

    attribute: str

    @property
    def codegen(self) -> _Unloaded:
        return _Unloaded(self._codegen)

    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            if not function.is_declaration:
                function.attributes.add(self.attribute)
        super().add_ir_module(module)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        """Left to the entry point."""

    def _finalize_final_module(self) -> None:
        self._finalized = True


def _linked(function: F, attribute: str) -> F:
    """`attribute` is LLVM's word for how the function is to be compiled."""

    class Pipeline(Compiler):  # type: ignore[misc]
        def compile_extra(self, source: Callable[..., Any]) -> Any:
            self.state.library = _LinkedOnly(self.state.targetctx.codegen(), source.__qualname__)
            self.state.library.attribute = attribute
            return super().compile_extra(source)

    return cast(F, register_jitable(pipeline_class=Pipeline, **_OPTIONS)(function))


def inner(function: F) -> F:
    """Compile a function into whatever compiled code calls it. From Python it is plain Python.

    It uses no vector instructions. The rules' loops are too short to gain by them, and one AVX-512
    instruction a duel is enough to slow some Intel processors by a third.
    """
    return _linked(function, "noimplicitfloat")


def inlined(function: F) -> F:
    """As `inner`, for a small function on the hot path: never a call."""
    return _linked(function, "alwaysinline")


def vectorized(function: F) -> F:
    """As `inner`, for long rows of arithmetic. Calling an `inner` one would forbid its vectors."""
    return _linked(function, "noinline")


def compiled(what: str) -> Callable[[F], F]:
    """Compile an entry point on first use, keep it on disk, and run it without the GIL.

    `what` names it to the user who has to wait.
    """

    def decorate(function: F) -> F:
        dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
        dispatcher._cache = Cache(function, what)
        return cast(F, dispatcher)

    return decorate


def needs_compiling(entry_point: Any) -> bool:
    """Whether the first call would have to wait for the compiler."""
    return not numba.config.DISABLE_JIT and bool(entry_point._cache.is_empty)
