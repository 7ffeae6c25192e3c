"""The cards of a Dirllar duel."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from swordmaster.printing.appearance import Appearance, one_each, portrait_cards
from swordmaster.printing.back import Back
from swordmaster.printing.dirllar.cards import GAME, picture_faces
from swordmaster.printing.dirllar.duelists import blank_face, duelist_faces
from swordmaster.printing.dirllar.numbers import Duelist, Numbers
from swordmaster.printing.dirllar.procedure import procedure_faces
from swordmaster.printing.face import Face, Stack
from swordmaster.printing.palette import INDIGO

_BACK = Back(GAME, hue=INDIGO, emblem="compass")


def game_stack(
    game: Numbers, duelists: Sequence[Duelist], appearances: Sequence[Appearance] = ()
) -> Stack:
    """The whole game. Blank cards make the duelists up to two."""
    own: list[Face] = []
    warnings: list[str] = []
    for duelist, appearance in zip_longest(duelists, one_each(appearances, max(2, len(duelists)))):
        faces = duelist_faces(duelist, game) if duelist else [blank_face()]
        own += portrait_cards(duelist.name if duelist else GAME, appearance, warnings)
        own += (replace(face, colour=appearance.colour) for face in faces)
    return Stack(
        faces=tuple((face, 1) for face in picture_faces(game)),
        back=_BACK,
        extras=(*procedure_faces(game), *own),
        extras_back=Back(GAME, pale=True, emblem=_BACK.emblem),
        warnings=tuple(warnings),
    )
