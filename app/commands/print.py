"""`swordmaster print`: fighters' cards, to cut up, to order or to play online."""

from typing import Any

import click

from swordmaster import terminal
from swordmaster.commands.fighter_options import fighter_options
from swordmaster.commands.options import build_options, force_option
from swordmaster.commands.print_options import (
    extra_options,
    output_option,
    print_options,
    tell_saved,
)
from swordmaster.files.errors import InputError
from swordmaster.operations.fighters import FighterLoader
from swordmaster.operations.printout.options import PrintOptions


@click.command("print")
@click.argument("given", nargs=-1, metavar="FIGHTER...")
@output_option
@force_option
@click.option("--since", metavar="OLD_DECK", help="Only the cards gained since that deck.")
@print_options
@extra_options("Print this instead of cards. Only the box needs fighters.")
@build_options
@fighter_options
def command(
    given: tuple[str, ...],
    output: str,
    extras: tuple[str, ...],
    choices: PrintOptions,
    loader: FighterLoader,
    **others: Any,
) -> None:
    """Print each fighter's deck, character card and rules cards."""
    from swordmaster.operations.printout.duel import print_fighters

    if len(set(extras)) > 1:
        raise InputError("print makes one --extra at a time; run it for each, or use prep")
    extra = extras[0] if extras else None
    with terminal.progress_bar("Drawing") as progress:
        saved, swaps = print_fighters(
            loader, given, output, choices, extra=extra, progress=progress, **others
        )
    for line in swaps:
        terminal.say(line)
    tell_saved(saved, choices)
    terminal.say(f"It follows the {loader.options.rules} rules.")
