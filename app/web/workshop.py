"""The requests that need no chronicle. The server keeps nothing: each brings its own decks."""

import json
from collections.abc import Awaitable, Callable
from functools import cache, partial
from typing import Annotated, Any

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
from swordmaster.files.names import file_stems
from swordmaster.operations.chronicle.model import homebrew_of, pictureless
from swordmaster.printing.layout import Layout
from swordmaster.printing.lettering import Font
from swordmaster.web import workshop_decks as decks
from swordmaster.web import workshop_jobs as jobs
from swordmaster.web.card_pictures import Drawing, card_response
from swordmaster.web.job_worker import SECONDS_TO_COMPILE, SECONDS_TO_READ, workers_of
from swordmaster.web.requests import as_controls, download, file_name, read_body, read_json
from swordmaster.web.vocabulary import vocabulary

_FONTS = {font.name.lower(): font for font in Font}
_KEEP = {"cache-control": "private, max-age=3600"}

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
        **vocabulary(),
    }


async def choices(request: Request) -> Response:
    return await _json_of(_choices)


async def read_sheet(request: Request) -> Response:
    job = partial(decks.fighters_in, file_name(request, "Pasted text"), await read_body(request))
    return JSONResponse({"fighters": await workers_of(request).files.run(job, SECONDS_TO_READ)})


async def build_deck(request: Request) -> Response:
    order = await read_json(request, _Order)

    def work() -> Json:
        homebrew = homebrew_of(order.homebrew, "the deck")
        options = BuildOptions(order.rule_set, homebrew, order.style, allow=order.allow)
        return decks.laid_out(decks.built(order.character, options, order.old), options.rules)

    return await _json_of(work)


async def check_deck(request: Request) -> Response:
    asked = await read_json(request, _OneDeck)
    return await _json_of(lambda: decks.laid_out(decks.on_the_bench(asked.deck), asked.rule_set))


async def odds(request: Request) -> Response:
    asked = await read_json(request, _TwoDecks)
    job = partial(jobs.odds, asked.decks, asked.rules)
    return JSONResponse(await workers_of(request).odds.run(job, SECONDS_TO_COMPILE))


async def deck_file(request: Request) -> Response:
    """Legal or not, since it is work to come back to."""
    deck = await run_in_threadpool(decks.deck_of, (await read_json(request, _OneDeck)).deck)
    name = file_stems([deck.name])[0] + DECK_SUFFIX
    return download(deck_toml(deck).encode(), name, "application/toml")


async def deck_pdf(request: Request) -> Response:
    asked = await read_json(request, _DeckOnPaper)
    return await _pdf(request, partial(jobs.deck_pdf, asked.deck, asked.rules, asked.layout))


def _game_pdf(job: Callable[[Layout], jobs.Pdf]) -> Callable[[Request], Awaitable[Response]]:
    async def answer(request: Request) -> Response:
        return await _pdf(request, partial(job, (await read_json(request, _OnPaper)).layout))

    return answer


async def _pdf(request: Request, job: Callable[[], jobs.Pdf]) -> Response:
    made = await workers_of(request).studies.run(job, SECONDS_TO_COMPILE)
    response = download(made.content, f"{file_stems([made.name])[0]}.pdf", "application/pdf")
    response.headers["swordmaster-warnings"] = json.dumps(
        [worded(each, as_controls) for each in made.warnings[:5]]
    )
    return response


async def standard_card(request: Request) -> Response:
    rules = load_rules(_shipped(request.path_params["rules"]))
    card = find_card(request.path_params["card"], catalog(rules), "the request")
    return await card_response(request, Drawing(card, rules))


async def homebrew_card(request: Request) -> Response:
    asked = await read_json(request, _OneCard)
    return await card_response(request, Drawing(pictureless(asked.card), asked.rule_set))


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
