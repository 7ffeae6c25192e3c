"""`swordmaster villain`: opponents who give a hero the odds asked for."""

from typing import TYPE_CHECKING, Any

import click

from swordmaster import terminal
from swordmaster.commands import duel_options as shared
from swordmaster.commands.fighter_options import fighter_options
from swordmaster.commands.options import build_options, force_option, json_option
from swordmaster.files.messages import percent
from swordmaster.operations.fighters import FighterLoader

if TYPE_CHECKING:
    from swordmaster.operations.studies.villains import Villain, Villains


@click.command("villain")
@click.argument("hero", required=False)
@click.option(
    "--odds",
    metavar="PERCENT",
    default="50%",
    show_default=True,
    help="How often the hero should win.",
)
@click.option("--like", metavar="SHEET", help="Adjust your own villain, and make no others.")
@click.option("--max", "most", type=int, metavar="N", help="The highest trait; 5 keeps them human.")
@shared.start_option("--endurance", "the hero")
@click.option("-o", "--output", metavar="FOLDER", help="Save the villains' sheets here.")
@force_option
@shared.seed_option
@shared.jobs_option
@shared.study_bot_option
@shared.foe_bot_option
@build_options
@fighter_options
@json_option("the villains")
def command(
    hero: str | None,
    odds: str,
    output: str | None,
    as_json: bool,
    loader: FighterLoader,
    **others: Any,
) -> None:
    """Make a brute, a dancer and a master against whom HERO wins about as often as you ask.

    HERO is a sheet or a deck file. The odds hold for decks built with the same options.
    """
    if hero is None and not loader.overrides:
        raise click.UsageError("HERO is missing; name a sheet, or give the trait flags.")
    from swordmaster.operations.studies.villains import make_villains

    with terminal.progress_bar("Auditioning") as bar:
        found = make_villains(loader, hero, odds, output, progress=bar, **others)
    if as_json:
        terminal.say_json(found.to_dict())
        return
    for each in found:
        _show(each, found)
    terminal.say(
        f"{found[0].score.duels:,} fresh duels each between {found.bots}, "
        f"{loader.options.rules} rules, seed {found.seed}"
    )
    for each in found if output else ():
        terminal.say(f"Saved {each.file}", colour="green")
    if not output:
        terminal.say(f"Nothing was saved. To keep the sheets, add --seed {found.seed} -o FOLDER.")


def _show(villain: "Villain", found: "Villains") -> None:
    from swordmaster.commands.odds import kind_of_play

    deck, play = villain.deck, kind_of_play(found.bots.names)
    traits = str(deck.character).removeprefix(f"{deck.name}: ")
    terminal.say(f"{deck.name}, a {villain.shape}", bold=True)
    terminal.say(f"  {traits}; Endurance {deck.endurance}")
    rates = {"in expert play": villain.expert or villain.score} | {play: villain.score}
    told = ", and ".join(f"{percent(each.rate)} {how}" for how, each in reversed(rates.items()))
    terminal.say(f"  {found.hero.name} wins {told}\n")
