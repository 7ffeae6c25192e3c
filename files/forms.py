"""The filled-in fields of a PDF form."""

import io
import logging
from dataclasses import dataclass, field
from typing import Any

from swordmaster.files.errors import InputError

MAX_PAGES = 200
_MOST_PARENTS = 20


@dataclass
class Form:
    title: str
    texts: dict[str, str] = field(default_factory=dict)
    boxes: dict[str, bool] = field(default_factory=dict)


def parse_form(content: bytes, source: str) -> Form:
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it remarks on each flaw that it mends
    try:
        pdf = pypdf.PdfReader(io.BytesIO(content))
        if pdf.is_encrypted and not pdf.decrypt(""):
            raise InputError(f"{source}: is locked with a password; save a copy without one")
        if len(pdf.pages) > MAX_PAGES:
            raise InputError(f"{source}: is over the limit of {MAX_PAGES} pages; save the sheet's")
        form = Form(str(pdf.metadata.title or "") if pdf.metadata else "")
        for page in pdf.pages:  # some viewers drop the form's own list of fields
            for widget in page.annotations or ():
                _add(form, widget.get_object())
        for name, entry in (pdf.get_fields() or {}).items():
            if name not in form.texts and name not in form.boxes:
                _add(form, entry)
    except InputError:
        raise
    except Exception:  # a damaged PDF can raise nearly anything
        raise InputError(f"{source}: is a damaged PDF; save it again from a PDF viewer") from None
    return form


def _add(form: Form, widget: Any) -> None:
    name, kind, value = (_inherited(widget, key) for key in ("/T", "/FT", "/V"))
    if name is None or kind is None:
        return
    if kind == "/Btn":
        state = str(value or _inherited(widget, "/AS") or "").removeprefix("/")
        form.boxes[str(name)] = state.lower() not in ("", "off", "no")
    else:
        form.texts[str(name)] = str(value or "").strip()


def _inherited(widget: Any, key: str) -> Any:
    for _ in range(_MOST_PARENTS):
        if not isinstance(widget, dict):
            break
        if key in widget:
            value = widget[key]
            return None if type(value).__name__ == "NullObject" else value
        widget = widget["/Parent"] if "/Parent" in widget else None  # noqa: SIM401 (get gives a reference)
    return None
