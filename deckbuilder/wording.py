"""Counts and lists, as a sentence has them."""

from collections.abc import Iterable


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if number == 1 else "s")


def listed(things: Iterable[str]) -> str:
    """One or more things, as in "Duck, Jump and Back Away"."""
    *others, last = things
    return f"{', '.join(others)} and {last}" if others else last
