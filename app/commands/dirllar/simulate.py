"""`swordmaster dirllar simulate`: the odds of a duel, and of one exchange."""

from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING

import click

from swordmaster import terminal
from swordmaster.commands import duel_options as shared
from swordmaster.commands.dirllar.terms import matchup_arguments, say_stand_ins, terms_in_words

if TYPE_CHECKING:
    from swordmaster.engine.dirllar.matchup import Matchup

_USUAL_DUELS = 10_000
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
@shared.length_options(f"{_USUAL_DUELS:,}")
@shared.seed_option
@shared.jobs_option
@matchup_arguments
@shared.json_option("the summary")
def command(
    matchup: "Matchup",
    n: int | None,
    error: float | None,
    seed: int | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Play many duels between A and B, and give the odds."""
    from swordmaster.engine.batches import duel_count
    from swordmaster.engine.dice import seed_or_new
    from swordmaster.engine.dirllar.exchange import exchange_odds
    from swordmaster.engine.dirllar.simulation import simulate
    from swordmaster.engine.summary import Summary
    from swordmaster.odds import run_and_show, show_summary

    bout = matchup.bout()
    if bout.harmless:
        terminal.warn("neither can hurt the other, so every duel is a draw.", "Note")

    def show(summary: Summary) -> None:
        exchanges = [asdict(exchange_odds(bout, who)) for who in range(2)]
        if as_json:
            more = {"exchange": exchanges, "stand_ins": matchup.stand_ins}
            terminal.say_json(summary.to_dict() | more)
            return
        show_summary(summary, matchup.names, terms_in_words(matchup))
        _show_exchanges(matchup.names, exchanges)
        say_stand_ins(matchup)

    most, seed = duel_count(n, error, _USUAL_DUELS), seed_or_new(seed)
    run_and_show("Duelling", partial(simulate, bout, most, seed, jobs, error=error), show, error)


def _show_exchanges(names: tuple[str, str], exchanges: list[dict[str, float]]) -> None:
    width = max(7, *map(len, names)) + 2
    heading = "".join(f"{name:>{width}}" for name in names)
    terminal.say(f"\n{'One exchange, exactly, led by':30}{heading}", bold=True)
    for key, label in _EXCHANGE_ROWS.items():
        form = ".2f" if key.startswith("mean") else ".2%"
        terminal.say(f"  {label:28}" + "".join(f"{odds[key]:{width}{form}}" for odds in exchanges))
    terminal.say()
