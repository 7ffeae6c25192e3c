"""The cards of a Swordmaster duel."""

from dataclasses import replace

from swordmaster.cards.card import Card
from swordmaster.cards.rules import RuleSet
from swordmaster.deckbuilder.deck import Deck
from swordmaster.files.errors import InputError, quoted
from swordmaster.printing.appearance import PLAIN, Appearance
from swordmaster.printing.back import Back
from swordmaster.printing.duel.card_face import CardFace, card_face
from swordmaster.printing.duel.reference import PORTRAIT, advice_faces, character_face, rules_faces
from swordmaster.printing.duel.scenes import setting_for
from swordmaster.printing.face import Stack
from swordmaster.printing.pictures import read_picture


def deck_stack(
    deck: Deck, rules: RuleSet, appearance: Appearance = PLAIN, owner: str | None = None
) -> Stack:
    """A fighter's deck; and beside it their character card, standing cards, advice and the rules.

    `owner` stands in the footers instead of the fighter's name; "" leaves them unnamed.
    """
    owner, colour = deck.name if owner is None else owner, appearance.colour
    appearance = replace(appearance, weapon=deck.character.weapon or appearance.weapon)
    warnings = list(appearance.portrait.warnings(PORTRAIT)) if appearance.portrait else []
    faces = [
        (dressed_face(card, rules, owner, appearance, warnings), copies)
        for card, copies in deck.contents(rules)
    ]
    return Stack(
        faces=tuple((face, copies) for face, copies in faces if not face.card.standing),
        back=Back("Swordmaster", colour=colour),
        extras=(
            character_face(deck, rules, appearance),
            *(face for face, _ in faces if face.card.standing),
            *advice_faces(deck, rules, colour),
            *rules_faces(rules, owner, colour),
        ),
        extras_back=Back("Reference", pale=True, colour=colour),
        warnings=tuple(warnings),
    )


def dressed_face(
    card: Card, rules: RuleSet, owner: str, appearance: Appearance, warnings: list[str]
) -> CardFace:
    """A card's own picture that cannot be used never stops a deck from printing."""
    face = card_face(card, rules, owner, appearance.colour)
    picture = dict(appearance.pictures).get(card.id)
    try:
        picture = picture or (read_picture(card.picture) if card.picture else None)
    except InputError as error:
        warnings.append(f"card {quoted(face.name)} has the drawn art instead of {error}")
    warnings += picture.warnings(face.picture_window) if picture else ()
    return replace(face, picture=picture, setting=setting_for(appearance.look, appearance.weapon))
