"""The words on character sheets, from data/traits.toml."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from swordmaster.deckbuilder.sheets.findings import Evidence, Finding
from swordmaster.files.documents import shipped_table
from swordmaster.files.names import slug


@dataclass(frozen=True)
class Vocabulary:
    """Every word is held as `plain` gives it."""

    traits: dict[str, str]
    """The id of each trait that a duel uses, by each of its names."""
    powers: dict[str, str]
    second_meanings: dict[str, str]
    known: frozenset[str]
    """The names of those traits and powers, other traits, and headings."""
    headings: frozenset[str]
    asides: frozenset[str]
    forms: frozenset[str]
    rating_columns: frozenset[str]
    topics: frozenset[str]
    joining: frozenset[str]
    names: frozenset[str]


@lru_cache(maxsize=8192)
def plain(label: str) -> str:
    """A label without case, accents or spaces: "Mêlée" is "melee", "Animal Ken" "animalken"."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", label.casefold())))


@cache
def vocabulary() -> Vocabulary:
    table = shipped_table("traits.toml")
    traits = {plain(name): key for key, names in table["traits"].items() for name in (key, *names)}
    powers = {plain(name): key for key, names in table["powers"].items() for name in names}
    lists = {
        group: frozenset(map(plain, table[group]))
        for group in ("headings", "asides", "forms", "rating_columns", "topics", "joining", "names")
    }
    known = lists["headings"].union(traits, powers, map(plain, table["others"]))
    meanings = {plain(name): meaning for name, meaning in table["second_meanings"].items()}
    return Vocabulary(traits, powers, meanings, known, **lists)


def trait_of(label: str) -> str:
    """The id for a sheet's label: "Dex" is "agility", and "Martial Arts" is "martial-arts"."""
    return vocabulary().traits.get(plain(label)) or slug(label)


def power_of(label: str) -> str | None:
    """The attribute that Potence, Celerity or Fortitude adds to, if the label names one."""
    return vocabulary().powers.get(plain(label))


def is_duel_trait(label: str) -> bool:
    return plain(label) in vocabulary().traits


def is_known(label: str) -> bool:
    return plain(label) in vocabulary().known


def is_name_label(label: str) -> bool:
    """Whether it labels the character's name, and not the player's or any other."""
    return plain(label) in vocabulary().names


def without_clashes(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """One character's findings, with "Stärke" made Potence if "Körperkraft" is there, and so on."""
    found, words = tuple(findings), vocabulary()
    names = {plain(each.label) for each in found}
    rated = {plain(each.label) for each in found if each.evidence is Evidence.RATED}
    for name, meaning in words.second_meanings.items():
        rated.discard(name)
        if name in names and words.traits[name] in map(words.traits.get, rated):
            found = tuple(replace(f, label=meaning) if plain(f.label) == name else f for f in found)
        elif name in names:
            rated.add(name)
    return found
