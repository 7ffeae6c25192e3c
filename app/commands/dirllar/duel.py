"""`swordmaster dirllar duel`: a duel told roll by roll."""

from typing import TYPE_CHECKING, Any

import click

from swordmaster import terminal
from swordmaster.commands import duel_options as shared
from swordmaster.commands.dirllar.options import matchup_arguments, say_stand_ins, terms_in_words
from swordmaster.commands.options import json_option

if TYPE_CHECKING:
    from swordmaster.engine.dirllar.bout import Bout
    from swordmaster.engine.dirllar.matchup import Matchup

FORMAT = 1


@click.command("duel")
@shared.count_option(1)
@shared.seed_option
@matchup_arguments
@json_option("each duel on one line,")
def command(matchup: "Matchup", n: int, seed: int | None, as_json: bool) -> None:
    """Tell a duel between A and B roll by roll.

    With the same seed, these are the duels that `simulate` counts.
    """
    from swordmaster.commands.dirllar.refereeing import tell, tell_result
    from swordmaster.engine.dice import seed_or_new
    from swordmaster.engine.dirllar.simulation import record_duel

    seed, bout = seed_or_new(seed), matchup.bout()
    for index in range(n):
        events = record_duel(bout, seed, index)
        if as_json:
            head = {"format": FORMAT, "seed": seed, "index": index, **_outcome(bout, matchup)}
            terminal.say_json(head | {"events": [event.to_dict() for event in events]})
            continue
        terminal.say(" against ".join(matchup.names), bold=True)
        terminal.say(f"{terms_in_words(matchup)}; seed {seed}" + f", duel {index + 1}" * (n > 1))
        for event in events:
            tell(event, matchup)
        tell_result(bout, matchup)
        terminal.say()
    if not as_json:
        say_stand_ins(matchup)


def _outcome(bout: "Bout", matchup: "Matchup") -> dict[str, Any]:
    from swordmaster.engine.dirllar.bout import ENDINGS
    from swordmaster.engine.summary import NOBODY

    drawn = bout.winner == NOBODY
    return {
        "duelists": matchup.names,
        "duel": matchup.kind,
        "armor": matchup.armor,
        "stand_ins": matchup.stand_ins,
        "winner": None if drawn else int(bout.winner),
        "ending": "draw" if drawn else ENDINGS[bout.ending],
        "first_mover": None if bout.first_mover == NOBODY else int(bout.first_mover),
        "turns": int(bout.turns),
        "hp": [int(bout.fighters[who].hp) for who in range(2)],
    }
