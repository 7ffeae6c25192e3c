"""`swordmaster dirllar`: duels by Burton Choinski's rules for Powers & Perils."""

import click


@click.group("dirllar")
def command() -> None:
    """Dirllar duels, by Burton Choinski's rules for Powers & Perils."""
