"""From Markdown, BBCode and HTML to plain lines. Every pattern here has a bounded reach."""

import html
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

_BREAK = "\v"  # a new line on the page that is not one in the file
_TAG = re.compile(
    r"<(/?(?:[a-z]{1,10}|h[1-6]))(?:\s[^<>]{0,500})?/?>"
    r"|\[(/?(?:[biu*]|h[1-6]|t[rdh]|table|size|colou?r|font|center|centre|left|right|align|quote"
    r"|code|spoiler|sblock|list|li|[uo]l|url|hr|br|indent|pre|div|box))(?:[= ][^\[\]]{0,200})?\]",
    re.IGNORECASE,
)
_CELLS = {"td", "th", "/td", "/th"}
_BLOCKS = {"br", "p", "div", "li", "tr", "table", "hr", "*", "center", "dt", "title", "quote"}
_UNSEEN = re.compile(r"<!--|<(?:script|style|del|s|strike)\b[^<>]{0,200}>|\[(?:s|img)\]", re.I)
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff\ufe0e\ufe0f\xad]")
_STRUCK = re.compile(r"~~(?=\w)[^~]{1,200}(?<=\S)~~")
_EMPHASIS = re.compile(
    r"(?<![\w*\\])(\*{1,3})(?![\s*,;|/):.]|[oO]+\b|0+[ ,;])([^*]{1,200}?)(?<=\S)\1(?!\*)"
    r"|(?<!\w)(_{1,2}|'{2,3})(?![\s_'])([^_]{1,200}?)(?<=\S)\3(?!\w)"
)
_LINK = re.compile(
    r"\[\[(?:[^\[\]|]{1,200}\|)?([^\[\]]{1,200})\]\]|\[([^\[\]]{2,200})\]\(\S{1,300}?\)"
)
_BOXES = re.compile(r"(?:[\[(][xX*•● _]?[\])] ?){2,15}")
_BOX = re.compile(r"[\[(](.?)[\])]")
_ESCAPE = re.compile(r"\\([*_.\-\[\]()#+])")
_HEADING = re.compile(r"(#{1,6})(?!#) ?|(={2,6})(?= ?\w)")
_WIDE_GAP = re.compile(r" {2,}")
_SPACE = re.compile(r"[^\S\t ]")
_RULE = re.compile(r"([-=_*~─═])(?: ?\1){2,200}")
_BORDER = re.compile(r"[-+|:= \t─═┼├┤┌┐└┘┬┴╔╗╚╝╠╣╦╩╬]+")


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    text: str
    """Columns are parted by tabs or bars."""
    level: int = 0
    """Of a heading, from 1."""
    after_gap: bool = False
    after_rule: bool = False


def plain_lines(text: str) -> list[Line]:
    text = _untagged(_seen(_INVISIBLE.sub("", unicodedata.normalize("NFC", text))))
    lines: list[Line] = []
    gap, rule = True, False
    for number, source in enumerate(text.split("\n"), start=1):
        parts = [part for part in source.split(_BREAK) if part.strip()]
        gap = gap or not source.strip(" \t\r\xa0>")
        for part in map(_unstyled, parts):
            if _RULE.fullmatch(part) and part[0] != "*":
                gap = rule = True
            elif part and not (len(part) > 2 and _BORDER.fullmatch(part)):
                heading = _HEADING.match(part)
                level = len(heading[0].strip()) if heading else 0
                words = part.strip("#= \t") if heading else part
                lines.append(Line(number, words, level, gap, rule))
                gap = rule = False
    return lines


def _seen(text: str) -> str:
    """Without comments, scripts and what is struck out. Line numbers stay."""
    kept, position, unclosed = [], 0, set()
    while opening := _UNSEEN.search(text, position):
        tag = opening[0].lower()
        name = re.split(r"\W", tag[1:])[0]
        closing = "-->" if tag == "<!--" else f"[/{name}]" if tag[0] == "[" else f"</{name}>"
        pattern = re.compile(re.escape(closing), re.IGNORECASE)
        found = None if closing in unclosed else pattern.search(text, opening.end())
        if not found:
            unclosed.add(closing)
        end = (found or opening).end()
        kept += [text[position : opening.start()], "\n" * text.count("\n", opening.start(), end)]
        position = end
    return "".join(kept) + text[position:]


def _untagged(text: str) -> str:
    return "".join(_between_tags(_TAG.split(text)))


def _between_tags(pieces: list[str]) -> Iterator[str]:
    """A table's row becomes one line, however many it took; those lines follow it, empty."""
    tags = [(a or b).lower() for a, b in zip(pieces[1::3], pieces[2::3], strict=True)]
    owed = 0
    for before, words, tag in zip(["", *tags], pieces[::3], [*tags, ""], strict=True):
        kept = words.lstrip() if before in _CELLS else words
        kept = kept.rstrip() if tag in _CELLS else kept
        owed += words.count("\n") - kept.count("\n")
        if owed and "\n" in kept:
            kept, owed = kept.replace("\n", f"{_BREAK}\n" * (owed + 1), 1), 0
        yield kept
        if tag in ("td", "th", "/tr"):
            yield f"|{_BREAK}" if tag == "/tr" else "|"
        elif tag[-1:].isdigit():
            yield _BREAK if tag[0] == "/" else f"{_BREAK}{'#' * int(tag[1])} "
        elif tag:
            yield _BREAK if tag.lstrip("/") in _BLOCKS else ""


def _unstyled(line: str) -> str:
    line = _SPACE.sub(" ", html.unescape(line) if "&" in line else line).strip(" ").lstrip("> ")
    if line.startswith(("```", "~~~")):
        return "---" if line.strip("`~").isalpha() or not line.strip("`~") else line.strip("`~")
    for _ in range(2):  # italics within bold
        if "*" in line or "_" in line or "''" in line:
            line = _EMPHASIS.sub(lambda found: found[2] or found[4], line)
    line = _LINK.sub(lambda found: found[1] or found[2], _ESCAPE.sub(r"\1", _STRUCK.sub("", line)))
    line = _BOXES.sub(_as_dots, line).replace("`", "").replace("│", "|").replace("║", "|")
    line = line.replace(" \t", "\t")
    return (line if "|" in line else _WIDE_GAP.sub("\t", line)).strip(" ")


def _as_dots(boxes: re.Match[str]) -> str:
    return "".join("●" if mark.strip(" _") else "○" for mark in _BOX.findall(boxes[0])) + " "
