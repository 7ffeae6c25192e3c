"""The duels being played: who may sit at each, and the order in which a move is made safe."""

import asyncio
import hashlib
import secrets
from collections import OrderedDict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from swordmaster import terminal
from swordmaster.engine.dice import MAX_SEED
from swordmaster.engine.duel.action import Action
from swordmaster.engine.duel.bots import BuiltInBot
from swordmaster.engine.duel.matchup import Matchup
from swordmaster.files.errors import InputError, RulesError, SwordmasterError
from swordmaster.games.duel.saving import resume, saved_form
from swordmaster.games.duel.session import Session, discards_due
from swordmaster.web.seat_state import seat_state
from swordmaster.web.store import DamagedDuel, Store, Stored

KEPT_IN_MEMORY = 200
_SOURCE = "the saved duel"

T = TypeVar("T")


class StaleMove(Exception):
    """The move answers a position that the duel has left behind."""


class LiveDuel:
    """One duel. Its `states` only ever show a position that is on disk."""

    def __init__(self, stored: Stored, session: Session) -> None:
        self.stored, self.session = stored, session
        self.states = _states(session, stored.version)
        self.lock = asyncio.Lock()
        """Held by whoever uses `session`."""
        self.changed = asyncio.Event()
        self.waiting = [0, 0]
        self.hints: dict[int, Action] = {}

    @property
    def over(self) -> bool:
        return bool(self.states[0]["over"])

    def wake(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()


class LiveDuels:
    """Used from the event loop; the engine and the disk work in a few threads."""

    def __init__(self, store: Store) -> None:
        self._store = store
        # Weak, so that a duel has one LiveDuel for as long as any request holds it.
        self._by_key = WeakValueDictionary[str, LiveDuel]()
        self._recent = OrderedDict[int, LiveDuel]()
        # Searches queue apart, so that they hold up nobody else's move.
        self._quick, self._searching = ThreadPoolExecutor(1), ThreadPoolExecutor(2)
        self.closing = False

    async def open(self, matchup: Matchup, bot: BuiltInBot | None) -> list[str | None]:
        """Deal a new duel, and give each person's token. Only their hashes are kept."""
        tokens = [secrets.token_urlsafe(24), None if bot else secrets.token_urlsafe(24)]

        def deal() -> tuple[LiveDuel, Sequence[str | None]]:
            session = Session(matchup, secrets.randbelow(MAX_SEED + 1), (None, bot))
            session.play_on()
            keys = [token and _key(token) for token in tokens]
            stored, dropped = self._store.add(keys, saved_form(session), session.duel.over)
            return LiveDuel(stored, session), dropped

        live, dropped = await self._in_thread(deal, _searches(bot))
        for key in filter(None, dropped):
            self._by_key.pop(key, None)
        self._remember(live)
        return tokens

    def seat(self, token: str) -> tuple[LiveDuel, int] | None:
        key = _key(token)
        if not (live := self._by_key.get(key) or self._reopen(key)):
            return None
        self._remember(live)
        return live, live.stored.keys.index(key)

    async def move(
        self, live: LiveDuel, seat: int, version: int, actions: Sequence[Action]
    ) -> None:
        """Take all of the actions and save them, or none."""
        async with live.lock:
            if version != live.stored.version:
                raise StaleMove
            live.stored, live.states = await self._in_thread(
                lambda: self._play_and_save(live, seat, actions),
                _searches(live.session.players[1]),
            )
            live.hints.clear()
            live.wake()

    async def hint(self, live: LiveDuel, seat: int) -> Action:
        async with live.lock:
            if seat not in live.hints:
                live.hints[seat] = await self._in_thread(lambda: live.session.hint(seat), True)
            return live.hints[seat]

    def stop_waiting(self) -> None:
        """Answer every page that waits for a move, so that the server can stop at once."""
        self.closing = True
        for live in list(self._by_key.values()):
            live.wake()

    def _reopen(self, key: str) -> LiveDuel | None:
        try:
            stored = self._store.find(key)
            return _resumed(stored, self._store.place(stored.id)) if stored else None
        except SwordmasterError as error:
            terminal.warn(f"{error}\nThat duel is closed; the others go on.")
            raise DamagedDuel from None

    def _play_and_save(
        self, live: LiveDuel, seat: int, actions: Sequence[Action]
    ) -> tuple[Stored, dict[int, dict[str, Any]]]:
        session, taken = live.session, len(live.session.actions)
        # A longer move that failed at its last action would be a free look at the cards to come.
        only_discards = all(action.verb == "discard" for action in actions)
        if len(actions) > 1 and not (only_discards and len(actions) <= discards_due(session, seat)):
            raise RulesError("only the discards that are due go together; send one action")
        try:
            for action in actions:
                session.act(seat, action)
            version = live.stored.version + 1
            stored = live.stored._replace(version=version, saved=saved_form(session))
            states = _states(session, version)
            self._store.update(stored, session.duel.over)
        except Exception:
            if len(session.actions) != taken:
                live.session = resume(live.stored.saved, _SOURCE)
            raise
        return stored, states

    async def _in_thread(self, work: Callable[[], T], searches: bool) -> T:
        threads = self._searching if searches else self._quick
        return await asyncio.get_running_loop().run_in_executor(threads, work)

    def _remember(self, live: LiveDuel) -> None:
        self._by_key.update({key: live for key in live.stored.keys if key})
        self._recent[live.stored.id] = live
        self._recent.move_to_end(live.stored.id)
        if len(self._recent) > KEPT_IN_MEMORY:
            self._recent.popitem(last=False)


def _resumed(stored: Stored, place: str) -> LiveDuel:
    session = resume(stored.saved, place)
    people = [player is None for player in session.players]
    if people != [True, bool(stored.keys[1])] or not stored.keys[0]:
        raise InputError(f"{place}: its players do not fit its seats")
    if not (session.duel.over or people[session.duel.active]):
        raise InputError(f"{place}: its last moves are missing")
    return LiveDuel(stored, session)


def _key(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def _searches(player: object) -> bool:
    return isinstance(player, BuiltInBot) and player.playouts > 0


def _states(session: Session, version: int) -> dict[int, dict[str, Any]]:
    people = (seat for seat, player in enumerate(session.players) if player is None)
    return {seat: seat_state(session, seat, version) for seat in people}
