"""The one rule for what an output may replace, and writing whole or not at all.

A file is replaced only if it is empty, or is an earlier output of the same kind that nobody has
changed. `force` lifts that, but an input is never replaced.
"""

import os
import re
import secrets
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from swordmaster.files.errors import InputError
from swordmaster.files.messages import option
from swordmaster.files.reading import PathLike, read_bytes

_LARGEST_RECOGNISED = 500_000_000
_DRAFTS = re.compile(r"\.swordmaster-(\d{1,9})-\w+\.part")
_SECONDS_ABANDONED = 24 * 3600


class FileKind(NamedTuple):
    noun: str
    """As in "a report that Swordmaster wrote"."""
    is_ours: Callable[[bytes], object]
    """Whether that content is such a file, still as we wrote it."""


NEW_ONLY = FileKind("", lambda content: False)
"""For what people are meant to edit, and no run would write the same again."""


class Output(NamedTuple):
    path: Path
    kind: FileKind
    content: bytes | str = b""


class Writer:
    """One run's outputs."""

    def __init__(self, inputs: Iterable[PathLike] = (), force: bool | None = None) -> None:
        """`force` is None where the user cannot ask for it."""
        self._inputs = {_identity(Path(source)) for source in inputs} - {None}
        self._force = force

    def spare(self, *inputs: PathLike) -> None:
        self._inputs |= {_identity(Path(source)) for source in inputs} - {None}

    def check(self, path: Path, kind: FileKind) -> None:
        """Refuse, before any work is done, an output that would destroy something."""
        if not (identity := _identity(path)):
            return
        if identity in self._inputs:
            raise InputError(f"{path}: is one of the inputs; choose another place")
        if not path.is_file():
            raise InputError(f"{path}: is a folder or a device, not a file; name a file")
        if not (self._force or path.stat().st_size == 0 or is_ours(path, kind)):
            stranger = f", and is not {kind.noun}" if kind.noun else ""
            forced = "" if self._force is None else ", or replace it with " + option("force", True)
            raise InputError(f"{path}: is already there{stranger}; choose another place" + forced)

    def write(self, *outputs: Output) -> None:
        for output in outputs:
            self.check(output.path, output.kind)
        replace_files((output.path, output.content) for output in outputs)


def is_ours(path: Path, kind: FileKind) -> bool:
    try:
        return bool(kind.is_ours(read_bytes(path, _LARGEST_RECOGNISED)))
    except InputError:
        return False


def replace_files(contents: Iterable[tuple[Path, bytes | str]]) -> None:
    """Draft every file beside its place first, so that a failure leaves none of them changed."""
    drafts: dict[Path, Path] = {}
    folders: dict[Path, Path] = {}
    path = Path()
    try:
        with ExitStack() as tidying:
            for path, content in contents:
                if path.parent not in folders:
                    folders[path.parent] = tidying.enter_context(drafts_in(path.parent))
                drafts[path] = folders[path.parent] / path.name
                drafts[path].write_bytes(content.encode() if isinstance(content, str) else content)
            for path, draft in drafts.items():
                draft.replace(path)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(
            f"{path}: cannot be written ({cause}); close it if it is open, or choose another place"
        ) from None


@contextmanager
def drafts_in(folder: Path) -> Iterator[Path]:
    """A hidden folder that goes afterwards, as do any that a killed run left behind.

    `tempfile` would not do: on Windows it tries an unwritable folder without end.
    """
    missing = [each for each in (folder, *folder.parents) if not each.exists()]
    drafts = folder / f".swordmaster-{os.getpid()}-{secrets.token_hex(4)}.part"
    try:
        drafts.mkdir(parents=True)
        with suppress(OSError):  # a folder may take files, and yet not be listed
            for left in filter(_is_abandoned, folder.glob(".*.part")):
                shutil.rmtree(left, ignore_errors=True)
        yield drafts
    finally:
        shutil.rmtree(drafts, ignore_errors=True)
        for each in missing:
            with suppress(OSError):
                each.rmdir()  # only if a failure left it empty


def _is_abandoned(drafts: Path) -> bool:
    if not (owner := _DRAFTS.fullmatch(drafts.name)):
        return False
    try:
        if os.name == "posix":
            os.kill(int(owner[1]), 0)  # signal 0 only asks whether the process is there
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return time.time() - drafts.stat().st_mtime > _SECONDS_ABANDONED


def _identity(path: Path) -> tuple[int, int] | None:
    """What makes two paths the same file, through links and letter case."""
    try:
        status: os.stat_result = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino
