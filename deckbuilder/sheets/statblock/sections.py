"""What the heading above a number makes of it: under "Merits", "Dodge 2" is no rating."""

import re
from dataclasses import dataclass

from swordmaster.deckbuilder.character import ATTRIBUTES
from swordmaster.deckbuilder.sheets.findings import Evidence
from swordmaster.deckbuilder.sheets.statblock.dots import FILLED
from swordmaster.deckbuilder.sheets.statblock.markup import Line
from swordmaster.deckbuilder.sheets.statblock.ratings import Hit, hits_in
from swordmaster.deckbuilder.sheets.traits import is_name_label, plain, vocabulary

_OPENING = re.compile(r"[\W_]{0,12}([^:|\t(]{1,40})(?:\([^()]{0,40}\))?(?:[:|\t]|$)")
_LATER_FIELD = re.compile(r"[.;] ([^\W\d][^:.,;]{1,25}):")
_THING = re.compile(r"\W{0,9}(?:weapon|armou?r): [^,;]{1,40}[,;] $", re.IGNORECASE)
_DOTS_FIRST = re.compile(rf"\s*[*{FILLED}]{{2,10}} ([^\W\d]+)$")


@dataclass(frozen=True, slots=True)
class RatedLine:
    line: Line
    hits: list[Hit]
    attributes: frozenset[str]
    """Those that it plainly rates."""


def rated_lines(lines: list[Line]) -> list[RatedLine]:
    dots_first = any(
        (found := _DOTS_FIRST.match(line.text)) and plain(found[1]) in vocabulary().traits
        for line in lines
    )
    rated = []
    section, opened_by, has_content, has_skills = "", Line(0, ""), False, False
    found_in = [hits_in(line.text, dots_first) for line in lines]
    for at, (line, hits) in enumerate(zip(lines, found_in, strict=True)):
        opening = _OPENING.match(line.text)
        label = opening[1] if opening else ""
        is_label = opening and not any(
            hit.trait and hit.start < opening.end()
            for hit in hits
            if hit.evidence is Evidence.RATED
        )
        kind = _kind(label) if is_label else ""
        left_behind = line.after_gap and has_content and not opened_by.level
        if line.level or line.after_rule or left_behind or kind == "ratings":
            section = ""
        if kind == "ratings" and is_name_label(label):
            has_skills = False
        has_content = True
        if kind in ("aside", "form", "combat") and opening and _is_heading(line, opening.end()):
            section, opened_by, has_content = kind, line, False
        here = kind or section
        if here != "form" and _attributes(hits) and _are_all_attributes(found_in[at : at + 3]):
            here = section = ""
            has_skills = False
        if hits:
            hits = _weighed(line, hits, here, has_skills)
            has_skills |= here != "combat" and any(map(is_rated_skill, hits))
        rated.append(RatedLine(line, hits, _attributes(hits)))
    return rated


def _kind(label: str) -> str:
    """What a heading or a field's label says of the numbers after it."""
    words, parts = vocabulary(), [plain(word) for word in label.split()] or [""]
    ends = {plain(label), parts[0], parts[-1]}
    if ends & words.forms:
        return "form"
    if (parts[-1] in words.headings and parts[0] != "combat") or is_name_label(label):
        return "ratings"
    if parts[0] == "combat" and parts[-1] in words.headings | {"combat"}:
        return "combat"
    return "aside" if {plain(label), parts[-1]} & words.asides else ""


def _is_heading(line: Line, end_of_label: int) -> bool:
    """A label alone on its line, or at the head of a table."""
    rest = line.text[end_of_label:]
    if line.text[0].isdigit() and not line.level:  # "24 xp"
        return False
    return not rest.strip() or (line.text.startswith("|") and line.after_gap)


def _weighed(line: Line, hits: list[Hit], kind: str, has_skills: bool) -> list[Hit]:
    """Under "Combat" stand pools if the skills came earlier, and otherwise the skills."""
    fields = {found.end(): _kind(found[1]) or kind for found in _LATER_FIELD.finditer(line.text)}
    starts, kept = sorted(fields, reverse=True), []
    for hit in hits:
        while starts and starts[-1] <= hit.start:
            kind = fields[starts.pop()]
        # In "Weapon: Sword, Melee 3" the field ends at the comma.
        if kind == "aside" and _THING.match(line.text, 0, hit.start):
            kind = ""
        aside = kind in ("aside", "form") or (kind == "combat" and has_skills)
        if hit.evidence is Evidence.LISTED and (aside or line.level):
            continue
        if aside:
            hit.evidence = Evidence.MENTION
        kept.append(hit)
    return kept


def _are_all_attributes(lines: list[list[Hit]]) -> bool:
    return len(frozenset().union(*map(_attributes, lines))) == len(ATTRIBUTES)


def is_rated_skill(hit: Hit) -> bool:
    return hit.evidence is Evidence.RATED and hit.trait not in (None, *ATTRIBUTES)


def _attributes(hits: list[Hit]) -> frozenset[str]:
    rated = (hit.trait or "" for hit in hits if hit.evidence is Evidence.RATED)
    return frozenset(rated).intersection(ATTRIBUTES)
