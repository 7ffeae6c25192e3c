"""`swordmaster simulate`: the odds of a duel."""

from typing import TYPE_CHECKING

import click

from swordmaster import terminal
from swordmaster.commands import duel_options as shared

if TYPE_CHECKING:
    from swordmaster.engine.batches import Progress
    from swordmaster.engine.duel.matchup import Matchup
    from swordmaster.engine.summary import Summary


@click.command("simulate")
@shared.length_options("10,000, or 200 if search plays")
@shared.seed_option
@shared.jobs_option
@shared.duel_bot_options
@shared.matchup_arguments
@shared.json_option("the summary")
def command(
    matchup: "Matchup",
    n: int | None,
    error: float | None,
    seed: int | None,
    jobs: int | None,
    bot_a: str,
    bot_b: str,
    as_json: bool,
) -> None:
    """Play many duels between A and B, each a sheet or a deck file, and give the odds."""
    from swordmaster.engine.dice import seed_or_new
    from swordmaster.engine.duel.seating import seat_bot
    from swordmaster.engine.duel.simulation import simulate_matchup
    from swordmaster.odds import run_and_show, show_summary

    with shared.bots_aside(as_json):
        bots = seat_bot(bot_a), seat_bot(bot_b)

    def simulate(progress: "Progress") -> "Summary":
        with shared.bots_aside(as_json):
            return simulate_matchup(matchup, bots, n, seed_or_new(seed), jobs, progress, error)

    def show(summary: "Summary") -> None:
        if as_json:
            terminal.say_json(summary.to_dict())
            return
        start = "Endurance {} against {}".format(*matchup.start)
        conditions = f"{bots[0].name} against {bots[1].name}, {start}, {matchup.rules} rules"
        show_summary(summary, matchup.names, conditions)

    run_and_show("Duelling", simulate, show, error)
