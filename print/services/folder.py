"""A folder of files that one run makes and the next replaces, beside files that are not ours."""

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from swordmaster.files.errors import InputError
from swordmaster.files.reading import PathLike
from swordmaster.files.writing import check_outputs, write_file

RECORD = ".swordmaster-files"
RECORD_FORMAT = 1

Plan = Mapping[str, Callable[[], bytes]]
"""Each file's name, and what makes its content: only one is in memory at a time."""
_Fingerprints = set[tuple[str, str]]


def write_folder(
    folder: Path, plan: Plan, progress: Callable[[int, int], None], inputs: Iterable[PathLike] = ()
) -> None:
    """Nothing changes until every file is made. Then the last run's leftovers are removed."""
    missing = []
    try:
        missing = [each for each in (folder, *folder.parents) if not each.exists()]
        old = _last_run(folder, plan)
        check_outputs((folder / name for name, _ in old), inputs)
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(".part", ".", folder) as drafts:
            for done, (name, make) in enumerate(plan.items(), start=1):
                Path(drafts, name).write_bytes(make())
                progress(done, len(plan))
            new = {_fingerprint(Path(drafts, name)) for name in plan}
            _record(folder, old | new)  # so that a run cut short here leaves no file unclaimed
            for name in plan:
                Path(drafts, name).replace(folder / name)
        for name in {name for name, _ in old} - plan.keys():
            (folder / name).unlink(missing_ok=True)
        _record(folder, new)
    except OSError as error:
        raise InputError(
            f"{folder}: cannot be written ({error.strerror}); choose another folder with -o"
        ) from None
    finally:
        for each in missing:
            with suppress(OSError):
                each.rmdir()  # only if a failure left it empty


def _last_run(folder: Path, plan: Plan) -> _Fingerprints:
    """The last run's files. Refuses to replace or remove any other, or one that was edited."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: is a file, and this format needs a folder; name one with -o")
    recorded = _recorded(folder)
    made = {name for name, _ in recorded}
    ours = set()
    for path in sorted(folder.iterdir()) if folder.exists() else ():
        if path.name not in made and path.name not in plan:
            continue
        if not path.is_file() or (found := _fingerprint(path)) not in recorded:
            why = "has been edited" if path.name in made else "was not made by Swordmaster"
            raise InputError(f"{path}: {why}; move it away, or choose another folder with -o")
        ours.add(found)
    return ours


def _fingerprint(path: Path) -> tuple[str, str]:
    with path.open("rb") as file:
        return path.name, hashlib.file_digest(file, "sha256").hexdigest()


def _record(folder: Path, files: _Fingerprints) -> None:
    write_file(folder / RECORD, json.dumps({"format": RECORD_FORMAT, "files": sorted(files)}))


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
        "from other files; choose another folder with -o"
    )
