"""Cards as they are printed, drawn in a worker and kept for a while."""

import asyncio
import hashlib
from collections import OrderedDict
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from io import BytesIO
from typing import TYPE_CHECKING, NamedTuple

from starlette.requests import Request
from starlette.responses import Response

from swordmaster.cards.card import Card
from swordmaster.cards.rules import RuleSet
from swordmaster.deckbuilder.deck import Deck
from swordmaster.operations.chronicle.model import Looks
from swordmaster.web.job_worker import JobWorker

if TYPE_CHECKING:
    from swordmaster.printing.appearance import Appearance
    from swordmaster.printing.pictures import Picture

CARD_WIDTH = 360
MAX_CACHED_CARDS = 600


class Drawing(NamedTuple):
    subject: Card | Deck | None
    """A deck stands for its character card, and None for the back."""
    rules: RuleSet
    looks: Looks = Looks()
    weapon: str | None = None
    picture: str | None = None
    """The hash of the user's picture for this card."""


class CardPictures:
    def __init__(self, worker: JobWorker) -> None:
        self._worker = worker
        self._drawn: OrderedDict[bytes, asyncio.Future[bytes]] = OrderedDict()

    async def png(self, drawing: Drawing, jpegs: Mapping[str, bytes] = {}) -> bytes:
        key = hashlib.sha256(repr((drawing, sorted(jpegs))).encode()).digest()
        if key not in self._drawn:
            self._drawn[key] = asyncio.ensure_future(
                self._worker.run(partial(_draw, drawing, jpegs))
            )
            self._drawn[key].add_done_callback(partial(self._forget_if_failed, key))
        self._drawn.move_to_end(key)
        if len(self._drawn) > MAX_CACHED_CARDS:
            self._drawn.popitem(last=False)
        return await asyncio.shield(self._drawn[key])  # others may be waiting for it too

    def _forget_if_failed(self, key: bytes, done: asyncio.Future[bytes]) -> None:
        if done.cancelled() or done.exception():
            self._drawn.pop(key, None)


async def card_response(
    request: Request, drawing: Drawing, chronicle: int | None = None
) -> Response:
    """Its address must say all that it depends on, since browsers keep it."""
    is_character = isinstance(drawing.subject, Deck)
    looks = drawing.looks if is_character else drawing.looks.model_copy(update={"portrait": None})
    jpegs = request.app.state.chronicles.store.pictures(
        chronicle, (drawing.picture, looks.portrait)
    )
    png = await request.app.state.cards.png(drawing._replace(looks=looks), jpegs)
    return Response(png, headers={"cache-control": "private, max-age=3600"}, media_type="image/png")


def appearance_of(
    looks: Looks, weapon: str | None, pictures: Mapping[str, str | None], jpegs: Mapping[str, bytes]
) -> "Appearance":
    """`pictures` is by card id."""
    from swordmaster.printing.appearance import read_appearance

    return replace(
        read_appearance(looks.colour),
        portrait=_picture("the portrait", looks.portrait, jpegs),
        look=looks.look,
        weapon=weapon,
        pictures=(*((k, p) for k, key in pictures.items() if (p := _picture(k, key, jpegs))),),
    )


def _picture(name: str, key: str | None, jpegs: Mapping[str, bytes]) -> "Picture | None":
    from PIL import Image

    from swordmaster.printing.pictures import Picture

    if key is None or key not in jpegs:
        return None
    return Picture(name, Image.open(BytesIO(jpegs[key])).size, jpegs[key], key)


def _draw(drawing: Drawing, jpegs: Mapping[str, bytes]) -> bytes:
    from swordmaster.printing.back import Back
    from swordmaster.printing.duel import dressed_face
    from swordmaster.printing.duel.reference import character_face
    from swordmaster.printing.face import Face
    from swordmaster.printing.raster import face_image, png

    subject, rules, looks, weapon, picture = drawing
    pictures = {subject.id: picture} if isinstance(subject, Card) else {}
    appearance = appearance_of(looks, weapon, pictures, jpegs)
    face: Face = Back("Swordmaster", colour=appearance.colour)
    if isinstance(subject, Card):
        face = dressed_face(subject, rules, "", appearance, [])
    elif subject:
        face = character_face(subject, rules, appearance)
    return png(face_image(face, CARD_WIDTH), dpi=None)
