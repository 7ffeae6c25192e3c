"""`swordmaster print`: fighters' cards, to cut up."""

from typing import TYPE_CHECKING

import click

from swordmaster.commands.fighter_options import fighter_options, input_files, usable_fighters
from swordmaster.commands.options import build_options
from swordmaster.commands.print_options import layout_options, pdf_option, save_pdf
from swordmaster.deckbuilder.casting import Casting

if TYPE_CHECKING:
    from swordmaster.printing.layout import Layout


@click.command("print")
@click.argument("given", nargs=-1, metavar="FIGHTER...")
@pdf_option
@layout_options
@build_options
@fighter_options
def command(given: tuple[str, ...], output: str, layout: "Layout", casting: Casting) -> None:
    """Print each fighter's deck, character card and rules cards."""
    from swordmaster.preparation import print_decks

    with usable_fighters(casting, given) as found:
        save_pdf(
            output, input_files(casting), lambda: print_decks(found, casting.options.rules, layout)
        )
