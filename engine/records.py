"""Records: compiled code's state, declared once as a Protocol that both mypy and numpy read.

class Fighter(Protocol):
    endurance: int
    discards: Annotated[Row[int], 64, np.int16]

numba rejects a nested record that directly follows a narrow field, so put flags last.
"""

from functools import cache
from typing import Annotated, Any, Protocol, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np

T = TypeVar("T")

Index = Annotated[int, "unsigned"]
"""A field that picks from a row, with no test for a negative place. Never subtract two of them."""

_SCALARS: dict[type, type] = {int: np.int64, float: np.float64, bool: np.bool_}


class Row(Protocol[T]):
    """A fixed-length array in a record. Annotate it with its length and, if narrow, its dtype."""

    def __getitem__(self, index: int, /) -> T: ...
    def __setitem__(self, index: int, value: T, /) -> None: ...
    def __len__(self) -> int: ...


class _Record(np.void):  # type: ignore[misc]  # np.record does so too
    """Gives Python a record's fields as attributes, several times as fast as `np.record` does."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except ValueError:
            raise AttributeError(name) from None

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


@cache
def dtype_of(shape: Any) -> np.dtype[Any]:
    if shape == Index:
        return np.dtype(np.uint32)
    if get_origin(shape) is Annotated:
        row, length, *narrow = get_args(shape)
        return np.dtype((narrow[0] if narrow else dtype_of(get_args(row)[0]), (length,)))
    if shape in _SCALARS or issubclass(shape, np.generic):
        return np.dtype(_SCALARS.get(shape, shape))
    hints = get_type_hints(shape, include_extras=True)
    if taken := hints.keys() & dir(np.void):  # uncompiled, numpy's own attribute would answer
        raise TypeError(f"{shape.__name__} cannot have a field named {min(taken)}")
    fields = np.dtype([(name, dtype_of(hint)) for name, hint in hints.items()], align=True)
    return np.dtype((_Record, fields))


def blank(shape: Any) -> Any:
    """A new record of this Protocol, all zeros."""
    return np.zeros(1, dtype_of(shape))[0]


def copy_of(record: T) -> T:
    original = cast(Any, record)
    return cast(T, np.frombuffer(bytearray(original.tobytes()), original.dtype, 1)[0])


def as_bytes(record: Any) -> bytes:
    return bytes(record.tobytes())


def from_bytes(shape: Any, content: bytes) -> Any:
    return np.frombuffer(bytearray(content), dtype_of(shape), 1)[0]


def as_array(row: Row[T]) -> np.ndarray[Any, Any]:
    """The row as the numpy array that it is, for Python code that fills or reads it whole."""
    return cast("np.ndarray[Any, Any]", row)
