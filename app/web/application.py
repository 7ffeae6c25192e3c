"""The workshop, the table and their pages, put together behind the guards."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from swordmaster.files.errors import SwordmasterError
from swordmaster.web import STATIC, seats, workshop
from swordmaster.web.guards import Guards, Hosts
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
            Mount("/static", StaticFiles(directory=STATIC, follow_symlink=True)),
        ],
        middleware=[Middleware(Guards, hosts)],
        exception_handlers=dict.fromkeys(
            (SwordmasterError, HTTPException, StoreError), answer_error
        ),
        lifespan=_with_pressroom,
    )
    app.state.tables = tables
    return app


async def _front_page(request: Request) -> FileResponse:
    return FileResponse(STATIC / "index.html")


@asynccontextmanager
async def _with_pressroom(app: Starlette) -> AsyncIterator[None]:
    app.state.pressroom = Pressroom()
    app.state.pressroom.start()
    try:
        yield
    finally:
        app.state.pressroom.close()
