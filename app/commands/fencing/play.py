"""`swordmaster fencing play`: a duel at the terminal."""

from typing import TYPE_CHECKING

import click

from swordmaster import terminal
from swordmaster.commands.duel_options import seed_option
from swordmaster.commands.fencing.options import BOT_NAMES, fencing_options
from swordmaster.commands.fencing.solve import POSITION_HELP
from swordmaster.engine.fencing.options import Options
from swordmaster.files.names import one_line

if TYPE_CHECKING:
    from swordmaster.commands.fencing.referee import Referee


@click.command("play")
@click.option("--bot", default="optimal", metavar="BOT", help=f"Who plays B: {BOT_NAMES}.")
@click.option("--two-players", is_flag=True, help="A second person plays B.")
@click.option("--name-a", default="A", metavar="NAME", help="Your fencer's name.")
@click.option("--name-b", default="B", metavar="NAME", help="The other fencer's name.")
@click.option("--first", type=click.Choice("ab", case_sensitive=False), help="Who acts first.")
@click.option("--position", metavar="TEXT", help=f"Carry on from here. {POSITION_HELP}")
@click.option("--own-dice", is_flag=True, help="Ask for the result of each roll of yours.")
@click.option("--narration/--no-narration", default=True, help="Ask for the story.")
@seed_option
@fencing_options
def command(
    options: Options,
    bot: str,
    two_players: bool,
    name_a: str,
    name_b: str,
    first: str | None,
    position: str | None,
    own_dice: bool,
    narration: bool,
    seed: int | None,
) -> None:
    """Fence a bot or a second person, or keep score for a chat."""
    from swordmaster.commands.fencing.referee import HELP, Referee
    from swordmaster.engine.dice import seed_or_new
    from swordmaster.games.fencing.session import Session

    seed, names = seed_or_new(seed), (one_line(name_a) or "A", one_line(name_b) or "B")
    session = Session(options, seed, names, None if two_players else bot)
    session.start_at(position, "ab".index(first) if first else None)
    referee = Referee(session, narration, own_dice)
    terminal.say(f"{HELP}\n\n{names[session.duel.at.seat]} starts (seed {seed}).")
    try:
        referee.run()
    except EOFError:
        _show_way_back(referee)
    except KeyboardInterrupt:
        _show_way_back(referee)
        raise


def _show_way_back(referee: "Referee") -> None:
    from swordmaster.engine.fencing.notation import write_position
    from swordmaster.engine.fencing.rules import is_over
    from swordmaster.engine.fencing.simulation import BOTS

    options, at, bot = referee.duel.options, referee.duel.at, referee.bots[1]
    if is_over(at):
        return
    words = ["swordmaster", "fencing", "play"]
    words += ["--position", write_position(options, at), "--first", "ab"[at.seat]]
    words += ["--two-players"] if bot is None else ["--bot", BOTS[bot]]
    for seat, name in zip("ab", referee.names, strict=True):
        words += [f"--name-{seat}", name] * (name != seat.upper())
    words += ["--own-dice"] * referee.own_dice + ["--no-narration"] * (not referee.narration)
    terminal.say("\nThe duel is not over. To carry on:")
    terminal.say(f"  {terminal.command_line(words + str(options).split())}")
