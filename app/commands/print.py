"""`swordmaster print`: fighters' cards, to cut up, to order or to play online."""

from contextlib import ExitStack
from pathlib import Path

import click

from swordmaster import terminal
from swordmaster.commands.fighter_options import fighter_options, usable_fighters, writer_for
from swordmaster.commands.options import build_options, force_option
from swordmaster.commands.print_options import (
    extra_options,
    output_option,
    print_options,
    tell_saved,
)
from swordmaster.deckbuilder.casting import Casting
from swordmaster.files.errors import InputError
from swordmaster.printout.choices import Choices


@click.command("print")
@click.argument("given", nargs=-1, metavar="FIGHTER...")
@output_option
@force_option
@click.option("--since", metavar="OLD_DECK", help="Only the cards gained since that deck.")
@print_options
@extra_options("Print this instead of cards. Only the box needs fighters.")
@build_options
@fighter_options
def command(
    given: tuple[str, ...],
    output: str,
    force: bool,
    since: str | None,
    extras: tuple[str, ...],
    choices: Choices,
    casting: Casting,
) -> None:
    """Print each fighter's deck, character card and rules cards."""
    from swordmaster.printout.advancement import swaps
    from swordmaster.printout.duel import print_fighters

    if len(set(extras)) > 1:
        raise InputError("print makes one --extra at a time; run it for each, or use prep")
    extra = extras[0] if extras else None
    choices.check(extras, cards=not extra)
    nobody = extra and not given and not casting.flags
    with ExitStack() as cast:
        found = [] if nobody else cast.enter_context(usable_fighters(casting, given))
        with terminal.progress_bar("Drawing") as progress:
            saved, fighters = print_fighters(
                found,
                casting,
                Path(output),
                choices,
                since=since,
                extra=extra,
                writer=writer_for(casting, force),
                progress=progress,
            )
        for fighter in fighters if since else ():
            terminal.say(swaps(fighter))
        tell_saved(saved, choices)
