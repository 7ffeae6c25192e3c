"""The words on character sheets, from data/traits.toml."""

from dataclasses import dataclass
from functools import cache

from swordmaster.files.documents import shipped_table
from swordmaster.files.names import slug


@dataclass(frozen=True)
class Vocabulary:
    traits: dict[str, str]
    """The id of each trait that a duel uses, by each of its names."""
    known: frozenset[str]
    """Those names, other traits and headings."""
    joining: frozenset[str]


@cache
def vocabulary() -> Vocabulary:
    table = shipped_table("traits.toml")
    traits = {slug(name): key for key, names in table["traits"].items() for name in (key, *names)}
    known = frozenset(map(slug, [*traits, *table["others"], *table["headings"]]))
    return Vocabulary(traits, known, frozenset(table["joining"]))


def trait_of(label: str) -> str:
    """The id for a sheet's label: "Dex" is "agility", and "Martial Arts" is "martial-arts"."""
    return vocabulary().traits.get(slug(label), slug(label))


def is_duel_trait(label: str) -> bool:
    return slug(label) in vocabulary().traits


def is_known(label: str) -> bool:
    return slug(label) in vocabulary().known
