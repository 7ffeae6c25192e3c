"""The options of the commands that print cards, and the saving of their PDF."""

import functools
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from swordmaster import terminal
from swordmaster.commands.options import Callback
from swordmaster.deckbuilder.wording import counted
from swordmaster.files.errors import InputError
from swordmaster.files.reading import PathLike
from swordmaster.files.writing import check_outputs, write_file

if TYPE_CHECKING:
    from swordmaster.printing.pdf import Printed

pdf_option = click.option("-o", "--output", required=True, metavar="PATH", help="The PDF to write.")


def layout_options(callback: Callback) -> Callback:
    """Add the page's options, which reach the command as `layout`."""

    @click.option(
        "--paper",
        type=click.Choice(["letter", "a4"], case_sensitive=False),
        default="letter",
        show_default=True,
    )
    @click.option(
        "--backs",
        type=click.Choice(["none", "duplex"], case_sensitive=False),
        default="none",
        show_default=True,
        help="duplex follows each page with its backs, for a long-edge flip.",
    )
    @click.option("--ink-saver", is_flag=True, help="No large fills.")
    @functools.wraps(callback)
    def with_layout(paper: str, backs: str, ink_saver: bool, **others: Any) -> Any:
        from swordmaster.printing.layout import Layout

        return callback(layout=Layout(paper, backs, ink_saver), **others)

    return with_layout


def save_pdf(output: str, inputs: Sequence[PathLike], draw: Callable[[], "Printed"]) -> None:
    """Check the place before the work of drawing, then save the cards and say so."""
    check_outputs([Path(output)], inputs)
    if Path(output).suffix.lower() != ".pdf" and Path(output).exists():
        raise InputError(f"{output}: is there already, and is no PDF; name a .pdf file with -o")
    printed = draw()
    write_file(output, printed.content, inputs)
    for warning in printed.warnings:
        terminal.warn(warning)
    size = f"{counted(printed.cards, 'card')} on {counted(printed.pages, 'page')}"
    terminal.say(f"Saved {output}: {size}. Print it at 100% (actual size).", colour="green")
