"""`swordmaster fencing simulate`: the odds between two bots."""

from functools import partial
from typing import Any

import click

from swordmaster import terminal
from swordmaster.commands import duel_options as shared
from swordmaster.commands.fencing.options import BOT_NAMES, fencing_options
from swordmaster.commands.options import json_option
from swordmaster.engine.fencing.options import Options


@click.command("simulate")
@shared.length_options("100,000")
@shared.seed_option
@shared.jobs_option
@shared.bot_options(BOT_NAMES, "optimal")
@json_option("the summary")
@fencing_options
def command(options: Options, bot_a: str, bot_b: str, as_json: bool, **length: Any) -> None:
    """Play many duels between two bots and give the odds."""
    from swordmaster.commands.odds import run_and_show, show_summary
    from swordmaster.engine.fencing.simulation import simulate
    from swordmaster.engine.summary import Summary

    def show(summary: Summary) -> None:
        if as_json:
            terminal.say_json(summary.to_dict())
        else:
            show_summary(summary, (f"A: {bot_a}", f"B: {bot_b}"), str(options) or "standard rules")

    run_and_show(partial(simulate, options, (bot_a, bot_b)), show, **length)
