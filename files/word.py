"""A Word document (.docx) as Markdown: a line for each paragraph, and for each row of a table."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from swordmaster.files.archives import opened
from swordmaster.files.errors import InputError
from swordmaster.files.reading import MAX_FILE_BYTES

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_BODY = re.compile(r"word/document\d?\.xml")
_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_WINGDINGS = {"F06C": "●", "F06E": "■", "F0A1": "○", "F06D": "○", "F06F": "□", "F0A8": "□"}
# Tab stops, tracked deletions, and the second copy of each text box
_UNSEEN = {"pPr", "del", "moveFrom", "Fallback"}


def word_text(content: bytes, source: str) -> str | None:
    """None for an archive of another kind."""
    from defusedxml import ElementTree

    with opened(content, source, "Office file") as archive:
        part = next((each for each in archive.infolist() if _BODY.fullmatch(each.filename)), None)
        if part is None:
            return None
        if part.file_size > MAX_FILE_BYTES:
            raise InputError(
                f"{source}: its text unpacks to over the limit of {MAX_FILE_BYTES // 1_000_000} "
                "MB; copy the stat blocks into a file of their own"
            )
        body = ElementTree.fromstring(archive.read(part))
        for element in body.iter():  # the namespaces differ between editions of the standard
            element.tag = element.tag.rpartition("}")[2]
            element.attrib = {key.rpartition("}")[2]: v for key, v in element.attrib.items()}
        return _text(body)


def _text(element: "Element") -> str:
    tag = element.tag
    if tag in _UNSEEN or (tag == "r" and _is_hidden(element)):
        return ""
    if tag == "tr":
        return _row([_text(cell).strip() for cell in _cells(element)])
    if tag == "sym":
        return _WINGDINGS.get(element.get("char", "").upper(), "?")
    words = (element.text or "") if tag == "t" else "".join(map(_text, element))
    if tag == "p":
        return f"{_heading(element) if words.strip() else ''}{words}\n"
    return f"\n{words}\n" if tag == "tbl" else _SIGNS.get(tag, words)


def _cells(row: "Element") -> Iterator["Element"]:
    for child in row:
        yield from [child] if child.tag == "tc" else _cells(child)


def _row(cells: list[str]) -> str:
    """Cells of several lines are the page's columns, and are read one after another."""
    if any("\n" in cell for cell in cells):
        return "\n".join(cells) + "\n"
    return f"| {' | '.join(cells)} |\n"


def _is_hidden(run: "Element") -> bool:
    marks = (run.find(f"rPr/{tag}") for tag in ("strike", "dstrike", "vanish"))
    return any(each is not None and each.get("val") not in ("0", "false") for each in marks)


def _heading(paragraph: "Element") -> str:
    """A heading's style ends in its level, in any language: Heading1, berschrift1, Titre1."""
    style = paragraph.find("pPr/pStyle")
    name = "" if style is None else style.get("val", "")
    if found := re.fullmatch(r"(?:Heading|berschrift|Titre|Ttulo|Titolo|Nagwek|)([1-5])", name):
        return "#" * (int(found[1]) + 1) + " "
    return "# " if name in ("Title", "Titel", "Titre", "Ttulo", "Titolo", "Tytu") else ""
