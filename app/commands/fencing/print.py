"""`swordmaster fencing print`: the game's cards, to cut up."""

from typing import TYPE_CHECKING

import click

from swordmaster.commands.fencing.options import fencing_options, input_files
from swordmaster.commands.print_options import layout_options, pdf_option, save_pdf
from swordmaster.engine.fencing.options import Options

if TYPE_CHECKING:
    from swordmaster.printing.layout import Layout
    from swordmaster.printing.pdf import Printed


@click.command("print")
@click.argument("names", nargs=-1, metavar="[NAME [NAME]]")
@pdf_option
@layout_options
@fencing_options
def command(names: tuple[str, ...], output: str, layout: "Layout", options: Options) -> None:
    """Print action cards, tracks and rules for two fencers."""

    def draw() -> "Printed":
        from swordmaster.printing.pdf import make_pdf
        from swordmaster.stacks.fencing import fencing_stacks

        return make_pdf(fencing_stacks(options, names), layout)

    save_pdf(output, input_files(), draw)
