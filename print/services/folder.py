"""A folder of files that one run makes and the next replaces, beside files that are not ours."""

import hashlib
import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from swordmaster.files.errors import InputError
from swordmaster.files.writing import FileKind, Writer, drafts_in, replace_files

RECORD = ".swordmaster-files"
RECORD_FORMAT = 1

Plan = Mapping[str, Callable[[], bytes]]
"""Each file's name, and what makes its content: only one is in memory at a time."""
_Fingerprints = set[tuple[str, str]]


def write_folder(
    folder: Path, plan: Plan, progress: Callable[[int, int], None], writer: Writer
) -> int:
    """Nothing changes until all are made. Then it removes and counts the last run's leftovers."""
    try:
        old = _last_run(folder, plan, writer)
        with drafts_in(folder) as drafts:
            for done, (name, make) in enumerate(plan.items(), start=1):
                (drafts / name).write_bytes(make())
                progress(done, len(plan))
            new = {(name, _digest((drafts / name).read_bytes())) for name in plan}
            _record(folder, old | new)  # so that a run cut short here leaves no file unclaimed
            for name in plan:
                (drafts / name).replace(folder / name)
        leftovers = {name for name, _ in old} - plan.keys()
        for name in leftovers:
            (folder / name).unlink(missing_ok=True)
        _record(folder, new)
    except OSError as error:
        raise InputError(
            f"{folder}: cannot be written ({error.strerror}); choose another folder"
        ) from None
    return len(leftovers)


def _last_run(folder: Path, plan: Plan, writer: Writer) -> _Fingerprints:
    """The files that will be replaced or removed, once the writer has no objection."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: is a file, and this format needs a folder; name one")
    recorded = _recorded(folder)
    names = {name for name, _ in recorded} | plan.keys()
    paths = sorted(each for each in folder.glob("*") if each.name in names)
    for path in paths:
        writer.check(path, _as_recorded(path.name, recorded))
    return {(path.name, _digest(path.read_bytes())) for path in paths}


def _as_recorded(name: str, recorded: _Fingerprints) -> FileKind:
    noun = "a file as Swordmaster made it: it may have been edited"
    return FileKind(noun, lambda content: (name, _digest(content)) in recorded)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _record(folder: Path, files: _Fingerprints) -> None:
    record = json.dumps({"format": RECORD_FORMAT, "files": sorted(files)})
    replace_files([(folder / RECORD, record)])


def _recorded(folder: Path) -> _Fingerprints:
    path = folder / RECORD
    if not path.exists():
        return set()
    with suppress(ValueError, KeyError, TypeError, RecursionError):
        record = json.loads(path.read_bytes())
        if record["format"] == RECORD_FORMAT:
            return {(str(name), str(digest)) for name, digest in record["files"]}
    raise InputError(
        f"{path}: is damaged or from a newer Swordmaster, so the old cards here cannot be told "
        "from other files; choose another folder"
    )
