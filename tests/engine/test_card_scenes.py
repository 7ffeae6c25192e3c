"""One staged scene for every card."""

import pytest
from scene import Scene

BASIC_ATTACKS = {
    "upper-left-attack": 1,
    "upper-center-attack": 2,
    "upper-right-attack": 3,
    "middle-left-attack": 4,
    "thrust": 5,
    "middle-right-attack": 6,
    "lower-left-attack": 7,
    "lower-center-attack": 8,
    "lower-right-attack": 9,
}
DEFENSES = {
    "upper-left-block": {1, 2, 4, 5},
    "upper-right-block": {2, 3, 5, 6},
    "lower-left-block": {4, 5, 7, 8},
    "lower-right-block": {5, 6, 8, 9},
    "upper-center-block": {1, 2, 3},
    "lower-center-block": {7, 8, 9},
    "duck": {1, 2, 3, 4, 5, 6},
    "jump": {4, 5, 6, 7, 8, 9},
    "sidestep-left": {2, 3, 5, 6, 8, 9},
    "sidestep-right": {1, 2, 4, 5, 7, 8},
    "back-away": set(range(1, 10)),
}


@pytest.mark.parametrize("attack", BASIC_ATTACKS)
def test_a_basic_attack_hits_for_2_or_for_4_with_power(attack):
    assert Scene(attack).play(attack, "pass").endurance == (12, 10)
    assert Scene(attack).play(f"{attack} power", "pass").endurance == (12, 8)


@pytest.mark.parametrize("defense", DEFENSES)
def test_a_defense_stops_exactly_the_attacks_in_its_area(defense):
    for attack, square in BASIC_ATTACKS.items():
        scene = Scene(attack, defense).play(f"{attack} power")
        if square in DEFENSES[defense]:
            assert scene.play(defense).endurance == (12, 10 if "block" in defense else 12)
        else:
            scene.refuses(defense, "must cover")


@pytest.mark.parametrize(
    ("attack", "block", "hit", "blocked"),
    [
        ("high-slash", "upper-center-block", 3, 1),
        ("low-slash", "lower-center-block", 3, 1),
        ("lunge", "upper-left-block", 6, 2),
        ("hammer-blow", "upper-left-block", 5, 3),
        ("bind", "lower-center-block", 4, 2),
        ("disarm", "upper-right-block", 2, 0),
        ("trip", "lower-center-block", 4, 2),
        ("pommel-strike", "upper-left-block", 4, 2),
    ],
)
def test_a_special_attack_deals_its_own_damage(attack, block, hit, blocked):
    assert Scene(attack).play(attack, "pass").endurance == (12, 12 - hit)
    assert Scene(attack, block).play(attack, block).endurance == (12, 12 - blocked)
    assert Scene(attack, "back-away").play(attack, "back-away").endurance == (12, 12)
    Scene(attack).refuses(f"{attack} power", "only a basic attack")


def test_a_slash_needs_its_whole_row_covered():
    Scene("high-slash", "upper-left-block").play("high-slash").refuses("upper-left-block", "cover")


def test_back_away_gives_up_the_attack():
    assert Scene("thrust", "back-away").play("thrust", "back-away").now == ("A", "attack")


def test_head_shot_wins_when_it_hits():
    scene = Scene("head-shot upper-left-attack").play("head-shot", "upper-left-attack", "pass")
    assert (scene.duel.winner, scene.duel.ending, scene.endurance) == (0, "head-shot", (12, 10))


def test_head_shot_names_the_ending_even_when_it_takes_the_last_endurance():
    scene = Scene("head-shot upper-left-attack", endurance=(12, 2))
    assert scene.play("head-shot", "upper-left-attack", "pass").duel.ending == "head-shot"


def test_a_blocked_head_shot_is_an_ordinary_attack():
    scene = Scene("head-shot upper-left-attack", "upper-left-block", endurance=(12, 2))
    scene.play("head-shot", "upper-left-attack power", "upper-left-block")
    assert scene.duel.ending == "damage"


def test_head_shot_goes_with_a_basic_attack_on_the_upper_row():
    Scene("head-shot thrust hammer-blow").refuses("head-shot", "lack the playable basic attack")
    scene = Scene("head-shot thrust upper-left-attack hammer-blow").play("head-shot")
    scene.refuses("thrust", "upper row").refuses("hammer-blow", "one special")
    scene.refuses("pass", "needs its basic attack")


def test_combination_plays_two_attacks_each_with_power_or_not():
    scene = Scene("combination thrust").play("combination", "thrust power")
    scene.refuses("pass", "needs its basic attack")
    assert scene.play("lower-center-attack", "pass").endurance == (12, 6)


def test_combination_needs_two_attacks():
    Scene("combination thrust", endurance=(2, 12)).refuses("combination", "lack")
    assert Scene("combination thrust thrust", endurance=(3, 12)).play("combination").now[0] == "A"


def test_feint_hides_the_attack():
    scene = Scene("feint thrust").play("feint").refuses("thrust", "face down").play("thrust hidden")
    assert (scene.duel.view().event, scene.duel.view().attacks[0].card) == ("feint", None)


def test_riposte_goes_into_the_blocked_area_for_2_more():
    scene = Scene("thrust", "upper-left-block riposte thrust").play("thrust", "upper-left-block")
    assert scene.play("riposte", "thrust power", "pass").endurance == (6, 12)


def test_riposte_adds_nothing_to_a_blocked_attack():
    scene = Scene("thrust upper-left-block", "upper-left-block riposte thrust")
    scene.play("thrust", "upper-left-block", "riposte", "thrust power", "upper-left-block")
    assert scene.endurance == (10, 12)


def test_riposte_needs_an_attack_that_was_blocked():
    scene = Scene("feint thrust", "upper-center-block riposte")
    scene.play("feint", "thrust hidden", "upper-center-block").refuses("riposte", "if you blocked")


def test_brace_cancels_a_blocked_attacks_damage_and_effect():
    scene = Scene("bind", "lower-center-block brace").play("bind").refuses("brace", "block first")
    scene.play("lower-center-block", "brace")
    assert (scene.endurance, scene.now) == ((12, 12), ("B", "attack"))


def test_brace_does_nothing_against_a_hit():
    scene = Scene("feint thrust", "upper-center-block brace").play("feint", "thrust hidden power")
    assert scene.play("upper-center-block", "brace").endurance == (12, 8)


@pytest.mark.parametrize("answer", [["pass"], ["duck"], ["upper-left-block", "brace"]])
def test_lunge_costs_the_next_dodge_whatever_comes_of_it(answer):
    scene = Scene("lunge jump", "duck upper-left-block brace lower-right-attack")
    scene.play("lunge", *answer, "lower-right-attack").refuses("jump", "may not dodge")
    scene.play("pass", "pass", "lower-center-attack", "jump")  # the turn after is free again


def test_a_blocked_bind_takes_the_foes_attack():
    assert (
        Scene("bind", "lower-center-block").play("bind", "lower-center-block").now[1] == "discard"
    )
    assert Scene("bind").play("bind", "pass").now == ("B", "attack")


def test_disarm_takes_this_attack_and_the_next_block():
    scene = Scene("disarm thrust thrust", "upper-left-block duck").play("disarm", "pass").tidy()
    assert scene.now == ("A", "attack")
    scene.play("thrust").refuses("upper-left-block", "may not block")
    scene.play("duck", "pass", "thrust", "upper-left-block")


def test_a_blocked_disarm_does_nothing():
    scene = Scene("disarm", "upper-right-block").play("disarm", "upper-right-block")
    assert (scene.now, scene.duel.view().me.next_conditions) == (("B", "attack"), ())


def test_dirty_trick_cannot_be_blocked_but_can_be_dodged():
    scene = Scene("dirty-trick thrust", "upper-left-block duck").play("dirty-trick", "thrust")
    assert scene.refuses("upper-left-block", "able to stop it").play("duck").endurance == (12, 12)


def test_dirty_trick_is_face_up_even_with_the_right_to_hide():
    scene = Scene("thrust", "dirty-trick thrust").play("thrust power", "pass", "dirty-trick")
    scene.refuses("thrust hidden", "hidden")


def test_read_the_blade_turns_a_hidden_attack_face_up():
    scene = Scene("feint thrust", "read-the-blade upper-center-block duck")
    scene.play("feint", "thrust hidden", "read-the-blade")
    assert scene.duel.view().attacks[0].card == "thrust"
    assert scene.refuses("upper-center-block", "must cover").play("duck").endurance == (12, 12)
    Scene("thrust", "read-the-blade").play("thrust").refuses("read-the-blade", "hidden attack")


def test_a_trip_that_hits_takes_the_foes_attack():
    assert Scene("trip").play("trip", "pass").tidy().now == ("A", "attack")
    assert Scene("trip", "lower-left-block").play("trip", "lower-left-block").now == ("B", "attack")


def test_pommel_strike_goes_into_the_blocked_area():
    scene = Scene("thrust", "upper-left-block pommel-strike").play("thrust", "upper-left-block")
    assert scene.play("pommel-strike", "pass").endurance == (8, 12)


def test_homebrew_mixes_the_same_effects():
    flurry = {
        "name": "Flurry",
        "kind": "event",
        "effects": ["two-attacks", "hidden"],
        "bonus_damage": 1,
    }
    scene = Scene("flurry thrust", homebrew=[flurry]).play("flurry", "thrust hidden")
    scene.play("lower-center-attack hidden")
    assert [attack.card for attack in scene.duel.view().attacks] == [None, None]
    assert scene.play("pass").endurance == (12, 6)


def test_a_homebrew_special_attack_can_be_unblockable_and_deadly():
    doom = {"name": "Doom", "kind": "special-attack", "squares": [5], "damage": 0}
    doom |= {"blocked_damage": 0, "effects": ["unblockable", "hit-wins"]}
    scene = Scene("doom", "upper-left-block", homebrew=[doom]).play("doom")
    assert scene.refuses("upper-left-block", "stop it").play("pass").duel.winner == 0
