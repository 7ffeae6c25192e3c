"""The options of the commands that print cards."""

import functools
from typing import Any

import click

from swordmaster.commands.options import Callback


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
