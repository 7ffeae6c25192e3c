"""Chance, for every game: SplitMix64 streams that depend only on (seed, duel, stream)."""

import secrets
from typing import Protocol

import numpy as np

from swordmaster.engine.compiling import inlined
from swordmaster.files.errors import whole_number

MAX_SEED = 2**63 - 1

# Every operand is a uint64, so that compiled and plain Python agree.
_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST = np.uint64(0xBF58476D1CE4E5B9)
_SECOND = np.uint64(0x94D049BB133111EB)


class Dice(Protocol):
    state: np.uint64


def seed_or_new(seed: int | None) -> int:
    """The given seed, or a fresh one that is short enough to type again."""
    if seed is None:
        return secrets.randbelow(10**9)
    return whole_number(seed, "the seed", 0, MAX_SEED)


@inlined
def _mix(value: np.uint64) -> np.uint64:
    value = (value ^ (value >> np.uint64(30))) * _FIRST
    value = (value ^ (value >> np.uint64(27))) * _SECOND
    return value ^ (value >> np.uint64(31))


@inlined
def seed_dice(dice: Dice, seed: int, index: int, stream: int) -> None:
    """Start one of the independent streams of duel number `index`."""
    duel = _mix(_mix(np.uint64(seed) + _STEP) + np.uint64(index) * _STEP)
    dice.state = _mix(duel + np.uint64(stream) * _STEP)


@inlined
def next_word(dice: Dice) -> np.uint64:
    dice.state += _STEP
    return _mix(dice.state)


@inlined
def below(dice: Dice, limit: int) -> int:
    """0 to limit - 1, each as likely to within one part in 2**32 / limit."""
    high = next_word(dice) >> np.uint64(32)
    return np.int64(high * np.uint64(limit) >> np.uint64(32))  # type: ignore[return-value]


@inlined
def fraction(dice: Dice) -> float:
    """From 0 up to, but not including, 1."""
    return float(np.int64(next_word(dice) >> np.uint64(11))) / 2.0**53
