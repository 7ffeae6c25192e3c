"""The workshop, the table and their pages, put together behind the guards."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route

from swordmaster.files.errors import SwordmasterError
from swordmaster.web import seats, workshop
from swordmaster.web.guards import Guards, Hosts
from swordmaster.web.pages import PageFiles, page
from swordmaster.web.pressroom import Pressroom
from swordmaster.web.requests import answer_error
from swordmaster.web.store import StoreError
from swordmaster.web.tables import Tables


def application(tables: Tables, hosts: Hosts) -> Starlette:
    app = Starlette(
        routes=[
            Route("/", _front_page),
            *workshop.routes,
            *seats.routes,
            Mount("/static", PageFiles()),
        ],
        middleware=[Middleware(Guards, hosts=hosts)],  # by name, for starlette up to 0.41.2
        exception_handlers=dict.fromkeys(
            (SwordmasterError, HTTPException, StoreError), answer_error
        ),
        lifespan=_with_pressroom,
    )
    app.state.tables = tables
    return app


async def _front_page(request: Request) -> Response:
    return page("index.html")


@asynccontextmanager
async def _with_pressroom(app: Starlette) -> AsyncIterator[None]:
    app.state.pressroom = Pressroom()
    app.state.pressroom.start()
    try:
        yield
    finally:
        app.state.pressroom.close()
