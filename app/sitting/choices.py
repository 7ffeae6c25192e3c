"""A seat's cards, each with what can be done with it now, or the rule that says why not."""

from dataclasses import dataclass

from swordmaster.cards.card import Card
from swordmaster.cards.effects import Kind
from swordmaster.engine.duel.action import Action
from swordmaster.sitting.sitting import Sitting


@dataclass(frozen=True)
class Choice:
    card: Card
    copies: int
    """In the hand."""
    found: bool
    """Whether a copy turned over by exerting is on offer."""
    actions: tuple[Action, ...]
    """The legal ways to use it."""
    why_not: str | None
    closes: tuple[int, ...]
    """The squares that playing it would close to one's own attack."""


def choices(sitting: Sitting, seat: int) -> list[Choice]:
    view = sitting.view(seat)
    found = view.found if view.active == seat else ()
    listed = []
    for key, card in view.cards.items():
        if key in view.hand or key in found:
            actions = tuple(action for action in view.legal_actions if action.card == key)
            why_not = None if actions else _why_not(sitting, seat, key)
            closes = card.squares if card.kind is Kind.BLOCK else ()
            copies = view.hand.get(key, 0)
            listed.append(Choice(card, copies, key in found, actions, why_not, closes))
    return listed


def _why_not(sitting: Sitting, seat: int, card: str) -> str | None:
    # The duel answers for the active fighter's hand, so it is never asked for the other seat.
    if seat != sitting.duel.active and not sitting.duel.over:
        return "it is not your turn"
    return sitting.duel.why_not(Action("play", card))


def discards_due(sitting: Sitting, seat: int) -> int:
    """How many cards to discard before anything else can happen."""
    view = sitting.view(seat)
    if (view.active, view.step) != (seat, "discard"):
        return 0
    return max(1, view.me.hand_size - view.me.endurance)
