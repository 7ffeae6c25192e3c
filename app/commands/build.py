"""`swordmaster build`: a legal deck from each sheet, with the arithmetic shown."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import click

from swordmaster import terminal
from swordmaster.cards.card import skill_name
from swordmaster.commands.options import build_options, fighters, option_files
from swordmaster.deckbuilder.allowances import SPARE_CARDS, comfortable_size
from swordmaster.deckbuilder.builder import BuildOptions, Plan, plan_of
from swordmaster.deckbuilder.character import ATTRIBUTES
from swordmaster.deckbuilder.deck import Deck
from swordmaster.deckbuilder.deckfile import deck_file, deck_files
from swordmaster.deckbuilder.fighters import Fighter
from swordmaster.deckbuilder.wording import counted
from swordmaster.files.errors import InputError
from swordmaster.files.writing import check_outputs, write_files

_FILE_SUFFIXES = (".toml", ".txt")
_LABEL_WIDTH = 13
_LINE_WIDTH = 80


@click.command("build")
@click.argument("sheets", nargs=-1, required=True, metavar="SHEET...")
@click.option("-o", "--output", metavar="PATH", help="Save to this .toml file, or in this folder.")
@click.option("--force", is_flag=True, help="Replace a deck file even if it has been edited.")
@build_options
@click.option("--json", "as_json", is_flag=True, help="Print the decks as JSON.")
def command(
    sheets: tuple[str, ...], output: str | None, force: bool, as_json: bool, options: BuildOptions
) -> None:
    """Build a legal deck from each character sheet.

    A sheet is TOML or JSON, a stat block typed as text, or a Foundry VTT actor.
    """
    built = fighters(sheets, options)
    saved = _save(built, Path(output), force) if output else []
    if as_json:
        terminal.say_json({"decks": [fighter.deck.to_dict() for fighter in built]})
        return
    for fighter in built:
        _show(fighter, options)
    for path in saved:
        terminal.say(f"Saved {path}", colour="green")
    if not saved:
        terminal.say("Nothing was saved. To keep and edit decks, add -o FOLDER.")


def _save(built: Sequence[Fighter], output: Path, force: bool) -> list[Path]:
    decks = [fighter.deck for fighter in built]
    inputs = [*(fighter.source for fighter in built), *option_files()]
    if output.suffix.lower() not in _FILE_SUFFIXES:
        files = deck_files(decks, output, force)
    elif len(decks) == 1:
        check_outputs([output], inputs)  # first, as --force would not help
        files = deck_file(decks[0], output, force)
    else:
        raise InputError(f"{output}: one file cannot hold {len(decks)} decks; give -o a folder")
    write_files(files, inputs)
    return list(files)


def _show(fighter: Fighter, options: BuildOptions) -> None:
    deck = fighter.deck
    kind = fighter.reading.kind if fighter.reading else "deck file, kept as it is"
    terminal.say(f"{deck.name}: {counted(deck.sets, 'set')}, {deck.size} cards", bold=True)
    _row("From", f"{fighter.source} ({kind})")
    _row("Read", _joined(_ratings(fighter, options)))
    attributes = " + ".join(str(getattr(deck.character, key)) for key in ATTRIBUTES)
    _row("Endurance", f"2 × ({attributes}) = {deck.endurance}")
    plan = plan_of(deck, options.rules)
    if fighter.built:
        _show_arithmetic(deck, plan, options)
    _row("Core", f"{deck.sets} of each of the {len(plan.core)} cards")
    for allowance in plan.allowances:
        held = (f"{deck.cards[c.id]} {c}" for c in allowance.cards if c.id in deck.cards)
        label = (
            allowance.noun.removesuffix(" card") if " " in allowance.noun else f"{allowance.noun}s"
        )
        _row(label.title(), _joined(held) or "none")
    terminal.say()


def _ratings(fighter: Fighter, options: BuildOptions) -> Iterator[str]:
    character = fighter.deck.character
    for key in ATTRIBUTES:
        yield f"{skill_name(key)} {getattr(character, key)}"
    for key in ("dodge", "melee"):
        absent = fighter.reading and key not in fighter.reading.origins
        yield f"{skill_name(key)} {character.skill(key)}" + (" (not listed)" if absent else "")
    for key in filter(character.skill, options.card_skills):
        yield f"{skill_name(key)} {character.skill(key)}"


def _show_arithmetic(deck: Deck, plan: Plan, options: BuildOptions) -> None:
    parts = [f"{len(plan.core)} core", *(counted(a.per_set, a.noun) for a in plan.allowances)]
    _row("Each set", f"{' + '.join(parts)} = {plan.per_set} cards")
    comfortable = f"Endurance + {SPARE_CARDS} = {comfortable_size(deck.character)}"
    _row("Needed", f"at least {options.rules.minimum_deck} cards, and {comfortable}")
    why = "as --sets asks" if options.sets else f"the fewest that reach {plan.wanted}"
    _row("Sets", f"{deck.sets} × {plan.per_set} = {deck.size} cards, {why}")


def _joined(items: Iterable[str]) -> str:
    """A list whose lines break between items only."""
    return ", ".join(item.replace(" ", "\xa0") for item in items)


def _row(label: str, text: str) -> None:
    lines = textwrap.wrap(
        text,
        _LINE_WIDTH,
        initial_indent=f"  {label} ".ljust(_LABEL_WIDTH),
        subsequent_indent=" " * _LABEL_WIDTH,
        break_long_words=False,
        break_on_hyphens=False,
    )
    terminal.say("\n".join(lines).replace("\xa0", " "))
