"""`swordmaster play`: a duel in the terminal, against a bot or a second person."""

import functools
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from swordmaster.commands import duel_options as shared
from swordmaster.commands.options import Callback
from swordmaster.files.errors import InputError

if TYPE_CHECKING:
    from swordmaster.engine.duel.bot_loading import Bot
    from swordmaster.engine.duel.matchup import Matchup

_WITH_RESUME = ("bot", "two_players", "transcript")


def _or_resumed(start: Callback) -> Callback:
    """Let --resume stand in for the fighters, and for all that shapes them."""

    @functools.wraps(start)
    def either(resume: Path | None, **given: Any) -> None:
        if given["bot"] and given["two_players"]:
            raise click.UsageError("--bot and --two-players both say who plays B; keep one.")
        if resume:
            _refuse_setup(click.get_current_context())
            _resume(resume, *(given[name] for name in _WITH_RESUME))
        elif given["a"] is None:
            raise click.UsageError("Name two fighters, or a saved duel with --resume FILE.")
        else:
            start(**given)

    return either


def _refuse_setup(context: click.Context) -> None:
    for each in context.command.params:
        typed = context.get_parameter_source(str(each.name)) is ParameterSource.COMMANDLINE
        if typed and each.name not in ("resume", *_WITH_RESUME):
            what = each.opts[0] if isinstance(each, click.Option) else "the fighters"
            raise click.UsageError(f"A saved duel is already set up; leave out {what}.")


def _players(bot: str | None, two_players: bool) -> "tuple[None, Bot | None]":
    from swordmaster.engine.duel.bot_loading import load_bot

    return None, None if two_players else load_bot(bot or "steady")


def _resume(file: Path, bot: str | None, two_players: bool, transcript: Path | None) -> None:
    from swordmaster.commands.play.save_files import SaveFiles
    from swordmaster.commands.play.turns import play
    from swordmaster.files.documents import read_table
    from swordmaster.games.duel.saving import resume

    table = read_table(file)
    if "actions" not in table:
        raise InputError(f"{file}: is not a saved duel; name a file that play has saved")
    players = _players(bot, two_players) if bot or two_players else ()
    session = resume(table, str(file), players)
    play(session, SaveFiles(session, file, bot, transcript))


@click.command("play")
@click.option(
    "--bot",
    "--bot-b",
    metavar="BOT",
    help=f"Who plays B, by default steady: {shared.ANY_BOT}.",
)
@click.option("--two-players", is_flag=True, help="A second person plays B at this keyboard.")
@click.option("--resume", type=Path, metavar="FILE", help="Carry on with a saved duel.")
@click.option("--transcript", type=Path, metavar="FILE", help="Write the finished duel here.")
@shared.seed_option
@_or_resumed
@shared.matchup_arguments
def command(
    matchup: "Matchup",
    seed: int | None,
    bot: str | None,
    two_players: bool,
    transcript: Path | None,
) -> None:
    """Play A against B. Every move is saved, so you can stop at any time and --resume."""
    from swordmaster.commands.play.save_files import SaveFiles
    from swordmaster.commands.play.turns import play
    from swordmaster.engine.dice import seed_or_new
    from swordmaster.games.duel.session import Session

    session = Session(matchup, seed_or_new(seed), _players(bot, two_players))
    play(session, SaveFiles(session, None, bot, transcript))


# A saved duel names its own fighters.
next(each for each in command.params if each.name == "a").required = False
