"""`swordmaster dirllar print`: the game's cards, to cut up."""

from typing import TYPE_CHECKING

import click

from swordmaster.commands.dirllar.options import duelists, option_files, pick_option, rules_options
from swordmaster.commands.print_options import layout_options, pdf_option, save_pdf
from swordmaster.engine.dirllar.rules import Rules
from swordmaster.engine.dirllar.table import Table

if TYPE_CHECKING:
    from swordmaster.printing.layout import Layout


@click.command("print")
@click.argument("sheets", nargs=-1, metavar="[SHEET]...")
@pdf_option
@pick_option
@layout_options
@rules_options
def command(
    sheets: tuple[str, ...],
    output: str,
    picks: tuple[str, ...],
    layout: "Layout",
    rules: Rules,
    table: Table,
) -> None:
    """Print the game's cards, and each duelist's own."""
    from swordmaster.printing.pdf import make_pdf
    from swordmaster.stacks.dirllar import dirllar_stacks

    stacks = dirllar_stacks(rules, table, duelists(sheets, picks, rules))
    save_pdf(output, [*sheets, *option_files()], lambda: make_pdf(stacks, layout))
