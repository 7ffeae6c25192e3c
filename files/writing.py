"""Writing files whole or not at all, and never over an input."""

import os
import secrets
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from swordmaster.files.errors import InputError
from swordmaster.files.reading import PathLike


def write_file(path: PathLike, content: bytes | str, inputs: Iterable[PathLike] = ()) -> None:
    write_files({Path(path): content}, inputs)


def write_files(contents: Mapping[Path, bytes | str], inputs: Iterable[PathLike] = ()) -> None:
    """Write every file beside its place first, so that a failure leaves none of them changed."""
    check_outputs(contents, inputs)
    drafts: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            drafts[path] = path.with_name(f".{secrets.token_hex(6)}.part")
            drafts[path].write_bytes(content.encode() if isinstance(content, str) else content)
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise InputError(
            f"{path}: cannot be written ({error.strerror}); close it if it is open, "
            "or choose another place with -o"
        ) from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink(missing_ok=True)


def check_outputs(paths: Iterable[Path], inputs: Iterable[PathLike] = ()) -> None:
    """Refuse, before any work is done, outputs that would destroy something."""
    protected = {_identity(Path(source)) for source in inputs} - {None}
    for path in paths:
        identity = _identity(path)
        if identity in protected:
            raise InputError(f"{path}: is one of the inputs; choose another place with -o")
        if identity and not path.is_file():
            raise InputError(f"{path}: is a folder or a device, not a file; name a file with -o")


def _identity(path: Path) -> tuple[int, int] | None:
    """What makes two paths the same file, through links and letter case."""
    try:
        status: os.stat_result = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino
