"""`swordmaster villain`: opponents who give a hero the odds asked for."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from swordmaster import terminal
from swordmaster.commands import duel_options as shared
from swordmaster.commands.fighter_options import fighter_options, telling_notes, writer_for
from swordmaster.commands.options import build_options, force_option
from swordmaster.deckbuilder.casting import Casting
from swordmaster.files.errors import InputError, quoted
from swordmaster.files.names import file_stems
from swordmaster.files.writing import NEW_ONLY, Output, Writer

if TYPE_CHECKING:
    from swordmaster.studies.villains import Villain


def _read_odds(context: click.Context, option: click.Parameter, given: str) -> float:
    """60%, 60 and 0.6 are the same. A bare 1 could be 1% or 100%, so it is refused."""
    if found := re.fullmatch(r"\s*([0-9]*\.?[0-9]+)\s*(%?)\s*", given):
        figure = float(found[1])
        odds = figure / 100 if found[2] or figure > 1 else figure
        if 0 < odds < 1:
            return odds
    raise InputError(f"--odds is {quoted(given)}; give a chance above 0% and below 100%, as in 60%")


@click.command("villain")
@click.argument("hero", required=False)
@click.option(
    "--odds",
    metavar="PERCENT",
    default="50%",
    show_default=True,
    callback=_read_odds,
    help="How often the hero should win.",
)
@click.option("-o", "--output", metavar="FOLDER", help="Save the villains' sheets here.")
@force_option
@shared.seed_option
@shared.jobs_option
@build_options
@fighter_options
@shared.json_option("the villains")
def command(
    hero: str | None,
    odds: float,
    output: str | None,
    force: bool,
    seed: int | None,
    jobs: int | None,
    as_json: bool,
    casting: Casting,
) -> None:
    """Make a brute, a dancer and a master against whom HERO wins about as often as you ask.

    HERO is a sheet or a deck file. The odds hold for decks built with the same options.
    """
    if hero is None and not casting.flags:
        raise click.UsageError("HERO is missing; name a sheet, or give the trait flags.")
    with telling_notes(casting):
        deck = casting.seats([hero])[0].deck

    from swordmaster.engine.dice import seed_or_new
    from swordmaster.studies.villains import villain_names, villains

    seed, writer = seed_or_new(seed), writer_for(casting, force)
    paths = _places(villain_names(deck, seed), Path(output), writer) if output else []
    with terminal.progress_bar("Auditioning") as progress:
        found = villains(deck, odds, casting.options, seed, jobs, progress)
    sheets = (each.sheet(deck, casting.options) for each in found)
    writer.write(*(Output(path, NEW_ONLY, text) for path, text in zip(paths, sheets, strict=False)))
    if as_json:
        files: Sequence[str | None] = list(map(str, paths)) if paths else [None] * len(found)
        listed = [each.to_dict() | {"sheet": file} for each, file in zip(found, files, strict=True)]
        terminal.say_json({"hero": deck.name, "odds": odds, "villains": listed, "seed": seed})
    else:
        for each in found:
            _show(each, deck.name)
        terminal.say(
            f"{found[0].score.duels:,} fresh duels each between steady bots, "
            f"{casting.options.rules} rules, seed {seed}"
        )
        for path in paths:
            terminal.say(f"Saved {path}", colour="green")
        if not paths:
            terminal.say(f"Nothing was saved. To keep the sheets, add --seed {seed} -o FOLDER.")
    for each in found:
        if not each.reached:
            terminal.warn(
                f"no {each.shape} was found for {100 * odds:g}%: "
                f"the nearest that the trait range allows gives {each.score.rate:.1%}.",
                "Note",
            )


def _places(names: Sequence[str], folder: Path, writer: Writer) -> list[Path]:
    if folder.suffix.lower() == ".toml" or os.path.isfile(folder):  # noqa: PTH113 (long names)
        raise InputError(f"{folder}: one file cannot hold {len(names)} sheets; give -o a folder")
    paths = [folder / f"{stem}.toml" for stem in file_stems(names)]
    for path in paths:
        writer.check(path, NEW_ONLY)
    return paths


def _show(villain: "Villain", hero: str) -> None:
    deck, (low, high) = villain.deck, villain.score.interval
    traits = str(deck.character).removeprefix(f"{deck.name}: ")
    terminal.say(f"{deck.name}, a {villain.shape}", bold=True)
    terminal.say(f"  {traits}; Endurance {deck.endurance}")
    terminal.say(f"  {hero} wins {villain.score.rate:.1%} (95% interval {low:.1%} to {high:.1%})\n")
