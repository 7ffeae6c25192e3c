"""The options that say who fights: --pick, --for and the trait flags."""

import functools
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

from swordmaster import terminal
from swordmaster.cards.card import MAX_RATING
from swordmaster.commands.options import Callback, option_files
from swordmaster.deckbuilder.builder import BuildOptions
from swordmaster.deckbuilder.casting import Casting
from swordmaster.deckbuilder.fighters import Fighter
from swordmaster.deckbuilder.sheets.settling import FLAGGED_TRAITS, Flags
from swordmaster.deckbuilder.sheets.traits import trait_of
from swordmaster.files.errors import InputError, quoted
from swordmaster.files.writing import Writer

_OPTIONS = (
    click.option(
        "--pick", metavar="NAME", multiple=True, help="Take this one from a roster. Repeatable."
    ),
    click.option(
        "--for", "owners", metavar="SHEET", multiple=True, help="Whose deck or deck list it is."
    ),
    click.option("--name", metavar="NAME", help="The name, over the sheet's or with no sheet."),
    *(
        click.option(
            f"--{trait}",
            *(["--dexterity"] if trait == "agility" else []),
            metavar="N",
            multiple=True,
            help=f"{trait.title()}, likewise.",
        )
        for trait in FLAGGED_TRAITS
    ),
    click.option("--skill", metavar="NAME=N", multiple=True, help="Any other skill. Repeatable."),
)


def fighter_options(callback: Callback) -> Callback:
    """Add them; with `options`, from a decorator above this one, they become `casting`."""

    @functools.wraps(callback)
    def with_casting(
        *,
        options: BuildOptions,
        pick: tuple[str, ...],
        owners: tuple[str, ...],
        name: str | None,
        skill: tuple[str, ...],
        **others: Any,
    ) -> Any:
        typed = [(f"--{key}", key, value) for key in FLAGGED_TRAITS for value in others.pop(key)]
        typed += [(f"--skill {each}", *each.partition("=")[::2]) for each in skill]
        flags = Flags(name, _ratings(typed))
        return callback(casting=Casting(options, list(pick), flags, owners), **others)

    decorated: Callback = with_casting
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated


def _ratings(typed: Sequence[tuple[str, str, str]]) -> dict[str, int]:
    ratings: dict[str, int] = {}
    for flag, label, value in typed:
        trait, figure = trait_of(label), value.strip().removesuffix(".0")
        if not trait or (flag.startswith("--skill") and not figure):
            raise InputError(f"{flag}: write the skill and its rating, as in --skill brawl=2")
        if figure not in map(str, range(MAX_RATING + 1)):
            raise InputError(f"{flag}: {quoted(value)} is no rating; use 0 to {MAX_RATING}")
        if ratings.setdefault(trait, int(figure)) != int(figure):
            raise InputError(f"{flag}: is given as both {ratings[trait]} and {figure}; keep one")
    return ratings


@contextmanager
def telling_notes(casting: Casting) -> Iterator[None]:
    try:
        yield
    finally:
        for note in dict.fromkeys(casting.notes):
            terminal.warn(note, label="Note")


@contextmanager
def usable_fighters(
    casting: Casting, arguments: Sequence[str], old: str | None = None
) -> Iterator[list[Fighter]]:
    """The fighters to work on. Those who cannot be used are reported last, where it is seen."""
    with telling_notes(casting):
        found = casting.several(arguments, old)
    if not found:
        casting.raise_errors()
    try:
        yield found
    finally:
        for error in casting.errors:
            terminal.warn(str(error), label="Error", colour="red")
    if casting.errors:
        terminal.warn(f"{len(casting.errors)} left out, {len(found)} done.", label="Note")
        click.get_current_context().exit(max(error.exit_status for error in casting.errors))


def writer_for(casting: Casting, force: bool) -> Writer:
    return Writer([*casting.sources, *option_files()], force)
