"""Taking people from rosters by name, in any of the games."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from swordmaster.files.errors import InputError, quoted, suggest
from swordmaster.files.messages import joined, message_of, option
from swordmaster.files.names import one_line, slug

_NAMES_SHOWN = 6


class Pickable(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def other_names(self) -> tuple[str, ...]:
        """What tells namesakes apart: a place in a file, or the file."""


T = TypeVar("T", bound=Pickable)


def answers_to(entry: Pickable, pick: str) -> bool:
    names = (entry.name, *entry.other_names)
    return (slug(pick) or one_line(pick)) in (slug(name) or name for name in names if name)


def named(pick: str, entries: Sequence[T], unread: Sequence[Exception] = ()) -> list[T]:
    """All who answer to a pick. If none does, the files that were `unread` may be why."""
    if found := [entry for entry in entries if answers_to(entry, pick)]:
        return found
    names = [entry.name for entry in entries]
    partly = [name for name in names if slug(pick) in slug(name).split("-")]
    fix = suggest(pick, partly or names, None if partly else f"use one of: {some_names(entries)}")
    missing = option("pick") + f": no fighter is named {quoted(pick)}; {fix}"
    raise InputError(joined("\n", [*map(message_of, unread), missing]))


def picked(
    picks: Sequence[str], groups: Sequence[Sequence[T]], unread: Sequence[Exception] = ()
) -> list[T]:
    """Picks thin out rosters and leave lone sheets in, unless there are only those."""
    everyone = [entry for group in groups for entry in group]
    if not picks:
        return everyone
    chosen = {id(entry) for pick in picks for entry in named(pick, everyone, unread)}
    if any(len(group) > 1 for group in groups):
        chosen |= {id(group[0]) for group in groups if len(group) == 1}
    return [entry for entry in everyone if id(entry) in chosen]


def some_names(entries: Sequence[Pickable]) -> str:
    more = f" and {len(entries) - _NAMES_SHOWN} more" if len(entries) > _NAMES_SHOWN else ""
    return ", ".join(entry.name for entry in entries[:_NAMES_SHOWN]) + more
