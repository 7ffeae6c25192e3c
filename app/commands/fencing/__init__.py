"""`swordmaster fencing`: the commands of chat fencing."""

import click

from swordmaster.commands.fencing import play, print, rules, simulate, solve

_PARTS = (solve, simulate, play, rules, print)


@click.group("fencing", commands=[each.command for each in _PARTS])
def command() -> None:
    """Chat fencing, a dice duel by Karla and her Gladiators."""
