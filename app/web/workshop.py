"""The Workshop's requests. The server keeps nothing: the page sends its decks each time."""

import json
from collections.abc import Awaitable, Callable
from functools import cache, partial
from typing import Annotated, Any
from urllib.parse import quote

from pydantic import AfterValidator, Field
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from swordmaster.cards.card import MAX_RATING, Card, skill_name
from swordmaster.cards.catalog import catalog, find_card, load_rules
from swordmaster.cards.rules import DEFAULT_RULES, RULE_SETS, RuleSet
from swordmaster.deckbuilder.allowances import DEFAULT_STYLE, styles
from swordmaster.deckbuilder.builder import BuildOptions
from swordmaster.deckbuilder.character import Character
from swordmaster.deckbuilder.deckfile import DECK_SUFFIX, deck_toml
from swordmaster.files.documents import Model
from swordmaster.files.errors import InputError, quoted, suggest
from swordmaster.files.messages import worded
from swordmaster.files.names import file_stems, one_line
from swordmaster.printing.layout import Layout
from swordmaster.printing.lettering import Font
from swordmaster.web import workshop_decks as decks
from swordmaster.web import workshop_jobs as jobs
from swordmaster.web.job_worker import JobWorker
from swordmaster.web.requests import as_controls, read_body, read_json

_FONTS = {font.name.lower(): font for font in Font}
_KEEP = {"cache-control": "private, max-age=3600"}
_SECONDS_TO_READ = 30
_SECONDS_TO_COMPILE = 240  # the first simulation on a computer compiles the engine

Json = dict[str, Any]


def _shipped(name: str) -> str:
    """Any other name would be taken for a path."""
    if name not in RULE_SETS:
        raise InputError(f"no rule set is named {quoted(name)}; {suggest(name, RULE_SETS)}")
    return name


class _Ruled(Model):
    rules: Annotated[str, AfterValidator(_shipped)] = DEFAULT_RULES

    @property
    def rule_set(self) -> RuleSet:
        return load_rules(self.rules)


class _OneDeck(_Ruled):
    deck: Json


class _TwoDecks(_Ruled):
    decks: tuple[Json, Json]


class _OneCard(_Ruled):
    card: Card


class _Order(_Ruled):
    character: Character
    style: str = DEFAULT_STYLE
    allow: Annotated[tuple[str, ...], Field(max_length=100)] = ()
    homebrew: list[Json] = Field(default_factory=list)
    old: Json | None = None
    """A deck whose picks are kept as far as is legal."""


class _OnPaper(Model):
    paper: str = Layout.paper
    backs: str = Layout.backs

    @property
    def layout(self) -> Layout:
        return Layout(self.paper, self.backs)


class _DeckOnPaper(_OneDeck, _OnPaper):
    pass


def _worker(request: Request) -> JobWorker:
    worker: JobWorker = request.app.state.worker
    return worker


async def _json_of(work: Callable[[], object]) -> Response:
    """Quick work, which must not wait behind a PDF."""
    return JSONResponse(await run_in_threadpool(work))


@cache
def _choices() -> Json:
    return {
        "rules": sorted(RULE_SETS, key=lambda name: name != DEFAULT_RULES),
        "styles": sorted(styles(), key=lambda name: name != DEFAULT_STYLE),
        "skills": {skill: skill_name(skill) for skill in BuildOptions().card_skills},
        "max_rating": MAX_RATING,
        "examples": decks.examples(),
    }


async def choices(request: Request) -> Response:
    return await _json_of(_choices)


async def read_sheet(request: Request) -> Response:
    label = one_line(request.query_params.get("name", ""))[:80] or "Pasted text"
    job = partial(decks.fighters_in, label, await read_body(request))
    return JSONResponse({"fighters": await _worker(request).run(job, _SECONDS_TO_READ)})


async def build_deck(request: Request) -> Response:
    order = await read_json(request, _Order)

    def work() -> Json:
        homebrew = decks.homebrew_of(order.homebrew)
        options = BuildOptions(order.rule_set, homebrew, order.style, allow=order.allow)
        return decks.laid_out(decks.built(order.character, options, order.old), options.rules)

    return await _json_of(work)


async def check_deck(request: Request) -> Response:
    asked = await read_json(request, _OneDeck)
    return await _json_of(lambda: decks.laid_out(decks.on_the_bench(asked.deck), asked.rule_set))


async def odds(request: Request) -> Response:
    asked = await read_json(request, _TwoDecks)
    job = partial(jobs.odds, asked.decks, asked.rules)
    return JSONResponse(await _worker(request).run(job, _SECONDS_TO_COMPILE))


async def deck_file(request: Request) -> Response:
    """Legal or not, since it is work to come back to."""
    deck = await run_in_threadpool(decks.deck_of, (await read_json(request, _OneDeck)).deck)
    name = file_stems([deck.name])[0] + DECK_SUFFIX
    return _download(deck_toml(deck).encode(), name, "application/toml")


async def deck_pdf(request: Request) -> Response:
    asked = await read_json(request, _DeckOnPaper)
    return await _pdf(request, partial(jobs.deck_pdf, asked.deck, asked.rules, asked.layout))


def _game_pdf(job: Callable[[Layout], jobs.Pdf]) -> Callable[[Request], Awaitable[Response]]:
    async def answer(request: Request) -> Response:
        return await _pdf(request, partial(job, (await read_json(request, _OnPaper)).layout))

    return answer


async def _pdf(request: Request, job: Callable[[], jobs.Pdf]) -> Response:
    made = await _worker(request).run(job, _SECONDS_TO_COMPILE)
    response = _download(made.content, f"{file_stems([made.name])[0]}.pdf", "application/pdf")
    response.headers["swordmaster-warnings"] = json.dumps(
        [worded(each, as_controls) for each in made.warnings[:5]]
    )
    return response


def _download(content: bytes, name: str, media_type: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, headers={"content-disposition": disposition}, media_type=media_type)


async def standard_card(request: Request) -> Response:
    rules = load_rules(_shipped(request.path_params["rules"]))
    card = find_card(request.path_params["card"], catalog(rules), "the request")
    picture = await _worker(request).card_png(card, rules)
    return Response(picture, headers=_KEEP, media_type="image/png")


async def homebrew_card(request: Request) -> Response:
    asked = await read_json(request, _OneCard)
    picture = await _worker(request).card_png(decks.pictureless(asked.card), asked.rule_set)
    return Response(picture, media_type="image/png")


def font(request: Request) -> Response:
    if not (cut := _FONTS.get(request.path_params["name"])):
        raise HTTPException(404, "there is no such font")
    return Response(cut.file.read_bytes(), headers=_KEEP, media_type="font/ttf")


routes = [
    Route("/api/workshop/choices", choices),
    Route("/api/workshop/fonts/{name}.ttf", font),
    Route("/api/workshop/cards/{rules}/{card}.png", standard_card),
    Route("/api/workshop/card", homebrew_card, methods=["POST"]),
    Route("/api/workshop/read", read_sheet, methods=["POST"]),
    Route("/api/workshop/build", build_deck, methods=["POST"]),
    Route("/api/workshop/check", check_deck, methods=["POST"]),
    Route("/api/workshop/odds", odds, methods=["POST"]),
    Route("/api/workshop/deck-file", deck_file, methods=["POST"]),
    Route("/api/workshop/pdf", deck_pdf, methods=["POST"]),
    Route("/api/workshop/fencing-pdf", _game_pdf(jobs.fencing_pdf), methods=["POST"]),
    Route("/api/workshop/dirllar-pdf", _game_pdf(jobs.dirllar_pdf), methods=["POST"]),
]
