"""`swordmaster fencing rules`: text to paste into a chat."""

import click

from swordmaster import terminal
from swordmaster.commands.fencing.options import fencing_options
from swordmaster.engine.fencing.options import Options
from swordmaster.engine.fencing.rulebook import rules_text


@click.command("rules")
@fencing_options
def command(options: Options) -> None:
    """Give the set-up and rules as text to paste into a chat."""
    for line in rules_text(options):
        terminal.say(line)
