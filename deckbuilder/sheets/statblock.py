"""A stat block typed as text: "Strength 3, Dexterity 4", or "Strength ●●●○○"."""

import re
import unicodedata
from collections.abc import Iterator

from swordmaster.deckbuilder.sheets.document import Document
from swordmaster.deckbuilder.sheets.findings import Evidence, Finding, Sheet
from swordmaster.deckbuilder.sheets.traits import is_duel_trait, is_known, vocabulary
from swordmaster.files.errors import InputError

MAX_CHARACTERS = 1_000_000
_NEARBY = 80  # how far around a word its meaning is sought
_LONGEST_NAME = 60

_FILLED, _EMPTY = "●•⬤⚫◉■◆★", "○◦◯⚪□◇☆"
_DOTS = rf"[{_FILLED}{_EMPTY}](?: ?[{_FILLED}{_EMPTY}])*"
# "3-ish" and "3.5" are taken whole, to be refused; "1Charisma" is a table run together.
_NUMBER = r"[-−]?\d+(?:[.,]\d+)?(?:[-–/]\d+|-[a-z]+|[a-z]+|[+?½]| (?:or|to) \d+)?"
_VALUE = rf"{_NUMBER}|{_DOTS}"

_WORD = re.compile(r"[^\W\d_]+")
_RATING = re.compile(
    rf"""(?:[ ]*\([^()\d{_FILLED}]*\))?       # a specialty
         [\s:=|._…–—"-]*?[(\[]?
         (?P<value>{_VALUE.replace(" ", "[ ]")})[)\]]?
         (?:[ ]*\((?P<boost>\d+)\))?""",
    re.VERBOSE,
)
_ASIDE = re.compile(r"\((?=[^()]{0,200}\))(?=[^()]*[^\W\d_])[^()]*\)")
_ONLY_A_VALUE = re.compile(_VALUE)
_WORD_BEFORE = re.compile(r"([^\W\d_]+) $")
_REST_OF_ITEM = re.compile(r"[ .]*(?P<colon>[:=|]?)\s*(?P<rest>[^,;|\t]*)")
_EMPHASIS = re.compile(r"\*\*(?=\w)([^*]+)\*\*")
_NAME_FIELD = re.compile(r"[\W_]*(?:character )?name\s*[:=]\s*(.*)", re.IGNORECASE)
_NEXT_FIELD = re.compile(r"\t|\||(?<=[a-z])[A-Z][a-z]+:| (?![A-Z][a-z]+[A-Z])[^\W\d_]+:")


def read(document: Document) -> list[Sheet] | None:
    if len(document.text) > MAX_CHARACTERS:
        raise InputError(
            f"{document.source}: is over the limit of {MAX_CHARACTERS:,} characters for a stat "
            "block; copy the character into a file of its own"
        )
    lines = _tidy_lines(document.text)
    findings: list[Finding] = []
    notes: list[str] = []
    for number, line in lines.items():
        findings += _findings(line, f"line {number}", notes)
    return [Sheet("text stat block", _name(list(lines.values())), tuple(findings), tuple(notes))]


def _tidy_lines(text: str) -> dict[int, str]:
    """Lines by number. A rating on a line of its own joins the trait above it."""
    text = re.sub("[\u200b\ufeff\ufe0f]", "", unicodedata.normalize("NFC", text))
    lines: dict[int, str] = {}
    for number, line in enumerate(text.split("\n"), start=1):
        line = re.sub(r"[^\S\t]+", " ", _EMPHASIS.sub(r"\1", line)).strip()
        above = next(reversed(lines), None)
        if above and _ONLY_A_VALUE.fullmatch(line) and is_known(lines[above][-_NEARBY:]):
            lines[above] += f" {line}"
        elif line:
            lines[number] = line
    return lines


def _findings(line: str, place: str, notes: list[str]) -> Iterator[Finding]:
    line = _ASIDE.sub(_kept_aside, line)
    for word in _WORD.finditer(line):
        label, after = word[0], line[word.end() : word.end() + _NEARBY]
        before = line[max(0, word.start() - _NEARBY) : word.start()]
        rating = _RATING.match(after)
        if _in_dice_pool(before, after[rating.end() :] if rating else after):
            continue
        lead = _phrase_before(before)
        if rating:
            value = _counted(rating["value"])
            yield Finding(label, value, place, Evidence.MENTION if lead else Evidence.RATED)
            if lead or (lead := _word_before(before)):
                yield Finding(f"{lead} {label}", value, place)
            if rating["boost"] and is_duel_trait(label):
                notes.append(f"{label} is {value} ({rating['boost']}); the base, {value}, is used")
        elif is_duel_trait(label) and not lead and (rest := _unrated(after)) is not None:
            yield Finding(label, rest, place, Evidence.LISTED)


def _kept_aside(aside: re.Match[str]) -> str:
    """Parentheses hold specialties and remarks, unless they hold the stat block itself."""
    traits = sum(is_duel_trait(word) for word in _WORD.findall(aside[0]))
    return f", {aside[0][1:-1]}," if traits >= 3 else "()"


def _in_dice_pool(before: str, after: str) -> bool:
    """As in "Dexterity 4 + Melee 3"; a plus that opens a line is a bullet."""
    return bool(re.search(r"\S ?\+ ?$", before) or re.match(r"[^,;|\t\d]{0,12}\+ ?[^\W\d]", after))


def _word_before(before: str) -> str:
    found = _WORD_BEFORE.search(before)
    return found[1] if found else ""


def _phrase_before(before: str) -> str:
    """The word that makes a trait's name part of a longer phrase, if there is one."""
    word = _word_before(before)
    two_words = " ".join(before.split()[-2:])
    in_list = is_known(word) or is_known(two_words) or word.lower() in vocabulary().joining
    return "" if in_list or re.search(r"\d dots? $", before) else word


def _unrated(after: str) -> str | None:
    """What stands in a rating's place: "" if nothing, and None if a sentence goes on."""
    item = _REST_OF_ITEM.match(after.removeprefix(" ()").removeprefix("()"))
    words = item["rest"].split() if item else []
    if item and item["colon"] and "+" in item["rest"]:  # "Dodge: Dexterity + Athletics"
        return None
    if not words or is_known(words[0]) or is_known(" ".join(words[:2])):
        return ""
    if not set(words[0]) - set("-–—_"):
        return "" if len(words) == 1 else None
    if len(words) > 1 and is_known(words[1]) and not words[0].endswith(":"):
        return words[0]
    is_short = len(words) <= (3 if item and item["colon"] else 2 if words[-1].isdigit() else 1)
    return " ".join(words) if is_short and not words[-1].endswith(":") else None


def _counted(value: str) -> int | str:
    return sum(map(value.count, _FILLED)) if value[0] in _FILLED + _EMPTY else value


def _name(lines: list[str]) -> str | None:
    """A "Name:" field, or else what opens the text, if that can be a name."""
    field = next(filter(None, map(_NAME_FIELD.match, lines)), None)
    if field:
        return _before_ratings(_NEXT_FIELD.split(field[1])[0]) or None
    opening = _before_ratings(next(filter(_WORD.search, lines), "").partition(": ")[0])
    return opening if 0 < len(opening) <= _LONGEST_NAME and not is_known(opening) else None


def _before_ratings(text: str) -> str:
    for word in _WORD.finditer(text):
        if is_known(word[0]) and _RATING.match(text, word.end()):
            text = text[: word.start()].removesuffix("has ").removesuffix("with ")
            break
    return text.strip(" \t#=*_-–—:,;|").rstrip(" (")
