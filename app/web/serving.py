"""The server's life: take the port, open the duels, warm up, answer, and stop."""

import errno
import gc
import socket
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

import uvicorn

from swordmaster.cards.catalog import load_rules
from swordmaster.deckbuilder.builder import build
from swordmaster.deckbuilder.character import Character
from swordmaster.engine.duel.bots import BOTS
from swordmaster.engine.duel.matchup import Matchup
from swordmaster.files.errors import InputError, quoted
from swordmaster.sitting.saving import resume, saved_form
from swordmaster.sitting.sitting import Sitting, prepare_hints
from swordmaster.web.application import application
from swordmaster.web.guards import Hosts
from swordmaster.web.seat_state import seat_state
from swordmaster.web.store import Store
from swordmaster.web.tables import Tables


def serve(
    host: str, port: int, names: Sequence[str], data: Path, ready: Callable[[int], None]
) -> None:
    """Run until Ctrl-C. `ready` is told the port once requests are being answered."""
    with _listener(host, port) as listener, closing(Store(data)) as store:
        _warm_up()
        tables = Tables(store)
        config = uvicorn.Config(
            application(tables, Hosts(host, names)),
            access_log=False,  # a table's address is the key to its seat
            log_level="warning",
            server_header=False,
            ws="none",
            timeout_keep_alive=30,
            timeout_graceful_shutdown=5,
        )
        _Server(config, tables, lambda: ready(listener.getsockname()[1])).run([listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, tables: Tables, ready: Callable[[], None]) -> None:
        super().__init__(config)
        self._tables, self._ready = tables, ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        gc.freeze()  # looking through numba's objects for garbage would stall a move
        if self.started:
            self._ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._tables.stop_waiting()
        await super().shutdown(sockets)


def _listener(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:  # TypeError: a name that cannot be encoded
        match getattr(error, "errno", None):
            case errno.EADDRINUSE:
                problem = f"port {port} is in use; choose another with --port, or 0 for any"
            case errno.EACCES:
                problem = f"port {port} is reserved; choose one above 1023 with --port"
            case _:
                problem = f"{quoted(host)} is not an address of this computer; check --host"
        raise InputError(problem) from None
    # Without this, an answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _warm_up() -> None:
    """Play a duel, so that no player waits for the compiler."""
    deck = build(Character(name="Sparring partner", strength=2, agility=2, stamina=2))
    sitting = Sitting(Matchup.of(deck, deck, load_rules()), 0, (None, BOTS["steady"]))
    sitting.play_on()
    while not sitting.duel.over:
        seat_state(sitting, 0, 0)
        sitting.act(0, sitting.hint(0, "steady"))
    resume(saved_form(sitting), "the warm-up")
    prepare_hints(sitting.matchup)
