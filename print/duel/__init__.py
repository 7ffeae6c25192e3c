"""The cards of a Swordmaster duel."""

from dataclasses import replace

from swordmaster.cards.rules import RuleSet
from swordmaster.deckbuilder.deck import Deck
from swordmaster.files.errors import InputError, quoted
from swordmaster.printing.appearance import PLAIN, Appearance
from swordmaster.printing.back import Back
from swordmaster.printing.duel.card_face import CardFace, card_face
from swordmaster.printing.duel.reference import PORTRAIT, character_face, rules_face
from swordmaster.printing.face import Stack
from swordmaster.printing.pictures import read_picture


def deck_stack(
    deck: Deck, rules: RuleSet, appearance: Appearance = PLAIN, owner: str | None = None
) -> Stack:
    """A fighter's deck, with their character card and a rules card.

    `owner` stands in the footers instead of the fighter's name; "" leaves them unnamed.
    """
    owner = deck.name if owner is None else owner
    warnings = list(appearance.portrait.warnings(PORTRAIT)) if appearance.portrait else []
    faces = tuple(
        (_illustrated(card_face(card, rules, owner, appearance.colour), warnings), copies)
        for card, copies in deck.contents(rules)
    )
    return Stack(
        faces=faces,
        back=Back("Swordmaster", colour=appearance.colour),
        extras=(character_face(deck, appearance), rules_face(rules, owner, appearance.colour)),
        extras_back=Back("Reference", pale=True, colour=appearance.colour),
        warnings=tuple(warnings),
    )


def _illustrated(face: CardFace, warnings: list[str]) -> CardFace:
    """A picture that cannot be used never stops a deck from printing."""
    if face.card.picture is None:
        return face
    try:
        picture = read_picture(face.card.picture)
    except InputError as error:
        warnings.append(f"card {quoted(face.name)} has the drawn art instead of {error}")
        return face
    warnings += picture.warnings(face.picture_window)
    return replace(face, picture=picture)
