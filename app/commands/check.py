"""`swordmaster check`: every rule that a deck breaks, each with its fix."""

from dataclasses import replace

import click

from swordmaster import terminal
from swordmaster.commands.options import expand, rules_options
from swordmaster.deckbuilder.builder import BuildOptions
from swordmaster.deckbuilder.character import Character
from swordmaster.deckbuilder.deck import Deck
from swordmaster.deckbuilder.fighters import deck_in, readings_in
from swordmaster.deckbuilder.legality import Verdict, check
from swordmaster.deckbuilder.sheets.document import Document
from swordmaster.deckbuilder.wording import counted
from swordmaster.files.errors import InputError, RulesError


@click.command("check")
@click.argument("deck_path", metavar="DECK")
@click.option("--for", "sheet", metavar="SHEET", help="Check it for this character instead.")
@rules_options
@click.option("--json", "as_json", is_flag=True, help="Print the verdict as JSON.")
def command(deck_path: str, sheet: str | None, as_json: bool, options: BuildOptions) -> None:
    """List every rule that a deck breaks, with its fix.

    The exit status is 0 for a legal deck and 1 for an illegal one.
    """
    document = _open(deck_path)
    deck = deck_in(document, options)
    if deck is None:
        raise InputError(
            f"{document.source}: is not a deck file (it has no sets, [character] and [cards]); "
            "make one from a sheet with `swordmaster build SHEET -o FOLDER`"
        )
    if sheet:
        deck = replace(deck, character=_character(_open(sheet), options))
    verdict = check(deck, options.rules)
    for warning in verdict.warnings:
        terminal.warn(warning)
    if as_json:
        terminal.say_json(
            {"legal": verdict.legal, "problems": verdict.problems, "warnings": verdict.warnings}
        )
    else:
        _show(deck, verdict)
    if not verdict.legal:
        click.get_current_context().exit(RulesError.exit_status)


def _open(pattern: str) -> Document:
    path, *others = expand([pattern])
    if others:
        raise InputError(f"{pattern}: matches {len(others) + 1} files; name one")
    return Document.open(path)


def _character(document: Document, options: BuildOptions) -> Character:
    if deck := deck_in(document, options):
        return deck.character
    reading, *others = readings_in(document, options)
    if others:
        raise InputError(f"{document.source}: holds several characters; name a file with one")
    for note in reading.notes:
        terminal.warn(f"{document.source}: {note}", label="Note")
    return reading.character


def _show(deck: Deck, verdict: Verdict) -> None:
    if verdict.legal:
        facts = f"{counted(deck.sets, 'set')}, {deck.size} cards, Endurance {deck.endurance}"
        terminal.say(f"{deck.name}'s deck is legal: {facts}.", colour="green")
        return
    count = counted(len(verdict.problems), "problem")
    terminal.say(f"{deck.name}'s deck is not legal. {count}:", colour="red")
    for problem in verdict.problems:
        terminal.say(f"  - {problem}")
