"""The options of the commands that play duels."""

import functools
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any

import click

from swordmaster.commands.fighter_options import fighter_options
from swordmaster.commands.options import Callback, build_options
from swordmaster.operations.duels import set_up
from swordmaster.operations.fighters import FighterLoader

ANY_BOT = "random, steady, expert, search, search:PLAYOUTS, or your own as mymodule:MyBot"

seed_option = click.option(
    "--seed", type=click.IntRange(min=0), metavar="S", help="Repeat an earlier run exactly."
)
jobs_option = click.option(
    "--jobs", type=int, metavar="J", help="Threads to use; all cores by default."
)


def count_option(default: int) -> Callable[[Callback], Callback]:
    return click.option(
        "-n", type=click.IntRange(min=1), default=default, show_default=True, help="How many duels."
    )


def length_options(usual: str) -> Callable[[Callback], Callback]:
    """Add a simulation's -n and --error. Either is None unless it is given."""
    count = click.option(
        "-n",
        type=click.IntRange(min=1),
        metavar="N",
        help=f"How many duels: by default {usual}. With --error, the most to play.",
    )
    error = click.option(
        "--error",
        metavar="PERCENT",
        callback=_read_error,
        help="Play until the 95% interval reaches no further than this either way, as in 0.2%.",
    )
    return lambda callback: count(error(callback))


def _read_error(context: click.Context, option: click.Parameter, given: str | None) -> float | None:
    if given is None:
        return None
    from swordmaster.engine.batches import read_error

    return read_error(given)


@contextmanager
def bots_aside(as_json: bool) -> Iterator[None]:
    """Send what a Python bot prints to standard error, if standard output is kept for JSON."""
    with redirect_stdout(sys.stderr if as_json else sys.stdout):
        yield


def bot_options(names: str, default: str) -> Callable[[Callback], Callback]:
    def decorate(callback: Callback) -> Callback:
        for seat in "ba":
            text = f"Who plays {seat.upper()}: {names}."
            option = click.option(
                f"--bot-{seat}", metavar="BOT", default=default, show_default=True, help=text
            )
            callback = option(callback)
        return callback

    return decorate


duel_bot_options = bot_options(ANY_BOT, "steady")
study_bot_option = click.option(
    "--bot", metavar="BOT", help="Who plays: steady (the default), expert or random."
)
foe_bot_option = click.option(
    "--foe-bot", metavar="BOT", help="Who plays the foe, if that is another bot."
)


def start_option(flag: str, who: str) -> Callable[[Callback], Callback]:
    text = f"Start {who} wounded or boosted: an Endurance, or a health level such as injured."
    return click.option(flag, metavar="N", help=text)


def matchup_arguments(callback: Callback) -> Callback:
    """Add the fighters A and B and all that shapes them, which reach the command as `matchup`."""

    @click.argument("a")
    @click.argument("b", required=False)
    @start_option("--endurance-a", "A")
    @start_option("--endurance-b", "B")
    @build_options
    @fighter_options
    @functools.wraps(callback)
    def with_matchup(
        a: str,
        b: str | None,
        endurance_a: str | None,
        endurance_b: str | None,
        loader: FighterLoader,
        **others: Any,
    ) -> Any:
        if b is None and not loader.overrides:
            raise click.UsageError(
                "B is missing; name a second fighter or the roster again, or give the trait flags."
            )
        matchup = set_up(loader, a, b, (endurance_a, endurance_b))
        return callback(matchup=matchup, **others)

    return with_matchup
