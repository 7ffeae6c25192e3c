"""One duel's state and numbers, as the procedure reads them."""

from typing import Annotated, Protocol

from swordmaster.engine.dice import Dice
from swordmaster.engine.dirllar.rules import KINDS
from swordmaster.engine.dirllar.table import LEVELS, LINES, Line
from swordmaster.engine.records import Row

FIRST_BLOOD, YIELD, DEATH = range(len(KINDS))
ENDINGS = ("wounded", "unconscious", "dead")
WOUNDED, UNCONSCIOUS, DEAD = range(len(ENDINGS))
SPOTS = ("chest", "head")
CHEST, HEAD = range(len(SPOTS))
BLOWS = ("", "pulled", *LEVELS[2:])
"""A landed strike's kind, by level: a pulled hit is the step below a hit."""


class DuelistState(Protocol):
    foil: int
    ocv: int
    dcv: int
    hpv: int
    dtv: int
    initiative: int
    damage_bonus: int
    yields_after: int
    pulls: bool
    aid_penalty: int
    aid_dcv: int
    aid_av: int
    aid_wears: bool
    stops: Annotated[Row[int], len(SPOTS)]
    av: Annotated[Row[int], len(SPOTS)]
    start_hp: int
    start_dr: int
    hp: int
    dr: int
    """Above 0 while there is an aid, even one that does not wear."""


class Bout(Protocol):
    kind: int
    counter_misses: bool
    harmless: bool
    """Whether no roll can ever do damage."""
    max_damage: int
    max_phases: int
    initiative_die: int
    location_die: int
    head_on: int
    plate_die: int
    damage_dice: Annotated[Row[int], len(BLOWS)]
    damage_sides: Annotated[Row[int], len(BLOWS)]
    table: Annotated[Row[int], len(LINES) * len(Line._fields)]
    fighters: Annotated[Row[DuelistState], 2]
    dice: Dice
    turns: int
    first_mover: int
    winner: int
    ending: int
