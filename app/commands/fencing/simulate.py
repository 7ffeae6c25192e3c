"""`swordmaster fencing simulate`: the odds between two bots."""

import click

from swordmaster import terminal
from swordmaster.commands import duel_options as shared
from swordmaster.commands.fencing.options import BOT_NAMES, fencing_options
from swordmaster.engine.fencing.options import Options


@click.command("simulate")
@shared.count_option(100_000)
@shared.seed_option
@shared.jobs_option
@shared.bot_options(BOT_NAMES, "optimal")
@shared.json_option("the summary")
@fencing_options
def command(
    options: Options,
    n: int,
    seed: int | None,
    jobs: int | None,
    bot_a: str,
    bot_b: str,
    as_json: bool,
) -> None:
    """Play many duels between two bots and give the odds."""
    from swordmaster.engine.dice import seed_or_new
    from swordmaster.engine.fencing.simulation import simulate
    from swordmaster.odds import show_summary

    with terminal.progress_bar("Fencing") as progress:
        summary = simulate(options, (bot_a, bot_b), n, seed_or_new(seed), jobs, progress)
    if as_json:
        terminal.say_json(summary.to_dict())
    else:
        show_summary(summary, (f"A: {bot_a}", f"B: {bot_b}"), str(options) or "standard rules")
