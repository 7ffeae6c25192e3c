"""Two duelists and the terms on which they meet."""

from dataclasses import dataclass

from swordmaster.engine.dirllar.bout import BLOWS, CHEST, HEAD, Bout, DuelistState
from swordmaster.engine.dirllar.duelist import Duelist
from swordmaster.engine.dirllar.procedure import begin
from swordmaster.engine.dirllar.rules import KINDS, Aid, Armor, Rules
from swordmaster.engine.dirllar.simulation import is_harmless
from swordmaster.engine.dirllar.table import LINES, CombatTable
from swordmaster.engine.records import as_array, blank
from swordmaster.files.errors import InputError


@dataclass(frozen=True)
class Side:
    duelist: Duelist
    pulls: bool = False
    hp: int | None = None
    """Hit points at the start, if not all of them."""
    dr: int | None = None
    """Likewise the aid's DR."""


@dataclass(frozen=True)
class Matchup:
    sides: tuple[Side, Side]
    rules: Rules
    table: CombatTable
    kind: str = KINDS[0]
    armor: bool = False

    @property
    def names(self) -> tuple[str, str]:
        a, b = (side.duelist.name for side in self.sides)
        return (f"{a} (A)", f"{b} (B)") if a == b else (a, b)

    @property
    def stand_ins(self) -> list[str]:
        """The made-up numbers that bear on this duel."""
        found = ["the combat table"] if self.table.stand_in else []
        for duelist in (side.duelist for side in self.sides):
            gear: dict[str, Aid | Armor] = dict(self._worn(duelist).values())
            if duelist.aid:
                gear[duelist.aid] = self.rules.aids[duelist.aid]
            found += (f"{name} {key.upper()}" for name in gear for key in gear[name].stand_in)
        return list(dict.fromkeys(found))

    def bout(self) -> Bout:
        """A duel that is ready to start."""
        bout: Bout = blank(Bout)
        rules = self.rules
        bout.kind, bout.counter_misses = KINDS.index(self.kind), rules.counter_misses
        bout.max_damage, bout.max_phases = rules.max_damage, rules.max_phases
        bout.initiative_die, bout.plate_die = rules.initiative_die, rules.plate_die
        bout.location_die, bout.head_on = rules.location_die, rules.head_on
        for blow, name in enumerate(BLOWS[1:], start=1):
            bout.damage_dice[blow], bout.damage_sides[blow] = getattr(rules.damage, name)
        as_array(bout.table)[:] = [top for line in LINES for top in self.table.lines[line]]
        for who, side in enumerate(self.sides):
            self._seat(bout.fighters[who], side)
            self._hand_aid(bout.fighters[who], side)
        begin(bout)
        bout.harmless = is_harmless(bout)
        return bout

    def _worn(self, duelist: Duelist) -> dict[int, tuple[str, Armor]]:
        kit = {CHEST: (duelist.armor, self.rules.armors), HEAD: (duelist.helm, self.rules.helms)}
        return {s: (name, stock[name]) for s, (name, stock) in kit.items() if name and self.armor}

    def _seat(self, me: DuelistState, side: Side) -> None:
        values = side.duelist.values(self.rules)
        me.foil, me.pulls = side.duelist.foil, side.pulls
        me.ocv, me.dcv, me.hpv, me.dtv = values.ocv, values.dcv, values.hpv, values.dtv
        me.initiative, me.damage_bonus = values.initiative, values.damage_bonus
        me.yields_after = values.yields_after
        me.start_hp = _start(side.duelist, "hit points", side.hp, 1, values.hpv)
        for spot, (_, armor) in self._worn(side.duelist).items():
            me.stops[spot], me.av[spot] = armor.stops, armor.av

    def _hand_aid(self, me: DuelistState, side: Side) -> None:
        duelist = side.duelist
        aid = self.rules.aids[duelist.aid] if duelist.aid else None
        if side.dr is not None and not (aid and aid.dr):
            raise InputError(f"{duelist.name} has no aid that wears; leave the DR out")
        if aid:
            me.aid_penalty = (duelist.aid_el or 0) * self.rules.aid_el_factor
            me.aid_dcv, me.aid_av, me.aid_wears = aid.dcv, aid.av, aid.dr is not None
            me.start_dr = _start(duelist, "DR", side.dr, 0, aid.dr or 1)


def _start(duelist: Duelist, what: str, given: int | None, least: int, full: int) -> int:
    if given is not None and not least <= given <= full:
        raise InputError(
            f"{duelist.name} cannot start with {given} {what}; choose from {least} to {full}"
        )
    return full if given is None else given
