"""A chronicle as one file. It holds no link, and the commands read it as a roster of decks."""

import base64
import binascii
import json
from collections.abc import Mapping

from swordmaster.files.documents import parse_json
from swordmaster.files.errors import InputError
from swordmaster.files.reading import decode
from swordmaster.operations.chronicle.model import CHRONICLE_FORMAT, Chronicle

SUFFIX = ".chronicle.json"


def chronicle_file(chronicle: Chronicle, pictures: Mapping[str, bytes]) -> bytes:
    whole = {
        "format": CHRONICLE_FORMAT,
        "chronicle": chronicle.to_dict(),
        "decks": [chronicle.deck(e).to_dict() for e in chronicle.cast if not e.missing],
        "pictures": {key: base64.b64encode(each).decode() for key, each in pictures.items()},
    }
    return json.dumps(whole, ensure_ascii=False, indent=1).encode()


def read_chronicle(content: bytes, source: str) -> tuple[Chronicle, dict[str, bytes]]:
    text = decode(content, source)
    whole = parse_json(text, source) if text.lstrip().startswith("{") else None
    if not (isinstance(whole, dict) and isinstance(whole.get("chronicle"), dict)):
        raise InputError(
            f"{source}: is not a chronicle; choose one that ends in {SUFFIX}, or add sheets to a "
            "cast"
        )
    chronicle = Chronicle.from_dict(whole["chronicle"], source)
    try:
        pictures = {
            key: base64.b64decode(whole["pictures"][key]) for key in chronicle.pictures_in_use
        }
    except (KeyError, TypeError, ValueError, binascii.Error):
        raise InputError(
            f"{source}: a picture is missing or damaged; use an unedited copy"
        ) from None
    return chronicle, pictures
