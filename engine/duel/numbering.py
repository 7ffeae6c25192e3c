"""Between an `Action` and the engine's number for it."""

from swordmaster.cards.catalog import find_card
from swordmaster.engine.bits import members_of
from swordmaster.engine.duel import moves
from swordmaster.engine.duel.action import Action, Verb
from swordmaster.engine.duel.matchup import Matchup
from swordmaster.engine.records import as_array

_WITHOUT_CARD: dict[int, Verb] = {
    moves.PASS: "pass",
    moves.EXERT: "exert",
    moves.POWER_BLOCK: "power-block",
}


def action_of(matchup: Matchup, move: int) -> Action:
    if move in _WITHOUT_CARD:
        return Action(_WITHOUT_CARD[move])
    verb, row = moves.verb_of(move), moves.card_of(move)
    if verb == moves.THROW_AWAY:
        return Action("discard", matchup.ids[row])
    return Action("play", matchup.ids[row], bool(verb & moves.POWER), bool(verb & moves.FACE_DOWN))


def move_for(matchup: Matchup, action: Action) -> int:
    for move, verb in _WITHOUT_CARD.items():
        if verb == action.verb:
            return move
    row = matchup.rows.get(action.card or "")
    if row is None:
        known = dict(zip(matchup.ids, matchup.cards, strict=True))
        row = matchup.rows[find_card(action.card or "", known, "in this duel").id]
    if action.verb == "discard":
        return moves.move_of(moves.THROW_AWAY, row)
    return moves.move_of(action.power * moves.POWER + action.hidden * moves.FACE_DOWN, row)


def legal_moves(legal: moves.Moves) -> list[int]:
    by_verb = enumerate(as_array(legal.cards).tolist())
    return [moves.move_of(verb, row) for verb, rows in by_verb for row in members_of(rows)]
