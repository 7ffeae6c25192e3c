"""`swordmaster print`: fighters' cards, to cut up."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from swordmaster import terminal
from swordmaster.commands.fighter_options import fighter_options, input_files, usable_fighters
from swordmaster.commands.options import build_options
from swordmaster.commands.print_options import layout_options
from swordmaster.deckbuilder.casting import Casting
from swordmaster.deckbuilder.wording import counted
from swordmaster.files.errors import InputError
from swordmaster.files.writing import check_outputs, write_file

if TYPE_CHECKING:
    from swordmaster.printing.layout import Layout


@click.command("print")
@click.argument("given", nargs=-1, metavar="FIGHTER...")
@click.option("-o", "--output", required=True, metavar="PATH", help="The PDF to write.")
@layout_options
@build_options
@fighter_options
def command(given: tuple[str, ...], output: str, layout: "Layout", casting: Casting) -> None:
    """Print each fighter's deck, character card and rules cards."""
    from swordmaster.preparation import print_decks

    with usable_fighters(casting, given) as found:
        inputs = input_files(casting)
        check_outputs([Path(output)], inputs)
        if Path(output).suffix.lower() != ".pdf" and Path(output).exists():
            raise InputError(f"{output}: is there already, and is no PDF; name a .pdf file with -o")
        printed = print_decks(found, casting.options.rules, layout)
        write_file(output, printed.content, inputs)
        for warning in printed.warnings:
            terminal.warn(warning)
        size = f"{counted(printed.cards, 'card')} on {counted(printed.pages, 'page')}"
        terminal.say(f"Saved {output}: {size}. Print it at 100% (actual size).", colour="green")
