"""The web app put together behind its guards, and run."""

import errno
import gc
import socket
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, closing
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route

from swordmaster.cards.catalog import load_rules
from swordmaster.deckbuilder.builder import build
from swordmaster.deckbuilder.character import Character
from swordmaster.engine.duel.bots import BOTS
from swordmaster.engine.duel.matchup import Matchup
from swordmaster.files.errors import InputError, SwordmasterError, quoted
from swordmaster.files.messages import option
from swordmaster.games.duel.saving import resume, saved_form
from swordmaster.games.duel.session import Session, prepare_hints
from swordmaster.web import seats, workshop
from swordmaster.web.guards import Guards, Hosts
from swordmaster.web.job_worker import JobWorker
from swordmaster.web.live_duels import LiveDuels
from swordmaster.web.requests import PageFiles, answer_error, page
from swordmaster.web.seat_state import seat_state
from swordmaster.web.store import Store, StoreError


def application(duels: LiveDuels, hosts: Hosts) -> Starlette:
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
        lifespan=_with_worker,
    )
    app.state.duels = duels
    return app


async def _front_page(request: Request) -> Response:
    return page("index.html")


@asynccontextmanager
async def _with_worker(app: Starlette) -> AsyncIterator[None]:
    app.state.worker = JobWorker()
    app.state.worker.start()
    try:
        yield
    finally:
        app.state.worker.close()


def serve(
    host: str, port: int, names: Sequence[str], data: Path, ready: Callable[[int], None]
) -> None:
    """Run until Ctrl-C. `ready` is told the port once requests are being answered."""
    with _listener(host, port) as listener, closing(Store(data)) as store:
        _warm_up()
        duels = LiveDuels(store)
        config = uvicorn.Config(
            application(duels, Hosts(host, names)),
            access_log=False,  # a table's address is the key to its seat
            log_level="warning",
            server_header=False,
            ws="none",
            timeout_keep_alive=30,
            timeout_graceful_shutdown=5,
        )
        _Server(config, duels, lambda: ready(listener.getsockname()[1])).run([listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, duels: LiveDuels, ready: Callable[[], None]) -> None:
        super().__init__(config)
        self._duels, self._ready = duels, ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        gc.freeze()  # looking through numba's objects for garbage would stall a move
        if self.started:
            self._ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._duels.stop_waiting()
        await super().shutdown(sockets)


def _listener(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:  # TypeError: a name that cannot be encoded
        match getattr(error, "errno", None):
            case errno.EADDRINUSE:
                problem = (
                    f"port {port} is in use; choose another with "
                    + option("port")
                    + ", or 0 for any"
                )
            case errno.EACCES:
                problem = f"port {port} is reserved; choose one above 1023 with " + option("port")
            case _:
                problem = f"{quoted(host)} is not an address of this computer; check " + option(
                    "host"
                )
        raise InputError(problem) from None
    # Without this, an answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _warm_up() -> None:
    """Play a duel, so that no player waits for the compiler."""
    deck = build(Character(name="Sparring partner", strength=2, agility=2, stamina=2))
    session = Session(Matchup.of(deck, deck, load_rules()), 0, (None, BOTS["steady"]))
    session.play_on()
    while not session.duel.over:
        seat_state(session, 0, 0)
        session.act(0, session.hint(0, "steady"))
    resume(saved_form(session), "the warm-up")
    prepare_hints(session.matchup)
