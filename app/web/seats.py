"""The table's routes. Whoever holds a seat's token is that seat."""

import asyncio
import json
from typing import Annotated, Any, Literal

from pydantic import Field
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from swordmaster.deckbuilder.deck import MAX_DECK_CARDS
from swordmaster.engine.duel.action import Action
from swordmaster.engine.duel.bots import BOTS
from swordmaster.files.documents import Model, Whole
from swordmaster.files.errors import InputError, RulesError, quoted
from swordmaster.games.duel.session import Session
from swordmaster.web import seat_state
from swordmaster.web.live_duels import LiveDuel, LiveDuels, StaleMove
from swordmaster.web.requests import page, read_json, refusal
from swordmaster.web.store import StoreError
from swordmaster.web.workshop_decks import set_up

WAIT_SECONDS = 25
MAX_WAITING = 8
"""Requests that one seat may have waiting for a move."""
MAX_MOVE_BYTES = 20_000


class NewDuel(Model):
    decks: tuple[dict[str, Any], dict[str, Any]]
    rules: Literal["storyteller", "classic"] = "storyteller"
    opponent: Literal["steady", "random", "search", "human"] = "steady"


class Move(Model):
    version: Whole
    actions: Annotated[list[str], Field(min_length=1, max_length=MAX_DECK_CARDS)]


async def _new_duel(request: Request) -> Response:
    asked = await read_json(request, NewDuel)
    matchup = await run_in_threadpool(set_up, asked.decks, asked.rules)
    tokens = await _duels(request).open(matchup, BOTS.get(asked.opponent))
    return JSONResponse({"seats": [token and f"/table/{token}" for token in tokens]})


async def _page(request: Request) -> Response:
    """Whatever is amiss, the page is sent: it asks for the state, and shows the refusal."""
    try:
        status = 200 if _duels(request).seat(request.path_params["token"]) else 404
    except StoreError as error:
        status = error.status
    return page("table.html", status)


async def _state(request: Request) -> Response:
    live, seat = _seat(request)
    if (after := request.query_params.get("after")) is not None:
        if not (after.removeprefix("-").isdecimal() and len(after) < 20):
            raise InputError(f"after is {quoted(after)}; give the version that you have")
        if int(after) == live.stored.version and not _duels(request).closing:
            await _wait_for_a_move(request, live, seat)
    return JSONResponse(live.states[seat])


async def _wait_for_a_move(request: Request, live: LiveDuel, seat: int) -> None:
    if live.waiting[seat] >= MAX_WAITING:
        raise HTTPException(429, "this seat is open in too many tabs; close some")
    live.waiting[seat] += 1
    ends = [asyncio.create_task(end) for end in (live.changed.wait(), _hanging_up(request))]
    try:
        await asyncio.wait(ends, timeout=WAIT_SECONDS, return_when=asyncio.FIRST_COMPLETED)
    finally:
        live.waiting[seat] -= 1
        for end in ends:
            end.cancel()


async def _hanging_up(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


async def _move(request: Request) -> Response:
    live, seat = _seat(request)
    move = await read_json(request, Move, MAX_MOVE_BYTES)
    actions = [Action.parse(text) for text in move.actions]
    try:
        await _duels(request).move(live, seat, move.version, actions)
    except StaleMove:
        return refusal(409, "the duel has moved on; choose again", state=live.states[seat])
    return JSONResponse(live.states[seat])


async def _hint(request: Request) -> Response:
    return JSONResponse({"action": str(await _duels(request).hint(*_seat(request)))})


async def _transcript(request: Request) -> Response:
    line = json.dumps(seat_state.transcript(_finished(request))) + "\n"
    download = {"content-disposition": 'attachment; filename="duel.json"'}
    return Response(line, media_type="application/json", headers=download)


async def _replay(request: Request) -> Response:
    return JSONResponse(seat_state.replay(_finished(request)))


async def _card(request: Request) -> Response:
    matchup, key = _seat(request)[0].session.matchup, request.path_params["card"]
    if key != "back" and key not in matchup.rows:
        raise HTTPException(404, f"neither deck holds {quoted(key)}")
    card = None if key == "back" else matchup.card(key)
    picture = await request.app.state.worker.card_png(card, matchup.rules)
    kept = {"cache-control": "private, max-age=86400"}
    return Response(picture, media_type="image/png", headers=kept)


def _duels(request: Request) -> LiveDuels:
    duels: LiveDuels = request.app.state.duels
    return duels


def _seat(request: Request) -> tuple[LiveDuel, int]:
    if found := _duels(request).seat(request.path_params["token"]):
        return found
    raise HTTPException(404, "no seat has this link; check that it is whole, or start a new duel")


def _finished(request: Request) -> Session:
    live, _ = _seat(request)
    if not live.over:
        raise RulesError("that shows both hands; ask again when the duel is over")
    return live.session


routes = [
    Route("/api/duels", _new_duel, methods=["POST"]),
    Route("/table/{token}", _page),
    Route("/api/seats/{token}", _state),
    Route("/api/seats/{token}/moves", _move, methods=["POST"]),
    Route("/api/seats/{token}/hint", _hint),
    Route("/api/seats/{token}/transcript", _transcript),
    Route("/api/seats/{token}/replay", _replay),
    Route("/api/seats/{token}/cards/{card}.png", _card),
]
