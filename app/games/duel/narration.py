"""A duel in words."""

from collections.abc import Iterator, Sequence

from swordmaster.cards.effects import Effect, Kind
from swordmaster.engine.duel.game import Duel, matchup_of
from swordmaster.engine.duel.journal import LogEntry
from swordmaster.engine.duel.matchup import Matchup
from swordmaster.files.messages import counted, listed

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


def outcome(duel: Duel) -> str:
    names, turns = matchup_of(duel).names, counted(duel.turn, "turn")
    if duel.winner is None:
        return f"A draw after {turns}."
    how = _HOW_IT_ENDED[str(duel.ending)].format(loser=names[1 - duel.winner])
    return f"{names[duel.winner]} wins in {turns}: {how}."


def sentences(matchup: Matchup, turn: Sequence[LogEntry]) -> list[str]:
    """What the active fighter did and suffered. Draws and discards in a row are told as one."""
    told, run = [], list[LogEntry]()
    for each in turn:
        if run and each.what != run[0].what:
            told.append(_run_of_cards(matchup, run))
            run = []
        if each.what in ("draw", "discard", "turn-over"):
            run.append(each)
        else:
            told.extend(_sentence(matchup, each))
    return [*told, _run_of_cards(matchup, run)] if run else told


def _run_of_cards(matchup: Matchup, run: Sequence[LogEntry]) -> str:
    if run[0].what == "draw" or (run[0].what == "turn-over" and len(run) > 3):
        verb = "Draws" if run[0].what == "draw" else "Turns over"
        return f"{verb} {counted(len(run), 'card')}."
    names = listed([matchup.card(str(each.card)).name for each in run])
    return f"{'Discards' if run[0].what == 'discard' else 'Turns over'} {names}."


def _sentence(matchup: Matchup, each: LogEntry) -> Iterator[str]:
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
