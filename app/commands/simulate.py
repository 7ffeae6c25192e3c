"""`swordmaster simulate`: the odds of a duel."""

from functools import partial
from typing import TYPE_CHECKING, Any

import click

from swordmaster import terminal
from swordmaster.commands import duel_options as shared
from swordmaster.commands.options import json_option
from swordmaster.operations.duels import simulate

if TYPE_CHECKING:
    from swordmaster.engine.duel.matchup import Matchup
    from swordmaster.engine.summary import Summary


@click.command("simulate")
@shared.length_options("10,000, or 200 if search plays")
@shared.seed_option
@shared.jobs_option
@shared.duel_bot_options
@click.option("--flow", is_flag=True, help="Also measure how the duels flow: flurries, comebacks.")
@shared.matchup_arguments
@json_option("the summary")
def command(matchup: "Matchup", bot_a: str, bot_b: str, as_json: bool, **length: Any) -> None:
    """Play many duels between A and B, each a sheet or a deck file, and give the odds."""
    from swordmaster.commands.odds import run_and_show, show_summary

    run = shared.bots_aside(as_json)(partial(simulate, matchup, (bot_a, bot_b)))

    def show(summary: "Summary") -> None:
        if as_json:
            terminal.say_json(summary.to_dict())
            return
        start = "Endurance {} against {}".format(*matchup.start)
        conditions = f"{bot_a} against {bot_b}, {start}, {matchup.rules} rules"
        show_summary(summary, matchup.names, conditions, [deck.endurance for deck in matchup.decks])

    run_and_show(run, show, **length)
