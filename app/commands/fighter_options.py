"""The options that say who fights: --pick, --for and the trait flags."""

import functools
from collections.abc import Sequence
from typing import Any

import click

from swordmaster import terminal
from swordmaster.cards.card import MAX_RATING
from swordmaster.commands.options import Callback, with_flags
from swordmaster.deckbuilder.builder import BuildOptions
from swordmaster.deckbuilder.sheets.settling import Overrides
from swordmaster.deckbuilder.sheets.traits import trait_of
from swordmaster.files.errors import InputError, SwordmasterError, quoted, together
from swordmaster.files.messages import message_of
from swordmaster.operations.fighters import FighterLoader
from swordmaster.terminal import FLAGGED_TRAITS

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
    """Add them; with `options`, from a decorator above this one, they become `loader`."""

    @functools.wraps(callback)
    def with_loader(
        *,
        options: BuildOptions,
        pick: tuple[str, ...],
        owners: tuple[str, ...],
        name: str | None,
        skill: tuple[str, ...],
        **others: Any,
    ) -> None:
        typed = [(f"--{key}", key, value) for key in FLAGGED_TRAITS for value in others.pop(key)]
        typed += [(f"--skill {each}", *each.partition("=")[::2]) for each in skill]
        overrides, note = Overrides(name, _ratings(typed)), functools.cache(terminal.note)
        left_out: list[SwordmasterError] = []
        loader = FighterLoader(options, list(pick), overrides, owners, note, left_out)
        try:
            callback(loader=loader, **others)
        finally:  # last, where it is seen
            for error in left_out:
                terminal.warn(message_of(error), label="Error", colour="red")
        if left_out:
            terminal.note(f"{len(left_out)} left out, and the others are done.")
            click.get_current_context().exit(together(left_out).exit_status)

    return with_flags(_OPTIONS, with_loader)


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
