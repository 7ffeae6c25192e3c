"""Duels on disk, in SQLite. Once a call has returned, a crash cannot undo it."""

import json
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from swordmaster.files.documents import parse_json
from swordmaster.files.errors import InputError, quoted
from swordmaster.files.messages import option

STORE_FORMAT = 1
MAX_DUELS = 1000
SPARED_SECONDS = 3600
"""A duel that has seen a move this recently never makes room for a new one."""

_MAX_VERSION = 2**53  # a page's script counts no higher
_OURS = int.from_bytes(b"SWRD")
_SCHEMA = f"""
BEGIN;
CREATE TABLE duels (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key_a TEXT NOT NULL UNIQUE,
    key_b TEXT UNIQUE,
    version INTEGER NOT NULL,
    finished INTEGER NOT NULL,
    touched REAL NOT NULL,
    saved TEXT NOT NULL
);
PRAGMA application_id = {_OURS};
PRAGMA user_version = {STORE_FORMAT};
COMMIT;
"""


class StoreError(Exception):
    """The store could not do it, and nothing has changed. The message is fit for a player."""

    status = 503


class DamagedDuel(StoreError):
    """The cause may name a hidden card or a path, so only the server's terminal is told it."""

    status = 410

    def __init__(self) -> None:
        super().__init__("the saved duel is damaged, and cannot go on; start a new one")


class Stored(NamedTuple):
    id: int
    keys: Sequence[str | None]
    """The hash of each seat's token; None for a bot's seat."""
    version: int
    saved: dict[str, Any]


class Store:
    """Safe to share between threads. It keeps its file locked against a second server."""

    def __init__(self, path: Path, most: int = MAX_DUELS) -> None:
        self._path, self._most, self._lock = path, most, threading.Lock()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)  # it holds both hands
            self._database = sqlite3.connect(path, timeout=1, check_same_thread=False)
            problem = self._open()
        except OSError as error:
            problem = f"cannot be opened ({error.strerror}); choose another file with " + option(
                "data"
            )
        except sqlite3.Error as error:
            problem = f"cannot be opened ({error}); choose another file with " + option("data")
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                problem = (
                    "another server is using it; stop that one, or choose a file with "
                    + option("data")
                )
        if problem:
            raise InputError(f"{path}: " + problem)

    def _open(self) -> str | None:
        """Make the file ready, or say what is wrong with it."""
        # Bytes that are not text must spoil one duel, not every query that meets them.
        self._database.text_factory = lambda text: text.decode(errors="replace")
        self._database.execute("PRAGMA fullfsync = ON")  # macOS's fsync stops at the drive's cache
        self._pragma("locking_mode = EXCLUSIVE")
        if not self._pragma("schema_version"):
            self._database.executescript(_SCHEMA)
        if self._pragma("application_id") != _OURS:
            return "is not a file of Swordmaster's duels; choose another with " + option("data")
        if (found := self._pragma("user_version")) > STORE_FORMAT:
            return f"format {found} is unknown to this version; upgrade Swordmaster"
        self._pragma("journal_mode = WAL")
        self._database.executescript("PRAGMA synchronous = FULL; BEGIN EXCLUSIVE; COMMIT;")
        return None

    def _pragma(self, words: str) -> Any:
        return self._database.execute(f"PRAGMA {words}").fetchone()[0]

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def place(self, number: int) -> str:
        """A duel's row, as an error names it."""
        return f"{self._path}, duel {number}"

    def find(self, key: str) -> Stored | None:
        """Raises InputError if the row is damaged."""
        with self._transaction() as database:
            row = database.execute(
                "SELECT id, key_a, key_b, version, CAST(saved AS TEXT) FROM duels "
                "WHERE key_a = ? OR key_b = ?",
                (key, key),
            ).fetchone()
        return _stored(row, self.place(row[0])) if row else None

    def add(
        self, keys: Sequence[str | None], saved: dict[str, Any], finished: bool
    ) -> tuple[Stored, Sequence[str | None]]:
        """The new duel, and the keys of the one that made room for it, if any did."""
        with self._transaction() as database:
            full = database.execute("SELECT count(*) FROM duels").fetchone()[0] >= self._most
            dropped = _make_room(database) if full else ()
            added = database.execute(
                "INSERT INTO duels VALUES (NULL, ?, ?, 0, ?, ?, ?)",
                (*keys, finished, time.time(), json.dumps(saved)),
            )
        return Stored(added.lastrowid or 0, keys, 0, saved), dropped

    def update(self, duel: Stored, finished: bool) -> None:
        saved = json.dumps(duel.saved)
        with self._transaction() as database:
            changed = database.execute(
                "UPDATE duels SET version = ?, finished = ?, touched = ?, saved = ? WHERE id = ?",
                (duel.version, finished, time.time(), saved, duel.id),
            )
        if not changed.rowcount:
            raise StoreError("this duel has made room for newer ones; start another")

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._database:
                yield self._database
        except sqlite3.Error as error:
            raise StoreError(
                f"the server cannot use its file of duels ({error}), so nothing has changed; "
                "try again"
            ) from None


def _stored(row: Sequence[Any], place: str) -> Stored:
    number, *keys, version, text = row
    if not (isinstance(version, int) and 0 <= version < _MAX_VERSION):
        raise InputError(f"{place}: its version, {quoted(version)}, is not a count of moves")
    if not isinstance(saved := parse_json(text or "", place), dict):
        raise InputError(f"{place}: is not a saved duel")
    return Stored(number, keys, version, saved)


def _make_room(database: sqlite3.Connection) -> Sequence[str | None]:
    oldest = database.execute(
        "SELECT id, key_a, key_b FROM duels WHERE CAST(touched AS REAL) < ? "
        "ORDER BY finished DESC, touched",
        (time.time() - SPARED_SECONDS,),
    ).fetchone()
    if not oldest:
        raise StoreError("every table is taken by a duel of the last hour; try again later")
    database.execute("DELETE FROM duels WHERE id = ?", oldest[:1])
    return list(oldest[1:])
