"""The cards of a Dirllar duel."""

from collections.abc import Sequence

from swordmaster.printing.back import Back
from swordmaster.printing.dirllar.cards import GAME, picture_faces
from swordmaster.printing.dirllar.duelists import blank_face, duelist_faces
from swordmaster.printing.dirllar.numbers import Duelist, Numbers
from swordmaster.printing.dirllar.procedure import procedure_faces
from swordmaster.printing.face import Stack
from swordmaster.printing.palette import INDIGO

_BACK = Back(GAME, hue=INDIGO, emblem="compass")


def game_stack(game: Numbers, duelists: Sequence[Duelist]) -> Stack:
    """The whole game. Blank cards make the duelists up to two."""
    own = [face for duelist in duelists for face in duelist_faces(duelist, game)]
    return Stack(
        faces=tuple((face, 1) for face in picture_faces(game)),
        back=_BACK,
        extras=(*procedure_faces(game), *own, *[blank_face()] * (2 - len(duelists))),
        extras_back=Back(GAME, pale=True, emblem=_BACK.emblem),
    )
