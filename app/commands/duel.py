"""`swordmaster duel`: duels told blow by blow."""

from typing import TYPE_CHECKING

import click

from swordmaster import terminal
from swordmaster.commands import duel_options as shared
from swordmaster.commands.options import json_option

if TYPE_CHECKING:
    from swordmaster.engine.duel.matchup import Matchup


@click.command("duel")
@shared.count_option(1)
@shared.seed_option
@shared.duel_bot_options
@shared.matchup_arguments
@json_option("one transcript a line")
def command(
    matchup: "Matchup", n: int, seed: int | None, bot_a: str, bot_b: str, as_json: bool
) -> None:
    """Tell a duel between A and B. With the same seed, these are the duels that simulate counts."""
    from swordmaster.commands.telling import tell
    from swordmaster.engine.dice import seed_or_new
    from swordmaster.engine.duel.bot_loading import load_bot
    from swordmaster.engine.duel.game import bot_duel

    with shared.bots_aside(as_json):
        bots, seed = (load_bot(bot_a), load_bot(bot_b)), seed_or_new(seed)
    for index in range(n):
        with shared.bots_aside(as_json):
            duel = bot_duel(matchup, bots, seed, index)
        if as_json:
            terminal.say_json(duel.transcript([bot.name for bot in bots]))
            continue
        if index:
            terminal.say()
        tell(duel, f"Duel {index + 1} of seed {seed}, {bots[0].name} against {bots[1].name}, ")
