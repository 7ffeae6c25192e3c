"""`swordmaster dirllar simulate`: the odds of a duel, and of one exchange."""

from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from swordmaster import terminal
from swordmaster.commands import duel_options as shared
from swordmaster.commands.dirllar.terms import matchup_arguments, say_stand_ins, terms_in_words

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
@shared.count_option(10_000)
@shared.seed_option
@shared.jobs_option
@matchup_arguments
@shared.json_option("the summary")
def command(matchup: "Matchup", n: int, seed: int | None, jobs: int | None, as_json: bool) -> None:
    """Play many duels between A and B, and give the odds."""
    from swordmaster.engine.dice import seed_or_new
    from swordmaster.engine.dirllar.exchange import exchange_odds
    from swordmaster.engine.dirllar.simulation import simulate
    from swordmaster.odds import show_summary

    bout = matchup.bout()
    if bout.harmless:
        terminal.warn("neither can hurt the other, so every duel is a draw.", "Note")
    with terminal.progress_bar("Duelling") as progress:
        summary = simulate(bout, n, seed_or_new(seed), jobs, progress)
    exchanges = [asdict(exchange_odds(bout, who)) for who in range(2)]
    if as_json:
        more = {"exchange": exchanges, "stand_ins": matchup.stand_ins}
        terminal.say_json(summary.to_dict() | more)
        return
    show_summary(summary, matchup.names, terms_in_words(matchup))
    _show_exchanges(matchup.names, exchanges)
    say_stand_ins(matchup)


def _show_exchanges(names: tuple[str, str], exchanges: list[dict[str, float]]) -> None:
    width = max(7, *map(len, names)) + 2
    heading = "".join(f"{name:>{width}}" for name in names)
    terminal.say(f"\n{'One exchange, exactly, led by':30}{heading}", bold=True)
    for key, label in _EXCHANGE_ROWS.items():
        form = ".2f" if key.startswith("mean") else ".2%"
        terminal.say(f"  {label:28}" + "".join(f"{odds[key]:{width}{form}}" for odds in exchanges))
    terminal.say()
