"""A label and its value, as exports, tables and forms hold them."""

import re
from functools import cache, lru_cache

from swordmaster.deckbuilder.character import ATTRIBUTES
from swordmaster.deckbuilder.sheets.findings import Finding
from swordmaster.deckbuilder.sheets.statblock.dots import counted
from swordmaster.deckbuilder.sheets.traits import is_duel_trait, is_known, power_of, trait_of
from swordmaster.files.documents import shipped_table
from swordmaster.files.names import slug

_LONGEST_LABEL = 60
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")
_REMARK = re.compile(r"\s*\([^()]*\)\s*:?$")
_RATING = re.compile(r"(?P<base>[^()]+?)\s*(?:\((?P<boost>\d{1,2})\))?\s*(?:\([^()\d]*\))?")
_PHRASE = re.compile(r"\s*([^\W\d_]+(?: [^\W\d_]+)*)\b[\s:=]*(\S.*)")


@cache
def keys(kind: str) -> tuple[str, ...]:
    """One of the lists in data/exports.toml."""
    return tuple(map(slug, shipped_table("exports.toml")[kind]))


@lru_cache(maxsize=4096)
def plain(label: str) -> str:
    """A key or heading as a label: "MartialArts (Dots)" is "martial-arts"."""
    if len(label) > _LONGEST_LABEL:
        return ""
    label = _REMARK.sub("", label)
    return slug(label if is_known(label) else _HUMP.sub(" ", label))


@lru_cache(maxsize=4096)
def is_trait(label: str) -> bool:
    return is_known(plain(label)) or bool(power_of(plain(label)))


def is_attribute(label: str) -> bool:
    return trait_of(plain(label)) in ATTRIBUTES


def finding(label: str, value: object, place: str) -> Finding:
    base, boost = _split(value) if isinstance(value, str) else (value, None)
    return Finding(plain(label), base, place, boosted=boost)


def is_rating(text: str) -> bool:
    return isinstance(_split(text)[0], int)


def phrases(text: str) -> list[tuple[str, str]]:
    """The labels and ratings in "Melee 3, Dodge 2"."""
    parts = (
        _PHRASE.fullmatch(part.strip()[:200]) for part in re.split(r"[,;\n](?![^(]{0,80}\))", text)
    )
    return [(part[1], part[2]) for part in parts if part and is_rating(part[2])]


def is_stat_line(text: str) -> bool:
    """Whether a value is itself a piece of a stat block."""
    return any(is_duel_trait(label) for label, _ in phrases(text))


@lru_cache(maxsize=4096)
def _split(text: str) -> tuple[int | str, int | None]:
    """The rating and its boost. What is no rating stays as it is, to be refused."""
    text = text.strip().strip("\"'“”‘’")
    if not text.strip("-–—"):
        return "", None
    found = _RATING.fullmatch(text) if len(text) <= _LONGEST_LABEL else None
    if not found:
        return text, None
    base = counted(found["base"])
    return (text, None) if isinstance(base, str) else (base, int(found["boost"] or 0) or None)
