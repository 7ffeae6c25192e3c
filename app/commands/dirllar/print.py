"""`swordmaster dirllar print`: the game's cards, to cut up."""

import click

from swordmaster.commands.dirllar.options import duelists, option_files, pick_option, rules_options
from swordmaster.commands.options import force_option
from swordmaster.commands.print_options import output_option, print_options, print_stacks
from swordmaster.engine.dirllar.rules import Rules
from swordmaster.engine.dirllar.table import Table
from swordmaster.files.writing import Writer
from swordmaster.printout.choices import Choices


@click.command("print")
@click.argument("sheets", nargs=-1, metavar="[SHEET]...")
@output_option
@force_option
@pick_option
@print_options
@rules_options
def command(
    sheets: tuple[str, ...],
    output: str,
    force: bool,
    picks: tuple[str, ...],
    choices: Choices,
    rules: Rules,
    table: Table,
) -> None:
    """Print the game's cards, and each duelist's own."""
    from swordmaster.printout.dressing import dresses
    from swordmaster.stacks.dirllar import dirllar_stacks

    found = duelists(sheets, picks, rules)
    dressed = dresses(choices, [duelist.name for duelist in found])
    print_stacks(
        lambda: [("Dirllar", stack) for stack in dirllar_stacks(rules, table, found, dressed)],
        output,
        choices,
        Writer([*sheets, *option_files()], force),
    )
