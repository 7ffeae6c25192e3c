"""The plain values that Dirllar cards are made from."""

from typing import NamedTuple

STAND_IN = "*"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def up_to(face: int) -> str:
    return f"1–{face}" if face > 1 else str(face)


class Figure(NamedTuple):
    value: int
    stand_in: bool = False

    def __str__(self) -> str:
        return f"{self.value}{STAND_IN * self.stand_in}"


class Foil(NamedTuple):
    wsb: int
    fv: int
    price: str
    weight: str


class Aid(NamedTuple):
    id: str
    skill: str
    dcv: int
    av: Figure
    dr: Figure | None
    price: str
    weight: str


class Armor(NamedTuple):
    id: str
    is_helm: bool
    stops: Figure
    av: Figure


class Skill(NamedTuple):
    id: str
    name: str
    learn: int
    per_level: int
    attributes: tuple[str, ...]
    divisor: int | None


class Damage(NamedTuple):
    pulled: str
    hit: str
    severe: str
    deadly: str


class Numbers(NamedTuple):
    counter_misses: bool
    strength_damage: bool
    max_damage: int
    yield_percent: int
    initiative_die: int
    location_die: int
    head_on: int
    plate_die: int
    aid_el_factor: int
    hpv_divisor: int
    dtv_divisor: int
    combat_die: int
    bonuses: tuple[tuple[int, int], ...]
    """Each band's highest attribute, and its bonus."""
    damage: Damage
    foil: Foil
    aids: tuple[Aid, ...]
    armors: tuple[Armor, ...]
    skills: tuple[Skill, ...]
    lines: tuple[tuple[int, tuple[int, ...]], ...]
    """Each line's number, and its highest deadly, severe, hit and shield results."""
    stand_in_table: bool


class Strike(NamedTuple):
    """A combat roll against one foe, with their aid or without."""

    line: int
    modifier: int
    highest: tuple[int, ...]


class Matchup(NamedTuple):
    foe: str
    strike: Strike
    aid_gone: Strike | None


class Duelist(NamedTuple):
    name: str
    attributes: tuple[int, ...]
    foil: int
    ocv: int
    dcv: int
    hpv: int
    dtv: int
    initiative: int
    damage_bonus: int
    yields_after: int
    aid: Aid | None
    aid_el: int
    worn: tuple[str, ...]
    matchups: tuple[Matchup, ...]
    object: str | None = None
    """What the aid is, if it is an object."""


def gear_name(key: str) -> str:
    return key.replace("-", " ").title()
