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
from swordmaster.sitting.choices import discards_due
from swordmaster.sitting.saving import resume, saved_form
from swordmaster.sitting.sitting import Sitting
from swordmaster.web.seat_state import seat_state
from swordmaster.web.store import DamagedDuel, Store, Stored

KEPT_IN_MEMORY = 200
_SOURCE = "the saved duel"

T = TypeVar("T")


class StaleMove(Exception):
    """The move answers a position that the duel has left behind."""


class Table:
    """One duel. Its `states` only ever show a position that is on disk."""

    def __init__(self, stored: Stored, sitting: Sitting) -> None:
        self.stored, self.sitting = stored, sitting
        self.states = _states(sitting, stored.version)
        self.lock = asyncio.Lock()
        """Held by whoever uses `sitting`."""
        self.changed = asyncio.Event()
        self.waiting = [0, 0]
        self.hints: dict[int, Action] = {}

    @property
    def over(self) -> bool:
        return bool(self.states[0]["over"])

    def wake(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()


class Tables:
    """Used from the event loop; the engine and the disk work in a few threads."""

    def __init__(self, store: Store) -> None:
        self._store = store
        # Weak, so that a duel has one Table for as long as any request holds it.
        self._by_key = WeakValueDictionary[str, Table]()
        self._recent = OrderedDict[int, Table]()
        # Searches queue apart, so that they hold up nobody else's move.
        self._quick, self._searching = ThreadPoolExecutor(1), ThreadPoolExecutor(2)
        self.closing = False

    async def open(self, matchup: Matchup, bot: BuiltInBot | None) -> list[str | None]:
        """Deal a new duel, and give each person's token. Only their hashes are kept."""
        tokens = [secrets.token_urlsafe(24), None if bot else secrets.token_urlsafe(24)]

        def deal() -> tuple[Table, Sequence[str | None]]:
            sitting = Sitting(matchup, secrets.randbelow(MAX_SEED + 1), (None, bot))
            sitting.play_on()
            keys = [token and _key(token) for token in tokens]
            stored, dropped = self._store.add(keys, saved_form(sitting), sitting.duel.over)
            return Table(stored, sitting), dropped

        table, dropped = await self._in_thread(deal, _searches(bot))
        for key in filter(None, dropped):
            self._by_key.pop(key, None)
        self._remember(table)
        return tokens

    def seat(self, token: str) -> tuple[Table, int] | None:
        key = _key(token)
        if not (table := self._by_key.get(key) or self._reopen(key)):
            return None
        self._remember(table)
        return table, table.stored.keys.index(key)

    async def move(self, table: Table, seat: int, version: int, actions: Sequence[Action]) -> None:
        """Take all of the actions and save them, or none."""
        async with table.lock:
            if version != table.stored.version:
                raise StaleMove
            table.stored, table.states = await self._in_thread(
                lambda: self._play_and_save(table, seat, actions),
                _searches(table.sitting.players[1]),
            )
            table.hints.clear()
            table.wake()

    async def hint(self, table: Table, seat: int) -> Action:
        async with table.lock:
            if seat not in table.hints:
                table.hints[seat] = await self._in_thread(lambda: table.sitting.hint(seat), True)
            return table.hints[seat]

    def stop_waiting(self) -> None:
        """Answer every page that waits for a move, so that the server can stop at once."""
        self.closing = True
        for table in list(self._by_key.values()):
            table.wake()

    def _reopen(self, key: str) -> Table | None:
        try:
            stored = self._store.find(key)
            return _resumed(stored, self._store.place(stored.id)) if stored else None
        except SwordmasterError as error:
            terminal.warn(f"{error}\nThat duel is closed; the others go on.")
            raise DamagedDuel from None

    def _play_and_save(
        self, table: Table, seat: int, actions: Sequence[Action]
    ) -> tuple[Stored, dict[int, dict[str, Any]]]:
        sitting, taken = table.sitting, len(table.sitting.actions)
        # A longer move that failed at its last action would be a free look at the cards to come.
        only_discards = all(action.verb == "discard" for action in actions)
        if len(actions) > 1 and not (only_discards and len(actions) <= discards_due(sitting, seat)):
            raise RulesError("only the discards that are due go together; send one action")
        try:
            for action in actions:
                sitting.act(seat, action)
            version = table.stored.version + 1
            stored = table.stored._replace(version=version, saved=saved_form(sitting))
            states = _states(sitting, version)
            self._store.update(stored, sitting.duel.over)
        except Exception:
            if len(sitting.actions) != taken:
                table.sitting = resume(table.stored.saved, _SOURCE)
            raise
        return stored, states

    async def _in_thread(self, work: Callable[[], T], searches: bool) -> T:
        threads = self._searching if searches else self._quick
        return await asyncio.get_running_loop().run_in_executor(threads, work)

    def _remember(self, table: Table) -> None:
        self._by_key.update({key: table for key in table.stored.keys if key})
        self._recent[table.stored.id] = table
        self._recent.move_to_end(table.stored.id)
        if len(self._recent) > KEPT_IN_MEMORY:
            self._recent.popitem(last=False)


def _resumed(stored: Stored, place: str) -> Table:
    sitting = resume(stored.saved, place)
    people = [player is None for player in sitting.players]
    if people != [True, bool(stored.keys[1])] or not stored.keys[0]:
        raise InputError(f"{place}: its players do not fit its seats")
    if not (sitting.duel.over or people[sitting.duel.active]):
        raise InputError(f"{place}: its last moves are missing")
    return Table(stored, sitting)


def _key(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def _searches(player: object) -> bool:
    return isinstance(player, BuiltInBot) and player.playouts > 0


def _states(sitting: Sitting, version: int) -> dict[int, dict[str, Any]]:
    people = (seat for seat, player in enumerate(sitting.players) if player is None)
    return {seat: seat_state(sitting, seat, version) for seat in people}
