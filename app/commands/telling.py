"""A whole duel on the terminal, in words and grids."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from swordmaster import terminal
from swordmaster.cards.grid import ROWS
from swordmaster.engine.duel.game import Duel, log_of, matchup_of
from swordmaster.engine.duel.journal import LogEntry, by_turn
from swordmaster.engine.duel.matchup import Matchup
from swordmaster.games.duel.narration import outcome, sentences

_RESULTS = ("dodged", "blocked", "hit")


def tell(duel: Duel, heading: str = "") -> None:
    """Print a whole duel, hidden attacks included."""
    matchup = matchup_of(duel)
    starts = zip(matchup.names, matchup.start, strict=True)
    terminal.say(" against ".join(f"{name} (Endurance {at})" for name, at in starts), bold=True)
    terminal.say(f"{heading}{matchup.rules} rules.")
    terminal.say("Left grid: the defense, with X where the attack came. Right grid: the answer.")
    for number, turn in enumerate(by_turn(log_of(duel))[1:], start=1):
        terminal.say()
        tell_turn(matchup, number, turn)
    terminal.say()
    terminal.say(outcome(duel), bold=True, colour="green")


def tell_turn(matchup: Matchup, number: int, turn: Sequence[LogEntry]) -> None:
    a, b = turn[-1].endurance
    terminal.say(f"Turn {number}: {matchup.names[turn[0].fighter]}  [{a} to {b}]", bold=True)
    incoming = _squares(matchup, turn, _RESULTS)
    left = _grid(_squares(matchup, turn, ["defense"]), incoming) if incoming else []
    answer = _squares(matchup, turn, ["attack"])
    right = _grid(set(), answer) if answer else []
    for grid, other, line in zip_longest(left, right, sentences(matchup, turn), fillvalue=""):
        terminal.say(f"  {grid:5}   {other:5}   {line}".rstrip())


def _squares(matchup: Matchup, turn: Sequence[LogEntry], kinds: Iterable[str]) -> set[int]:
    cards = (matchup.card(each.card) for each in turn if each.what in kinds and each.card)
    return {square for card in cards for square in card.squares}


def _grid(area: set[int], struck: set[int]) -> list[str]:
    lines = zip(terminal.grid(area), ROWS, strict=True)
    return [
        " ".join("X" if n in struck else sign for sign, n in zip(line.split(), row, strict=True))
        for line, row in lines
    ]
