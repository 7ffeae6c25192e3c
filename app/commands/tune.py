"""`swordmaster tune`: the best deck against a foe or a field."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from swordmaster import terminal
from swordmaster.cards.card import Group, skill_name
from swordmaster.cards.catalog import catalog
from swordmaster.commands import duel_options as shared
from swordmaster.commands.fighter_options import fighter_options, telling_notes, writer_for
from swordmaster.commands.options import build_options, force_option
from swordmaster.deckbuilder.casting import Casting
from swordmaster.deckbuilder.changes import difference
from swordmaster.deckbuilder.deck import Deck
from swordmaster.deckbuilder.deckfile import DECK_FILE
from swordmaster.deckbuilder.entries import entries_in
from swordmaster.deckbuilder.saving import deck_output, deck_paths, replacement_notes
from swordmaster.deckbuilder.sheets.settling import NO_FLAGS
from swordmaster.deckbuilder.wording import counted

if TYPE_CHECKING:
    from swordmaster.studies.racing import Gain
    from swordmaster.studies.tuning import Tuning


class _TakingAField(click.Command):
    """Lets several foes follow one --against, which click cannot do by itself."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        words: list[str] = []
        among_foes = False
        for word in args:
            if word.startswith("-") and word != "-":
                among_foes = word.partition("=")[0] == "--against"
            elif among_foes and words[-1] != "--against":
                words.append("--against")
            words.append(word)
        return super().parse_args(ctx, words)


@click.command("tune", cls=_TakingAField)
@click.argument("fighter", required=False)
@click.option(
    "--against",
    metavar="FIGHTER...",
    multiple=True,
    required=True,
    help="The foe, or a field: sheets, decks, rosters or folders.",
)
@click.option("-o", "--output", metavar="DECK", help="A .toml deck file, a .txt list, or a folder.")
@force_option
@click.option(
    "-n",
    type=click.IntRange(10_000, 10**9),
    metavar="N",
    help="About how many duels in all: by default 1,600,000, or fewer if they are long.",
)
@shared.seed_option
@shared.jobs_option
@build_options
@fighter_options
@shared.json_option("the deck and its gain")
def command(
    fighter: str | None,
    against: tuple[str, ...],
    output: str | None,
    force: bool,
    n: int | None,
    seed: int | None,
    jobs: int | None,
    as_json: bool,
    casting: Casting,
) -> None:
    """Find FIGHTER's best legal deck against a foe or a field, and what one more dot is worth.

    It tries other dodges, maneuvers and approved cards, and up to two more sets unless --sets
    is given. Name FIGHTER, a sheet or a deck file, before --against.
    """
    if fighter is None and not casting.flags:
        raise click.UsageError("FIGHTER is missing; name one before --against.")
    with telling_notes(casting):
        start, field = _cast(casting, fighter, against)
    path = deck_paths([start], Path(output))[0] if output else None
    writer = writer_for(casting, force)
    if path:  # refuse now, not after the search
        writer.check(path, DECK_FILE)

    from swordmaster.engine.dice import seed_or_new
    from swordmaster.studies.tuning import tune

    with terminal.progress_bar("Tuning") as progress:
        tuning = tune(start, field, casting.options, seed_or_new(seed), n, jobs, progress)
    if path:
        file = deck_output(tuning.deck, path)
        notes = list(replacement_notes(tuning.deck, file))
        writer.write(file)
        for note in notes:
            terminal.warn(note, label="Note")
    if as_json:
        terminal.say_json(tuning.to_dict())
    else:
        _show(tuning, casting)
    if path and not as_json:
        terminal.say(f"Saved {path}", colour="green")
    elif not as_json:
        terminal.say("Nothing was saved. To keep the deck, add -o DECK.toml.")


def _cast(casting: Casting, fighter: str | None, foes: Sequence[str]) -> tuple[Deck, list[Deck]]:
    """The flags and --for describe FIGHTER, who also takes the first pick if in a roster."""
    own = 0
    if fighter and casting.picks:
        own = int(fighter == "-" or len(entries_in(fighter, casting.options.homebrew, [])) > 1)
    (start,) = replace(casting, picks=casting.picks[:own]).seats([fighter])
    field = replace(casting, picks=casting.picks[own:], flags=NO_FLAGS, owners=()).several(foes)
    casting.raise_errors()  # a deck tuned against part of the field would mislead
    return start.deck, [foe.deck for foe in field]


def _show(tuning: "Tuning", casting: Casting) -> None:
    field = tuning.field
    foes = field[0].name if len(field) == 1 else f"a field of {len(field)}"
    terminal.say(f"{tuning.start.name} against {foes}", bold=True)
    _row("Before", f"wins {tuning.before.rate:.1%} with {_size(tuning.start)}")
    if tuning.challenger.cards == tuning.start.cards:
        _row("A tie", "no deck that was tried did better, so the starting deck stays")
    else:
        label = "Best rival" if tuning.tie else "Tuned"
        _row(label, f"wins {tuning.after.rate:.1%} with {_size(tuning.challenger)}")
        _row("Gain", f"{_points(tuning.gain)}, on fresh seeds")
        if tuning.tie:
            _row("A tie", "no gain is proven, so the starting deck stays")
        else:
            _show_changes(tuning.start, tuning.deck)
    terminal.say("\nOne more dot, with this mix of cards", bold=True)
    for dot in tuning.dots:
        worth = _points(dot.worth) if dot.worth else "can go no higher"
        unclear = ", a tie" if dot.worth and dot.worth.low <= 0 <= dot.worth.high else ""
        _row(f"{skill_name(dot.trait)} {dot.rating + bool(dot.worth)}", worth + unclear)
    terminal.say(
        f"\n{tuning.duels:,} duels between steady bots, {casting.options.rules} rules, "
        f"seed {tuning.seed}"
    )


def _show_changes(start: Deck, tuned: Deck) -> None:
    changes, core = difference(start, tuned), tuned.sets - start.sets
    cards = catalog(homebrew={c.id: c for c in (*start.homebrew, *tuned.homebrew)}.values())
    for label, copies, sets in (("Add", changes.add, core), ("Remove", changes.remove, -core)):
        items = [f"{sets} of each core card"] if sets > 0 else []
        items += (f"{n} {cards[k]}" for k, n in copies.items() if cards[k].group is not Group.CORE)
        for first in range(0, len(items), 3):
            _row("" if first else label, ", ".join(items[first : first + 3]))


def _size(deck: Deck) -> str:
    return f"{counted(deck.sets, 'set')}, {deck.size} cards"


def _points(gain: "Gain") -> str:
    return "{:+.1f} points (95% interval {:+.1f} to {:+.1f})".format(*(100 * x for x in gain))


def _row(label: str, text: str) -> None:
    terminal.say(f"  {label:12} {text}")
