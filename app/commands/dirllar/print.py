"""`swordmaster dirllar print`: the game's cards, to cut up."""

import click

from swordmaster import terminal
from swordmaster.commands.dirllar.options import option_files, pick_option, rules_options
from swordmaster.commands.options import force_option
from swordmaster.commands.print_options import output_option, print_options, print_stacks
from swordmaster.engine.dirllar.rules import Rules
from swordmaster.engine.dirllar.table import CombatTable
from swordmaster.files.writing import Writer
from swordmaster.games.dirllar.duelists import duelists
from swordmaster.operations.printout.options import PrintOptions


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
    choices: PrintOptions,
    rules: Rules,
    table: CombatTable,
) -> None:
    """Print the game's cards, and each duelist's own."""
    from swordmaster.games.dirllar.cards import dirllar_stacks
    from swordmaster.operations.printout.appearances import appearances

    found = duelists(sheets, picks, rules, terminal.note)
    looks = appearances(choices, [duelist.name for duelist in found])
    print_stacks(
        lambda: [("Dirllar", stack) for stack in dirllar_stacks(rules, table, found, looks)],
        output,
        choices,
        Writer([*sheets, *option_files()], force),
    )
