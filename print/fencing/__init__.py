"""The cards of chat fencing."""

from dataclasses import replace

from swordmaster.printing.appearance import PLAIN, Appearance, portrait_cards
from swordmaster.printing.back import Back
from swordmaster.printing.face import Stack
from swordmaster.printing.fencing.actions import action_faces
from swordmaster.printing.fencing.numbers import Numbers
from swordmaster.printing.fencing.reference import rules_faces, track_faces
from swordmaster.printing.palette import TEAL

_BACK = Back("Fencing", hue=TEAL, emblem="die")


def fencer_stack(game: Numbers, owner: str, appearance: Appearance = PLAIN) -> Stack:
    """One fencer's actions, tracks and reference cards."""
    colour = appearance.colour
    extras = (*track_faces(game, owner), *rules_faces(game, owner))
    warnings: list[str] = []
    portrait = portrait_cards(owner, appearance, warnings)
    return Stack(
        faces=tuple(
            (replace(face, colour=colour), copies) for face, copies in action_faces(game, owner)
        ),
        back=replace(_BACK, colour=colour),
        extras=(*portrait, *(replace(face, colour=colour) for face in extras)),
        extras_back=Back("Fencing", pale=True, emblem=_BACK.emblem, colour=colour),
        warnings=tuple(warnings),
    )
