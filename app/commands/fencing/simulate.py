"""`swordmaster fencing simulate`: the odds between two bots."""

from functools import partial

import click

from swordmaster import terminal
from swordmaster.commands import duel_options as shared
from swordmaster.commands.fencing.options import BOT_NAMES, fencing_options
from swordmaster.engine.fencing.options import Options

_USUAL_DUELS = 100_000


@click.command("simulate")
@shared.length_options(f"{_USUAL_DUELS:,}")
@shared.seed_option
@shared.jobs_option
@shared.bot_options(BOT_NAMES, "optimal")
@shared.json_option("the summary")
@fencing_options
def command(
    options: Options,
    n: int | None,
    error: float | None,
    seed: int | None,
    jobs: int | None,
    bot_a: str,
    bot_b: str,
    as_json: bool,
) -> None:
    """Play many duels between two bots and give the odds."""
    from swordmaster.engine.batches import duel_count
    from swordmaster.engine.dice import seed_or_new
    from swordmaster.engine.fencing.simulation import simulate
    from swordmaster.engine.summary import Summary
    from swordmaster.odds import run_and_show, show_summary

    def show(summary: Summary) -> None:
        if as_json:
            terminal.say_json(summary.to_dict())
        else:
            show_summary(summary, (f"A: {bot_a}", f"B: {bot_b}"), str(options) or "standard rules")

    most, seed = duel_count(n, error, _USUAL_DUELS), seed_or_new(seed)
    play = partial(simulate, options, (bot_a, bot_b), most, seed, jobs, error=error)
    run_and_show("Fencing", play, show, error)
