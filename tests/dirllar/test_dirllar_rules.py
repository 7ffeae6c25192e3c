"""Every rule, with scripted dice. Plain duelists meet on line 0: 4, 15, 45, 60."""

import pytest

from swordmaster.engine.dirllar.bout import ENDINGS
from swordmaster.engine.dirllar.duelist import Duelist
from swordmaster.engine.dirllar.matchup import Matchup, Side
from swordmaster.engine.dirllar.procedure import fight, reading, take_turn
from swordmaster.engine.dirllar.rules import ATTRIBUTES, load_rules
from swordmaster.engine.dirllar.table import load_table

RULES = load_rules()
DEADLY, SEVERE, HIT, SHIELD, MISS = 4, 15, 45, 60, 61


def duelist(**changes):
    """Every bonus +2: OCV 4, DCV 4, HPV 30, DTV -4, damage +0."""
    return Duelist(**{"name": "X", "foil": 0, **dict.fromkeys(ATTRIBUTES, 40), **changes})


class Script:
    def __init__(self, rolls):
        self.rolls, self.asked = list(rolls), []

    def roll(self, who, purpose, number, sides):
        self.asked.append(f"{'AB'[who]} {purpose} {number}d{sides}")
        assert number <= self.rolls[0] <= number * sides
        return self.rolls.pop(0)

    def pulls(self, who, blow, usually):
        return usually

    def yields(self, who, usually):
        return usually

    def hear(self, event):
        pass


class Scene:
    def __init__(self, a=(), b=(), kind="death", armor=True, pull=False, hp=None, **rules):
        sides = Side(duelist(**dict(a)), pull), Side(duelist(**dict(b)), hp=hp)
        rules = RULES.model_copy(update=rules)
        self.bout = Matchup(sides, rules, load_table(), kind, armor).bout()
        self.a, self.b = self.bout.fighters

    def turn(self, *rolls):
        """A attacks, and uses exactly these rolls."""
        return self._run(lambda script: take_turn(self.bout, script, 0), rolls)

    def duel(self, *rolls):
        return self._run(lambda script: fight(self.bout, script), rolls)

    def _run(self, play, rolls):
        play(script := Script(rolls))
        assert not script.rolls
        self.asked, self.taken = script.asked, (self.a.hpv - self.a.hp, self.b.hpv - self.b.hp)
        self.ending = ENDINGS[self.bout.ending] if self.bout.winner >= 0 else None
        return self


def test_bonuses_change_at_the_edges_of_their_bands():
    edges = [1, 5, 6, 15, 16, 30, 31, 50, 51, 75, 76, 100]
    assert list(map(RULES.bonus, edges)) == [-1, -1, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4]


def test_derived_values_and_the_sheet_winning_over_them():
    values = duelist(strength=80, stamina=20, dexterity=3, constitution=1, cel=2).values(RULES)
    assert (values.ocv, values.dcv, values.hpv, values.dtv) == (7, 3, 26, -3)
    values = duelist(ocv=0, dcv=9, hpv=41, aid="full-cape", aid_el=0).values(RULES)
    assert (values.ocv, values.dcv, values.aid_dcv, values.hpv, values.dtv) == (0, 9, 2, 41, -5)
    assert duelist(dtv=0).values(RULES).dtv == duelist(stamina=1, hpv=9).values(RULES).dtv == 0


@pytest.mark.parametrize(
    ("aid", "highest", "cost"),
    [("light-cape", 9, 43), ("object", 9, 48), ("buckler", None, None), ("dagger", None, None)],
)
def test_skill_costs_and_highest_levels(aid, highest, cost):
    foil, parry = duelist(agility=41, foil=3, aid=aid, aid_el=2).skills(RULES)
    assert (foil.highest, foil.cost, parry.highest, parry.cost) == (9, 78, highest, cost)


def test_too_high_a_level_and_an_aid_without_its_skill_are_errors():
    assert not duelist(foil=8, aid="object", aid_el=0).problems(RULES)
    assert len(duelist(foil=9, aid="object").problems(RULES)) == 2
    assert len(duelist(aid="object", aid_el=9).problems(RULES)) == 1


def test_the_stand_in_table_follows_its_formula():
    tops = {line: 45 + 2 * line for line in range(-20, 21)}
    expected = {n: (max(1, h // 10), max(2, h // 3), h, h + 15) for n, h in tops.items()}
    assert load_table().lines == expected


def test_a_combat_roll():
    rolls = [4, 5, 15, 16, 45, 46, 60, 61]
    assert [reading(Scene().bout, 0, roll)[2] for roll in rolls] == [4, 3, 3, 2, 2, 1, 1, 0]
    bout = Scene({"foil": 5}, {"aid": "full-cape", "aid_el": 3}).bout
    assert (reading(bout, 0, 44), reading(bout, 1, 44)) == ((42, -2, 1), (44, 0, 2))
    bout = Scene({"ocv": 50, "dcv": 50}).bout
    assert (reading(bout, 0, 1)[1], reading(bout, 1, 1)[1]) == (20, -20)


def test_initiative_adds_its_bonuses_and_ties_are_rolled_again():
    scene = Scene(b={"intelligence": 80}, kind="first-blood").duel(7, 5, 6, 5, HIT, MISS, 1)
    assert (scene.bout.first_mover, scene.bout.winner) == (1, 1)


def test_a_counter_does_not_use_up_an_attack_and_the_last_phase_ends_in_a_draw():
    scene = Scene(max_phases=1).duel(9, 1, MISS, HIT, MISS, 2, HIT, MISS, 3)
    assert (scene.taken, scene.bout.turns, scene.ending) == ((5, 0), 2, None)


@pytest.mark.parametrize(
    ("rolls", "taken"),
    [
        ((MISS, MISS), (0, 0)),
        ((SHIELD, MISS), (0, 0)),
        ((SHIELD, SHIELD), (0, 0)),
        ((MISS, SHIELD), (0, 0)),
        ((HIT, SEVERE), (0, 0)),
        ((HIT, HIT, 5), (0, 5)),
        ((DEADLY, DEADLY, 3, 11), (0, 11)),
        ((SHIELD, SEVERE, HIT, 3, 9), (9, 0)),
        ((MISS, HIT, SEVERE), (0, 0)),
        ((MISS, HIT, DEADLY, MISS, 3, 17), (0, 17)),
    ],
)
def test_strikes_defenses_and_chains_of_counters(rolls, taken):
    assert Scene().turn(*rolls).taken == taken


def test_without_counter_misses_a_miss_ends_the_turn():
    assert Scene(counter_misses=False).turn(MISS).asked == ["A strike 1d100"]


@pytest.mark.parametrize(
    ("strike", "pull", "asked"),
    [
        (HIT, False, ["A damage 1d6"]),
        (SEVERE, False, ["A location 1d6", "A damage 1d10"]),
        (DEADLY, False, ["A location 1d6", "A damage 2d10"]),
        (HIT, True, ["A damage 1d3"]),
        (SEVERE, True, ["A damage 1d6"]),
        (DEADLY, True, ["A location 1d6", "A damage 1d10"]),
    ],
)
def test_the_dice_of_each_blow_pulled_or_not(strike, pull, asked):
    assert Scene(pull=pull).turn(strike, MISS, *[2] * len(asked)).asked[2:] == asked


def test_each_piece_of_armor_protects_its_own_spot_if_it_is_allowed():
    helm, coat = {"helm": "full-helm"}, {"armor": "leather"}
    assert Scene(b=helm).turn(SEVERE, MISS, 2, 4, 9).taken == (0, 6)
    assert Scene(b=helm).turn(SEVERE, MISS, 3, 9).taken == (0, 9)
    assert Scene(b=coat).turn(SEVERE, MISS, 2, 9).taken == (0, 9)
    assert Scene(b=coat).turn(SEVERE, MISS, 3, 9).taken == (0, 8)
    assert Scene(b=helm | coat, armor=False).turn(SEVERE, MISS, 1, 9).taken == (0, 9)


@pytest.mark.parametrize(
    ("gear", "stops", "av"),
    [
        ({"armor": "scale"}, 1, 2),
        ({"armor": "brigandine"}, 2, 3),
        ({"armor": "plate-mail"}, 3, 4),
        ({"armor": "plate-armor"}, 5, 5),
        ({"helm": "metal-helm"}, 1, 2),
        ({"helm": "full-helm"}, 3, 3),
    ],
)
def test_plate_stops_the_point(gear, stops, av):
    opening = SEVERE, MISS, 1 if "helm" in gear else 6
    assert Scene(b=gear).turn(*opening, stops).taken == (0, 0)
    assert Scene(b=gear).turn(*opening, stops + 1, 10).taken == (0, 10 - av)


def test_damage_adds_strength_is_capped_before_armor_and_is_never_negative():
    strong, weak = {"strength": 90, "ocv": 4}, {"strength": 1, "ocv": 4}
    assert Scene(strong).turn(HIT, MISS, 3).taken == (0, 5)
    assert Scene(strong, strength_damage=False).turn(HIT, MISS, 3).taken == (0, 3)
    assert Scene(strong, {"armor": "leather"}).turn(DEADLY, MISS, 6, 20).taken == (0, 19)
    assert Scene(weak, kind="first-blood").turn(HIT, MISS, 2).ending is None


def test_an_aid_wears_on_parries_and_goes_with_its_el_and_dcv():
    scene = Scene({"strength": 90, "ocv": 5}, {"aid": "light-cape", "aid_el": 2})
    assert [scene.turn(50, MISS, roll).b.dr for roll in (6, 6, 2)] == [9, 3, 1]
    assert reading(scene.bout, 0, 50)[:2] == (52, 0)
    assert scene.turn(50, MISS, 6).b.dr == 0
    assert reading(scene.bout, 0, 50)[:2] == (50, 1)
    assert len(scene.turn(50, MISS).asked) == 2


def test_an_aid_is_spared_by_its_av_or_by_beating_back_and_a_dagger_never_wears():
    buckler = {"aid": "buckler", "aid_el": 0}
    assert Scene(b=buckler).turn(SHIELD, MISS, 4).turn(SHIELD, HIT).b.dr == 20
    assert len(Scene(b={"aid": "dagger", "aid_el": 0}).turn(SHIELD, MISS).asked) == 2


@pytest.mark.parametrize(
    ("kind", "hp", "damage", "ending"),
    [
        ("first-blood", 30, 1, "wounded"),
        ("first-blood", 1, 6, "dead"),
        ("yield", 20, 4, None),
        ("yield", 20, 5, "wounded"),
        ("death", 2, 1, None),
        ("death", 2, 2, "unconscious"),
        ("death", 2, 6, "unconscious"),
        ("death", 1, 6, "dead"),
    ],
)
def test_how_duels_end(kind, hp, damage, ending):
    assert Scene(kind=kind, hp=hp).turn(HIT, MISS, damage).ending == ending
