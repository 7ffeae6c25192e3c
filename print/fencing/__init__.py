"""The cards of chat fencing."""

from swordmaster.printing.back import Back
from swordmaster.printing.face import Stack
from swordmaster.printing.fencing.actions import action_faces
from swordmaster.printing.fencing.numbers import Numbers
from swordmaster.printing.fencing.reference import rules_faces, track_faces
from swordmaster.printing.palette import TEAL

_BACK = Back("Fencing", hue=TEAL, emblem="die")


def fencer_stack(game: Numbers, owner: str) -> Stack:
    """One fencer's actions, tracks and reference cards."""
    return Stack(
        faces=action_faces(game, owner),
        back=_BACK,
        extras=(*track_faces(game, owner), *rules_faces(game, owner)),
        extras_back=Back("Fencing", pale=True, emblem=_BACK.emblem),
    )
