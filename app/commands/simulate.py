"""`swordmaster simulate`: the odds of a duel."""

from typing import TYPE_CHECKING

import click

from swordmaster import terminal
from swordmaster.commands import duel_options as shared

if TYPE_CHECKING:
    from swordmaster.engine.duel.matchup import Matchup


@click.command("simulate")
@shared.count_option(10_000)
@shared.seed_option
@shared.jobs_option
@shared.duel_bot_options
@shared.matchup_arguments
@shared.json_option("the summary")
def command(
    matchup: "Matchup",
    n: int,
    seed: int | None,
    jobs: int | None,
    bot_a: str,
    bot_b: str,
    as_json: bool,
) -> None:
    """Play many duels between A and B, each a sheet or a deck file, and give the odds."""
    from swordmaster.engine.dice import seed_or_new
    from swordmaster.engine.duel.bots import find_bot
    from swordmaster.engine.duel.simulation import simulate_matchup
    from swordmaster.odds import show_summary

    bots = find_bot(bot_a), find_bot(bot_b)
    with terminal.progress_bar("Duelling") as progress:
        summary = simulate_matchup(matchup, bots, n, seed_or_new(seed), jobs, progress)
    if as_json:
        terminal.say_json(summary.to_dict())
        return
    start = "Endurance {} against {}".format(*matchup.start)
    conditions = f"{bots[0].name} against {bots[1].name}, {start}, {matchup.rules} rules"
    show_summary(summary, matchup.names, conditions)
