"""`swordmaster dirllar simulate`: the odds of a duel, and of one exchange."""

from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from swordmaster import terminal
from swordmaster.commands import duel_options as shared
from swordmaster.commands.dirllar.options import matchup_arguments, say_stand_ins, terms_in_words
from swordmaster.commands.options import json_option

if TYPE_CHECKING:
    from swordmaster.engine.dirllar.matchup import Matchup

_EXCHANGE_ROWS = {
    "missed": "misses",
    "parried": "is parried",
    "beaten_back": "either is beaten back",
    "lands": "lands a strike",
    "counter_lands": "takes a counter-strike",
    "wounds": "draws blood",
    "is_wounded": "is wounded",
    "mean_damage_dealt": "mean damage dealt",
    "mean_damage_taken": "mean damage taken",
}


@click.command("simulate")
@shared.length_options("10,000")
@shared.seed_option
@shared.jobs_option
@matchup_arguments
@json_option("the summary")
def command(matchup: "Matchup", as_json: bool, **length: Any) -> None:
    """Play many duels between A and B, and give the odds."""
    from swordmaster.commands.odds import run_and_show, show_summary
    from swordmaster.engine.dirllar.simulation import exchange_odds, simulate
    from swordmaster.engine.summary import Summary

    bout = matchup.bout()
    if bout.harmless:
        terminal.note("neither can hurt the other, so every duel is a draw.")

    def show(summary: Summary) -> None:
        exchanges = [asdict(exchange_odds(bout, who)) for who in range(2)]
        if as_json:
            more = {"exchange": exchanges, "stand_ins": matchup.stand_ins}
            terminal.say_json(summary.to_dict() | more)
            return
        show_summary(summary, matchup.names, terms_in_words(matchup))
        _show_exchanges(matchup.names, exchanges)
        say_stand_ins(matchup)

    run_and_show(partial(simulate, bout), show, **length)


def _show_exchanges(names: tuple[str, str], exchanges: list[dict[str, float]]) -> None:
    width = max(7, *map(len, names)) + 2
    heading = "".join(f"{name:>{width}}" for name in names)
    terminal.say(f"\n{'One exchange, exactly, led by':30}{heading}", bold=True)
    for key, label in _EXCHANGE_ROWS.items():
        form = ".2f" if key.startswith("mean") else ".2%"
        terminal.say(f"  {label:28}" + "".join(f"{odds[key]:{width}{form}}" for odds in exchanges))
    terminal.say()
