"""The ZIP files that Office documents are, opened within a limit."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from swordmaster.files.errors import InputError

if TYPE_CHECKING:
    from zipfile import ZipFile

MAX_UNPACKED_BYTES = 100_000_000


@contextmanager
def opened(content: bytes, source: str, kind: str) -> Iterator["ZipFile"]:
    """The archive. Whatever goes wrong while it is read means that this `kind` is damaged."""
    import zipfile

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(
                    f"{source}: unpacks to over the limit of {MAX_UNPACKED_BYTES // 1_000_000} MB; "
                    "save the characters alone, as CSV or plain text"
                )
            yield archive
    except InputError:
        raise
    except Exception:  # a damaged archive can raise nearly anything
        raise InputError(
            f"{source}: is a damaged {kind}; save it again, or as CSV or plain text"
        ) from None
