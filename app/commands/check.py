"""`swordmaster check`: every rule that a deck breaks, each with its fix."""

import click

from swordmaster import terminal
from swordmaster.commands.fighter_options import fighter_options
from swordmaster.commands.options import check_options, json_option
from swordmaster.deckbuilder.deck import Deck
from swordmaster.deckbuilder.legality import Verdict
from swordmaster.files.errors import RulesError
from swordmaster.files.messages import counted
from swordmaster.operations.decks import check_deck
from swordmaster.operations.fighters import FighterLoader


@click.command("check")
@click.argument("deck_path", metavar="DECK")
@check_options
@fighter_options
@json_option("the verdict")
def command(deck_path: str, as_json: bool, loader: FighterLoader) -> None:
    """List every rule that a deck breaks, with its fix.

    DECK is a deck file, or a typed list with --for SHEET.
    The exit status is 0 for a legal deck and 1 for an illegal one.
    """
    deck, verdict = check_deck(loader, deck_path)
    for warning in verdict.warnings:
        terminal.warn(warning)
    if as_json:
        terminal.say_json(verdict.to_dict(terminal.as_flags))
    else:
        _show(deck, verdict)
    if not verdict.legal:
        click.get_current_context().exit(RulesError.exit_status)


def _show(deck: Deck, verdict: Verdict) -> None:
    if verdict.legal:
        facts = f"{counted(deck.sets, 'set')}, {deck.size} cards, Endurance {deck.endurance}"
        terminal.say(f"{deck.name}'s deck is legal: {facts}.", colour="green")
        return
    count = counted(len(verdict.problems), "problem")
    terminal.say(f"{deck.name}'s deck is not legal. {count}:", colour="red")
    for problem in verdict.problems:
        terminal.say("  - " + problem)
