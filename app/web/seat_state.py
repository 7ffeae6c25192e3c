"""What a seat's page is sent. While the duel goes on, all of it comes from that seat's view."""

from collections import Counter
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from swordmaster.cards.card import Card
from swordmaster.cards.rules import RuleSet
from swordmaster.cards.text import rules_text
from swordmaster.engine.duel.game import log_of
from swordmaster.engine.duel.journal import by_turn
from swordmaster.engine.duel.matchup import Matchup
from swordmaster.engine.duel.view import FighterView
from swordmaster.games.duel.narration import outcome, sentences
from swordmaster.games.duel.session import Choice, Session, choices, discards_due


def seat_state(session: Session, seat: int, version: int) -> dict[str, Any]:
    view, duel, matchup = session.view(seat), session.duel, session.matchup
    return {
        "version": version,
        "seat": seat,
        "active": view.active,
        "turn": view.turn,
        "step": view.step,
        "over": duel.over,
        "winner": duel.winner,
        "outcome": outcome(duel) if duel.over else None,
        "opponent": session.player_names[1 - seat],
        "rules": view.rules.name,
        "exertion": view.rules.exertion_cards,
        "me": _fighter(view.me, matchup.start[seat]),
        "foe": _fighter(view.foe, matchup.start[1 - seat]),
        "attacker": view.attacker,
        "attacks": [asdict(attack) for attack in view.attacks],
        "event": view.event,
        "defenses": view.defenses,
        "closed": view.closed,
        "hand": [_choice(choice) for choice in choices(session, seat)],
        "other_actions": [str(action) for action in view.legal_actions if action.card is None],
        "discards_due": discards_due(session, seat) if view.step == "discard" else 0,
        "cards": _cards(matchup),
        "log": [
            {"turn": number, "fighter": turn[0].fighter, "lines": sentences(matchup, turn)}
            for number, turn in enumerate(session.history(seat), start=1)
        ],
    }


def _fighter(fighter: FighterView, start: int) -> dict[str, Any]:
    return {
        "name": fighter.name,
        "endurance": fighter.endurance,
        "start": start,
        "hand_size": fighter.hand_size,
        "pile_size": fighter.pile_size,
        "discards": fighter.discards,
        "conditions": fighter.conditions,
        "next_conditions": fighter.next_conditions,
    }


def _choice(choice: Choice) -> dict[str, Any]:
    return {
        "card": choice.card.id,
        "copies": choice.copies,
        "found": choice.found,
        "actions": [str(action) for action in choice.actions],
        "why_not": choice.why_not,
        "closes": choice.closes,
    }


@lru_cache(maxsize=256)  # wording them anew would be a third of a move's time
def _cards(matchup: Matchup) -> dict[str, Any]:
    return {card.id: _card(card, matchup.rules) for card in matchup.cards}


def _card(card: Card, rules: RuleSet) -> dict[str, Any]:
    text = rules_text(card, rules)
    return {"name": card.name, "kind": card.kind, "squares": card.squares, "text": text}


def transcript(session: Session) -> dict[str, Any]:
    """It holds both hands and the seed: only for a duel that is over."""
    return session.duel.transcript(session.player_names)


def replay(session: Session) -> dict[str, Any]:
    """Every turn with both hands shown: only for a duel that is over."""
    turns = zip(transcript(session)["turns"], by_turn(log_of(session.duel))[1:], strict=True)
    # A hand changes only on its owner's turn, so work back from the last.
    hands = [list(Counter(session.view(seat).hand).elements()) for seat in (0, 1)]
    shown = []
    for record, log in reversed(list(turns)):
        hands[record["fighter"]] = record["hand"]
        shown.append(
            {
                "fighter": record["fighter"],
                "lines": sentences(session.matchup, log),
                "hands": list(hands),
                "endurance": record["endurance"],
                "defenses": record["defenses"],
                "attacks": [attack["card"] for attack in record["attacks"]],
            }
        )
    return {"turns": shown[::-1]}
