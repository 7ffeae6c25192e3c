"""The options of the commands that print cards, and the telling of what was saved."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from swordmaster import terminal
from swordmaster.commands.options import Callback, with_flags
from swordmaster.files.errors import quoted
from swordmaster.files.messages import counted
from swordmaster.files.writing import Writer
from swordmaster.operations.printout.options import EXTRAS, FORMATS, PrintOptions
from swordmaster.printing.layout import BACKS, FLIPS, LOOK_NAMES, PAPERS, SIDES

if TYPE_CHECKING:
    from swordmaster.operations.printout.output import NamedStacks, Saved

_NEXT_STEP = {
    "pdf": "Print it at 100% (actual size).",
    "png": "quantities.txt says how many of each.",
    "mpc": "quantities.txt says which back goes with which fronts.",
    "tgc": "quantities.txt says which back goes with which fronts.",
    "drivethru": "Each card's back comes before its front.",
    "tts": "Copy swordmaster.json into Tabletop Simulator's Saved Objects, under a new name.",
}


def _one_of(known: Sequence[str]) -> "click.Choice[str]":
    return click.Choice(known, case_sensitive=False)


def _offset(ctx: click.Context, _: click.Parameter, text: str | None) -> tuple[float, float] | None:
    if text is None:
        return None
    try:
        right, up = map(float, text.replace("−", "-").split(","))
    except ValueError:
        raise click.BadParameter(
            f"{quoted(text)} is not two numbers; give millimetres right and up, as in 1.5,-0.5"
        ) from None
    return right, up


output_option = click.option(
    "-o", "--output", required=True, metavar="PATH", help="The PDF, or a folder for a shop's files."
)
_CHOICES = (
    click.option(
        "--format",
        type=_one_of(FORMATS),
        default="pdf",
        help="pdf to cut up at home (the default); images; MakePlayingCards, The Game Crafter, "
        "DriveThruCards; or Tabletop Simulator.",
    ),
    click.option("--paper", type=_one_of(list(PAPERS)), help="[default: letter]"),
    click.option(
        "--backs",
        type=_one_of(BACKS),
        help="On the other side of each page, or beside the fronts to fold.  [default: none]",
    ),
    click.option(
        "--flip", type=_one_of(FLIPS), help="The edge that duplex turns on.  [default: long]"
    ),
    click.option(
        "--offset", metavar="RIGHT,UP", callback=_offset, help="Move duplex backs, in millimetres."
    ),
    click.option("--bleed", type=float, metavar="MM", help="Draw this far past each cut."),
    click.option("--gutter", type=float, metavar="MM", help="Leave this much between cards."),
    click.option("--cut-lines", is_flag=True, help="Draw the cuts right across each sheet."),
    click.option("--sides", type=_one_of(SIDES), help="Fronts or backs alone, to turn by hand."),
    click.option(
        "--only",
        metavar="CARD[=N]",
        multiple=True,
        help="Reprint just this card, or the reference cards. Repeat it, or use commas.",
    ),
    click.option("--ink-saver", is_flag=True, help="No large fills."),
    click.option(
        "--colour",
        "--color",
        metavar="[NAME=]COLOUR",
        multiple=True,
        help="Such as teal or 1f4e9c. Repeat it in the fighters' order, or name them.",
    ),
    click.option(
        "--portrait", metavar="[NAME=]FILE", multiple=True, help="A PNG or JPEG, likewise."
    ),
    click.option("--font", metavar="FILE", help="A TrueType font for letters that ours lacks."),
)


def print_options(callback: Callback) -> Callback:
    """Add the format's, the page's and the look's options: they reach the command as `choices`."""

    @functools.wraps(callback)
    def with_choices(**others: Any) -> Any:
        made = {
            each.name: others.pop(each.name) for each in fields(PrintOptions) if each.name in others
        }
        return callback(choices=PrintOptions(**made), **others)

    return with_flags(_CHOICES, with_choices)


def extra_options(summary: str) -> Callable[[Callback], Callback]:
    """Add --extra, which reaches the command as `extras`, and the duel's own choices."""
    options = (
        click.option(
            "--look",
            metavar="[NAME=]LOOK",
            multiple=True,
            help=f"The figure and setting: {', '.join(LOOK_NAMES)}. Once for all, or for each.",
        ),
        click.option(
            "--picture", metavar="CARD=FILE", multiple=True, help="Your own picture on that card."
        ),
        click.option("--extra", "extras", type=_one_of(list(EXTRAS)), multiple=True, help=summary),
        click.option("--sleeved", is_flag=True, help="Make the box for cards in sleeves."),
        click.option("--thickness", type=float, metavar="MM", help="Of one card, for the box."),
    )
    return functools.partial(with_flags, options)


def print_stacks(
    make_stacks: Callable[[], "NamedStacks"],
    output: str,
    choices: PrintOptions,
    writer: Writer,
) -> None:
    from swordmaster.operations.printout.output import save_cards

    choices.check()
    with terminal.progress_bar("Drawing") as progress:
        saved = save_cards(make_stacks, Path(output), choices, writer, progress)
    tell_saved(saved, choices)


def tell_saved(saved: "Saved", choices: PrintOptions) -> None:
    for warning in saved.warnings:
        terminal.warn(warning)
    cards = f"{counted(saved.cards, 'card')} on " if saved.cards else ""
    terminal.say(
        f"Saved {saved.path}: {cards}{size_and_next_step(saved.pages, choices)}", colour="green"
    )


def size_and_next_step(pages: int, choices: PrintOptions) -> str:
    size = counted(pages, "image" if choices.makes_folder() else "page")
    again = (
        f" Then turn each sheet over on its {choices.layout.flip} edge, and print --sides backs."
    )
    return f"{size}. {_NEXT_STEP[choices.format]}{again * (choices.sides == 'fronts')}"
