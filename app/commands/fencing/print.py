"""`swordmaster fencing print`: the game's cards, to cut up."""

import click

from swordmaster.commands.fencing.options import fencing_options, input_files
from swordmaster.commands.options import force_option
from swordmaster.commands.print_options import output_option, print_options, print_stacks
from swordmaster.engine.fencing.options import Options
from swordmaster.files.writing import Writer
from swordmaster.operations.printout.options import PrintOptions


@click.command("print")
@click.argument("names", nargs=-1, metavar="[NAME [NAME]]")
@output_option
@force_option
@print_options
@fencing_options
def command(
    names: tuple[str, ...], output: str, force: bool, choices: PrintOptions, options: Options
) -> None:
    """Print action cards, tracks and rules for two fencers."""
    from swordmaster.games.fencing.cards import fencers, fencing_stacks
    from swordmaster.operations.printout.appearances import appearances

    owners = fencers(names)
    looks = appearances(choices, owners)
    print_stacks(
        lambda: list(zip(owners, fencing_stacks(options, owners, looks), strict=True)),
        output,
        choices,
        Writer(input_files(), force),
    )
