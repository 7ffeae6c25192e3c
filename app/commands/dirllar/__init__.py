"""`swordmaster dirllar`: duels by Burton Choinski's rules for Powers & Perils."""

import click

from swordmaster.commands.dirllar import check, duel, play, simulate
from swordmaster.commands.dirllar import print as printing


@click.group("dirllar", commands=[each.command for each in (check, simulate, duel, play, printing)])
def command() -> None:
    """Dirllar duels, by Burton Choinski's rules for Powers & Perils.

    \b
    Try:  swordmaster examples -o sheets
          swordmaster dirllar check sheets/dirllar
    """
