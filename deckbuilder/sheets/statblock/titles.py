"""Lines that may give a character's name."""

import re
from dataclasses import dataclass
from enum import IntEnum

from swordmaster.deckbuilder.sheets.findings import Evidence
from swordmaster.deckbuilder.sheets.statblock.sections import RatedLine
from swordmaster.deckbuilder.sheets.traits import is_known, is_name_label, plain, vocabulary

_LONGEST_NAME = 60
_FIELD = re.compile(r"(?:^|[|\t;,])[\W_]{0,9}([^\W\d][\w ]{1,24}?) {0,40}(?:::?|[=|\t]| [-–—] )")
_NEXT_FIELD = re.compile(
    r" \([\w ]{1,20}:|\t|\||(?<=[a-z])[A-Z][a-z]+:| (?![A-Z][a-z]+[A-Z])[^\W\d_]+:"
)
_SUBTITLE = re.compile(r" [-–—|] |: |\t")
_SHEET = re.compile(r"(?:['’]s)? character sheet$|^character sheet (?:for|of) ", re.IGNORECASE)
_ORNAMENT = re.compile(r"^(?:\d{1,4}[.)] |[^\w\"“'‘«(.]+)")
_EDGES = " \t#=*_~-–—:,;|"


class Source(IntEnum):
    """Where a name stands, from the least sure."""

    LINE = 0
    HEADING = 1
    LEAD = 2
    """As in "Thug: Str 3"."""
    FIELD = 3


@dataclass(frozen=True, slots=True)
class Title:
    name: str
    source: Source


def title_of(rated: RatedLine) -> Title | None:
    line = rated.line
    known = [h for h in rated.hits if is_known(h.label) and h.evidence is not Evidence.LISTED]
    text = line.text[: known[0].start if known else None][:500]
    for field in _FIELD.finditer(text):
        if is_name_label(field[1]):
            value = _NEXT_FIELD.split(text[field.end() :].lstrip(" \t|"))[0]
            name = _unquoted(value.strip(_EDGES).rstrip(" ("))
            return Title(name, Source.FIELD) if plain(name) and not _is_column(name) else None
    if known and not rated.attributes:
        return None
    if known:
        is_marked = text.rstrip().endswith((":", "-", "–", "—", "(", "|")) or ": " in text
        lead = text.rstrip().removesuffix(" has").removesuffix(" with")
        is_lead = is_marked and len(rated.attributes) > 1
        return _title(lead, Source.LEAD if is_lead else Source.LINE) if len(known) > 1 else None
    if line.level:
        return _title(text, Source.HEADING)
    if text.startswith("title:"):
        return _title(_unquoted(text.removeprefix("title:").strip()), Source.LINE)
    is_sentence = text.endswith((".", "!", "?")) and text.count(" ") > 2
    if is_sentence or ":" in text.rstrip(":") or text.startswith(("|", "- ", "(")):
        return None
    return _title(text, Source.LINE)


def _title(text: str, source: Source) -> Title | None:
    parts = [
        _SHEET.sub("", _ORNAMENT.sub("", part.strip(_EDGES)).rstrip(" (")).strip(_EDGES)
        for part in _SUBTITLE.split(text.strip(_EDGES))
    ]
    if len(parts) > 1 and (is_name_label(parts[0]) or plain(parts[0]) == "charactersheet"):
        del parts[0]
    name = parts[0]
    is_name = len(name) <= _LONGEST_NAME and any(map(str.isalpha, name)) and not _is_topic(name)
    return Title(name, source) if is_name else None


def _is_topic(name: str) -> bool:
    words, bare = vocabulary(), name.split("(")[0]
    last = plain((bare.split() or [""])[-1])
    groups = (words.headings, words.asides, words.topics, words.forms)
    return is_known(bare) or any(plain(bare) in group or last in group for group in groups)


def _is_column(name: str) -> bool:
    """Whether "Name | Damage" heads a table of things."""
    words = vocabulary()
    return any(plain(name) in each for each in (words.rating_columns, words.asides, words.topics))


def _unquoted(text: str) -> str:
    is_quoted = len(text) > 1 and text[0] in "\"'“" and text[-1] in "\"'”"
    return text[1:-1] if is_quoted and text[0] not in text[1:-1] else text
