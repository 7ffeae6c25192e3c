"""`swordmaster check`: every rule that a deck breaks, each with its fix."""

from dataclasses import replace

import click

from swordmaster import terminal
from swordmaster.commands.fighter_options import fighter_options, telling_notes
from swordmaster.commands.options import check_options
from swordmaster.deckbuilder.casting import Casting
from swordmaster.deckbuilder.deck import Deck
from swordmaster.deckbuilder.legality import Verdict, check
from swordmaster.deckbuilder.wording import counted
from swordmaster.files.errors import RulesError
from swordmaster.files.names import slug


@click.command("check")
@click.argument("deck_path", metavar="DECK")
@check_options
@fighter_options
@click.option("--json", "as_json", is_flag=True, help="Print the verdict as JSON.")
def command(deck_path: str, as_json: bool, casting: Casting) -> None:
    """List every rule that a deck breaks, with its fix.

    DECK is a deck file, or a typed list with --for SHEET.
    The exit status is 0 for a legal deck and 1 for an illegal one.
    """
    options = casting.options
    with telling_notes(casting):
        deck = casting.unchecked(deck_path).deck
    deck = replace(deck, allow=(*deck.allow, *map(slug, options.allow)))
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


def _show(deck: Deck, verdict: Verdict) -> None:
    if verdict.legal:
        facts = f"{counted(deck.sets, 'set')}, {deck.size} cards, Endurance {deck.endurance}"
        terminal.say(f"{deck.name}'s deck is legal: {facts}.", colour="green")
        return
    count = counted(len(verdict.problems), "problem")
    terminal.say(f"{deck.name}'s deck is not legal. {count}:", colour="red")
    for problem in verdict.problems:
        terminal.say(f"  - {problem}")
