"""The files of a duel in the terminal: the save, kept up to date, and the transcript."""

import json
import os
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from swordmaster import terminal
from swordmaster.files.documents import parse_table
from swordmaster.files.errors import InputError
from swordmaster.files.names import file_stems
from swordmaster.files.reading import decode
from swordmaster.files.writing import FileKind, Output, Writer, replace_files
from swordmaster.games.duel.saving import saved_form
from swordmaster.games.duel.session import Session

_SAME_DUEL = ("seed", "decks", "start", "rules")


class SaveFiles:
    def __init__(
        self, session: Session, file: Path | None, bot: str | None, transcript: Path | None
    ) -> None:
        """`file` is the save that was resumed, if any, and `bot` is as it was typed."""
        self._session, self._bot, self._transcript = session, bot, transcript
        self.file = file
        self._named = file is not None
        if transcript:
            Writer().check(transcript, TRANSCRIPT)

    def keep(self) -> None:
        """Bring the save up to date: where it is, or else in the first folder that takes it."""
        if self.file:
            with suppress(InputError):
                return replace_files([(self.file, self._save_at(self.file).content)])
        try:
            self._keep_in(Path())
        except InputError:
            self._keep_in(Path(tempfile.gettempdir()))
        return None

    def keep_as(self, file: Path) -> None:
        """Save here from now on."""
        if self._is_transcript(file):
            raise InputError(f"{file}: is where the transcript will go; choose another name")
        Writer().write(self._save_at(file))
        if self.file and os.path.realpath(self.file) != os.path.realpath(file):
            self._drop_unnamed()
        self.file, self._named = file, True

    def finish(self) -> None:
        """Write the transcript. Only then can a save that nobody asked for go."""
        if self._transcript:
            record = self._session.duel.transcript(self._session.player_names)
            Writer().write(Output(self._transcript, TRANSCRIPT, json.dumps(record) + "\n"))
        self._drop_unnamed()

    def resume_command(self) -> str:
        given = {"--resume": self.file, "--bot": self._bot, "--transcript": self._transcript}
        flags = [str(word) for flag in given.items() if flag[1] for word in flag]
        return terminal.command_line(["swordmaster", "play", *flags])

    def _keep_in(self, folder: Path) -> None:
        stem = "-vs-".join(file_stems(self._session.matchup.names))
        files = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.save.json" for n in count(1))
        file = next(f for f in files if not os.path.lexists(f) and not self._is_transcript(f))
        Writer().write(self._save_at(file))
        self.file, self._named = file, False

    def _drop_unnamed(self) -> None:
        if self.file and not self._named:
            with suppress(OSError):
                self.file.unlink()

    def _is_transcript(self, file: Path) -> bool:
        return bool(
            self._transcript and os.path.realpath(file) == os.path.realpath(self._transcript)
        )

    def _save_at(self, file: Path) -> Output:
        text = json.dumps(saved_form(self._session)) + "\n"
        kind = FileKind(
            "a save of this duel", lambda old: _is_earlier(_table(old), json.loads(text))
        )
        return Output(file, kind, text)


def _table(content: bytes) -> dict[str, Any]:
    return parse_table(decode(content, ""), "")


TRANSCRIPT = FileKind("one duel's transcript", lambda old: {"turns", "decks"} <= _table(old).keys())


def _is_earlier(old: dict[str, Any], new: dict[str, Any]) -> bool:
    """Whether `new` holds all that `old` does."""
    moves = old.get("actions")
    same = all(old.get(key) == new[key] for key in _SAME_DUEL)
    return same and isinstance(moves, list) and moves == new["actions"][: len(moves)]
