"""The cards of a Swordmaster duel."""

from swordmaster.cards.rules import RuleSet
from swordmaster.deckbuilder.deck import Deck
from swordmaster.printing.back import Back
from swordmaster.printing.duel.card_face import card_face
from swordmaster.printing.duel.reference import character_face, rules_face
from swordmaster.printing.face import Stack


def deck_stack(deck: Deck, rules: RuleSet) -> Stack:
    """A fighter's deck, with their character card and a rules card."""
    return Stack(
        faces=tuple(
            (card_face(card, rules, deck.name), copies) for card, copies in deck.contents(rules)
        ),
        back=Back("Swordmaster"),
        extras=(character_face(deck), rules_face(rules, deck.name)),
        extras_back=Back("Reference", pale=True),
    )
