"""Sets of up to 64 small numbers, each held in one integer."""

from collections.abc import Iterable
from typing import Any, cast

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload

from swordmaster.engine.compiling import inlined

_ALL = 2**64 - 1


def count(members: int) -> int:
    return (int(members) & _ALL).bit_count()


def lowest(members: int) -> int:
    """The smallest member of a set that is not empty."""
    return (int(members) & -int(members)).bit_length() - 1


def _one_instruction(function: Any, emit: Any) -> None:
    """In compiled code, have the processor do `function` in a single step."""
    signature = types.int64(types.int64)
    instruction = intrinsic(
        lambda typing, members: (signature, lambda context, builder, _, a: emit(builder, a[0]))
    )
    options = {"forceinline": True, "_nrt": False}
    overload(function, jit_options=options)(lambda members: lambda members: instruction(members))


_one_instruction(count, lambda builder, x: builder.ctpop(x))
_one_instruction(lowest, lambda builder, x: builder.cttz(x, cgutils.false_bit))


@inlined
def bit(member: int) -> int:
    return np.int64(1) << member  # type: ignore[return-value]


@inlined
def has(members: int, member: int) -> bool:
    return members >> member & 1 != 0


def set_of(members: Iterable[int]) -> int:
    return cast(int, np.uint64(sum({1 << member for member in members})).view(np.int64))


def members_of(members: int) -> list[int]:
    found = []
    left = int(members) & _ALL
    while left:
        found.append(lowest(left))
        left &= left - 1
    return found
