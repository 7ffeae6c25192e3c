"""Duels on disk, in SQLite. Once a call has returned, a crash cannot undo it."""

import json
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from swordmaster.files.errors import InputError

STORE_FORMAT = 1
MAX_DUELS = 1000
SPARED_SECONDS = 3600
"""A duel that has seen a move this recently never makes room for a new one."""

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


class Stored(NamedTuple):
    id: int
    keys: Sequence[str | None]
    """The hash of each seat's token; None for a bot's seat."""
    version: int
    saved: dict[str, Any]


class Store:
    """Safe to share between threads. It keeps its file locked against a second server."""

    def __init__(self, path: Path, most: int = MAX_DUELS) -> None:
        self._most, self._lock = most, threading.Lock()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)  # it holds both hands
            self._database = sqlite3.connect(path, timeout=1, check_same_thread=False)
            problem = self._open()
        except OSError as error:
            problem = f"cannot be opened ({error.strerror}); choose another file with --data"
        except sqlite3.Error as error:
            problem = f"cannot be opened ({error}); choose another file with --data"
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                problem = "another server is using it; stop that one, or choose a file with --data"
        if problem:
            raise InputError(f"{path}: {problem}")

    def _open(self) -> str | None:
        """Make the file ready, or say what is wrong with it."""
        self._pragma("locking_mode = EXCLUSIVE")
        if not self._pragma("schema_version"):
            self._database.executescript(_SCHEMA)
        if self._pragma("application_id") != _OURS:
            return "is not a file of Swordmaster's duels; choose another with --data"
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

    def find(self, key: str) -> Stored | None:
        with self._transaction() as database:
            row = database.execute(
                "SELECT id, key_a, key_b, version, saved FROM duels WHERE key_a = ? OR key_b = ?",
                (key, key),
            ).fetchone()
        return Stored(row[0], row[1:3], row[3], json.loads(row[4])) if row else None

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


def _make_room(database: sqlite3.Connection) -> Sequence[str | None]:
    oldest = database.execute(
        "SELECT id, key_a, key_b FROM duels WHERE touched < ? ORDER BY finished DESC, touched",
        (time.time() - SPARED_SECONDS,),
    ).fetchone()
    if not oldest:
        raise StoreError("every table is taken by a duel of the last hour; try again later")
    database.execute("DELETE FROM duels WHERE id = ?", oldest[:1])
    return list(oldest[1:])
