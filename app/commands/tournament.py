"""`swordmaster tournament`: all against all."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from swordmaster import terminal
from swordmaster.commands import duel_options as shared
from swordmaster.commands.fighter_options import fighter_options, usable_fighters, writer_for
from swordmaster.commands.options import build_options, force_option
from swordmaster.deckbuilder.casting import Casting
from swordmaster.files.errors import InputError
from swordmaster.files.writing import FileKind, Output
from swordmaster.reports import REPORT, SPREADSHEET

if TYPE_CHECKING:
    from swordmaster.studies.tournament import Tournament

_USUAL_ERROR = 0.01


@click.command("tournament")
@click.argument("fighters", nargs=-1, metavar="FIGHTER...")
@click.option("-o", "--output", metavar="FILE", help="Write the report (.html) or table (.csv).")
@click.option("--csv", "table", metavar="FILE", help="Write the table for a spreadsheet.")
@force_option
@shared.length_options("enough for an error of 1% in each pair")
@shared.seed_option
@shared.jobs_option
@shared.json_option("the results")
@build_options
@fighter_options
def command(
    fighters: tuple[str, ...],
    output: str | None,
    table: str | None,
    force: bool,
    n: int | None,
    error: float | None,
    seed: int | None,
    jobs: int | None,
    as_json: bool,
    casting: Casting,
) -> None:
    """Play each of 2 to 50 fighters against every other, and write a report."""
    paths = _outputs(output, table)
    with usable_fighters(casting, fighters) as found:
        writer = writer_for(casting, force)
        for path, kind in paths.items():
            writer.check(path, kind)
        from swordmaster.engine.dice import seed_or_new
        from swordmaster.reports.page import tournament_page
        from swordmaster.reports.spreadsheet import tournament_csv
        from swordmaster.studies.tournament import hold_tournament

        duels = _duels_a_pair(n, error)
        with terminal.progress_bar("Duelling") as progress:
            held = hold_tournament(
                [fighter.deck for fighter in found],
                casting.options.rules,
                duels,
                seed_or_new(seed),
                jobs=jobs,
                error=error if n else error or _USUAL_ERROR,
                in_depth=as_json or REPORT in paths.values(),
                progress=progress,
            )
        files = (
            Output(path, kind, tournament_page(held) if kind is REPORT else tournament_csv(held))
            for path, kind in paths.items()
        )
        writer.write(*files)
        if as_json:
            terminal.say_json(held.to_dict())
        else:
            _show(held)
        if paths and not as_json:
            terminal.say(f"Wrote {' and '.join(map(str, paths))}", colour="green")


def _outputs(output: str | None, table: str | None) -> dict[Path, FileKind]:
    paths = {}
    if output is not None:
        kind = {".html": REPORT, ".htm": REPORT, ".csv": SPREADSHEET}.get(
            Path(output).suffix.lower()
        )
        if not kind:
            raise InputError(f"{output}: is neither a page nor a table; end it in .html or .csv")
        paths[Path(output)] = kind
    if table is not None:
        if output and Path(output).resolve() == Path(table).resolve():
            raise InputError(f"{table}: is named by both -o and --csv; give each its own file")
        paths[Path(table)] = SPREADSHEET
    return paths


def _duels_a_pair(n: int | None, error: float | None) -> int:
    from swordmaster.engine.precision import duels_for

    needed = duels_for(error or _USUAL_ERROR)
    if n and error and n < needed:
        terminal.warn(
            f"that error takes {needed:,} duels a pair; raise -n, or leave it out.", "Note"
        )
    return min(n, needed) if n and error else n or needed


def _show(held: "Tournament") -> None:
    from swordmaster.odds import show_pairs

    rank = held.standings.index
    odds = {(rank(a), rank(b)): summary for (a, b), summary in held.odds.items()}
    show_pairs([held.names[place] for place in held.standings], odds)
