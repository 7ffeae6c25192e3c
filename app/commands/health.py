"""`swordmaster health`: health levels as Endurance, and back."""

import click

from swordmaster import terminal
from swordmaster.cards.health import LEVELS, endurance_at, level_at
from swordmaster.commands.fighter_options import fighter_options
from swordmaster.commands.options import build_options
from swordmaster.operations.fighters import FighterLoader


@click.command("health")
@click.argument("fighters", nargs=-1, metavar="FIGHTER...")
@build_options
@fighter_options
def command(fighters: tuple[str, ...], loader: FighterLoader) -> None:
    """Show where each health level starts a duel, and which level the Endurance left is."""
    for deck in (fighter.deck for fighter in loader.several(fighters)):
        terminal.say(f"{deck.name:15} starts at  ends with", bold=True)
        for level in LEVELS:
            ends = [n for n in range(deck.endurance + 1) if level_at(n, deck.endurance) == level]
            span = " to ".join(map(str, dict.fromkeys(ends[:1] + ends[-1:]))) or "-"
            start = endurance_at(level, deck.endurance) or "-"
            terminal.say(f"  {level.title():13} {start:>9}  {span}")
    terminal.say("Our ruling: each of the seven health levels is a seventh of Endurance.")
