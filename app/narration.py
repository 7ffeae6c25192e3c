"""A duel in words and grids."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from swordmaster import terminal
from swordmaster.cards.effects import Effect, Kind
from swordmaster.cards.grid import ROWS
from swordmaster.deckbuilder.wording import counted, listed
from swordmaster.engine.duel.game import Duel, happenings_of, matchup_of
from swordmaster.engine.duel.happenings import Happening, by_turn
from swordmaster.engine.duel.matchup import Matchup

_RESULTS = ("dodged", "blocked", "hit")
_PURPOSES = {
    "defense": "to find a defense",
    "attack": "to find an attack",
    "power-attack": "for the Power Attack",
    "power-block": "for a Power Block",
}
_HOW_IT_ENDED = {
    "damage": "{loser} has no Endurance left",
    "head-shot": "a Head Shot",
    "exhaustion": "{loser} collapses from exhaustion",
}


def tell(duel: Duel, heading: str = "") -> None:
    """Print a whole duel, hidden attacks included."""
    matchup = matchup_of(duel)
    starts = zip(matchup.names, matchup.start, strict=True)
    terminal.say(" against ".join(f"{name} (Endurance {at})" for name, at in starts), bold=True)
    terminal.say(f"{heading}{matchup.rules} rules.")
    terminal.say("Left grid: the defense, with X where the attack came. Right grid: the answer.")
    for number, turn in enumerate(by_turn(happenings_of(duel))[1:], start=1):
        terminal.say()
        tell_turn(matchup, number, turn)
    terminal.say()
    terminal.say(outcome(duel), bold=True, colour="green")


def tell_turn(matchup: Matchup, number: int, turn: Sequence[Happening]) -> None:
    a, b = turn[-1].endurance
    terminal.say(f"Turn {number}: {matchup.names[turn[0].fighter]}  [{a} to {b}]", bold=True)
    incoming = _squares(matchup, turn, _RESULTS)
    left = _grid(_squares(matchup, turn, ["defense"]), incoming) if incoming else []
    answer = _squares(matchup, turn, ["attack"])
    right = _grid(set(), answer) if answer else []
    for grid, other, line in zip_longest(left, right, sentences(matchup, turn), fillvalue=""):
        terminal.say(f"  {grid:5}   {other:5}   {line}".rstrip())


def _squares(matchup: Matchup, turn: Sequence[Happening], kinds: Iterable[str]) -> set[int]:
    cards = (matchup.card(each.card) for each in turn if each.what in kinds and each.card)
    return {square for card in cards for square in card.squares}


def _grid(area: set[int], struck: set[int]) -> list[str]:
    lines = zip(terminal.grid(area), ROWS, strict=True)
    return [
        " ".join("X" if n in struck else sign for sign, n in zip(line.split(), row, strict=True))
        for line, row in lines
    ]


def outcome(duel: Duel) -> str:
    names, turns = matchup_of(duel).names, counted(duel.turn, "turn")
    if duel.winner is None:
        return f"A draw after {turns}."
    how = _HOW_IT_ENDED[str(duel.ending)].format(loser=names[1 - duel.winner])
    return f"{names[duel.winner]} wins in {turns}: {how}."


def sentences(matchup: Matchup, turn: Sequence[Happening]) -> list[str]:
    """What the active fighter did and suffered. Draws and discards in a row are told as one."""
    told, run = [], list[Happening]()
    for each in turn:
        if run and each.what != run[0].what:
            told.append(_run_of_cards(matchup, run))
            run = []
        if each.what in ("draw", "discard", "turn-over"):
            run.append(each)
        else:
            told.extend(_sentence(matchup, each))
    return [*told, _run_of_cards(matchup, run)] if run else told


def _run_of_cards(matchup: Matchup, run: Sequence[Happening]) -> str:
    if run[0].what == "draw" or (run[0].what == "turn-over" and len(run) > 3):
        verb = "Draws" if run[0].what == "draw" else "Turns over"
        return f"{verb} {counted(len(run), 'card')}."
    names = listed([matchup.card(str(each.card)).name for each in run])
    return f"{'Discards' if run[0].what == 'discard' else 'Turns over'} {names}."


def _sentence(matchup: Matchup, each: Happening) -> Iterator[str]:
    card = matchup.card(each.card) if each.card else None
    match each.what:
        case "defense" if card:
            retreat = Effect.NO_ATTACK_THIS_TURN in card.effects
            verb = "Dodges" if card.kind is Kind.DODGE else "Blocks"
            yield f"{verb} with {card}" + (", giving up the attack." if retreat else ".")
        case "event":
            yield f"Plays {card}."
        case "attack":
            way = "Power Attack" if each.power else "Attacks"
            yield f"{way}{', face down' if each.hidden else ''}" + (f": {card}." if card else ".")
        case "reveal":
            yield f"The hidden attack is {card}."
        case "dodged":
            yield f"{card} is dodged."
        case "blocked" | "hit":
            result = "hits" if each.what == "hit" else "is blocked"
            yield f"{card} {result}: {each.damage or 'no'} damage."
        case "exert":
            yield f"Exerts {_PURPOSES[str(each.purpose)]}."
        case "take-found":
            yield f"Finds {card}."
        case "exhausted":
            yield f"Is exhausted: {each.damage} damage."
