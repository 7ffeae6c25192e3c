"""One staged scene for every rule that is not a card's."""

from scene import FILLER, Scene

CLASSIC = {"based_on": "classic"}


def test_a_block_closes_its_area_and_a_dodge_closes_none():
    scene = Scene("thrust", "upper-left-block thrust high-slash").play("thrust", "upper-left-block")
    scene.refuses("thrust", "area of a block").refuses("high-slash", "area of a block")
    assert Scene("thrust", "duck thrust").play("thrust", "duck", "thrust").now == ("A", "defend")


def test_a_wrong_guess_is_spent_and_still_closes_its_area():
    scene = Scene("feint thrust", "lower-center-block").play("feint", "thrust hidden")
    scene.play("lower-center-block").refuses(FILLER, "area of a block")
    assert (scene.endurance, scene.duel.view().me.discards) == ((12, 10), {"lower-center-block": 1})


def test_one_defense_stops_every_attack_that_it_covers():
    scene = Scene("combination thrust", "jump").play("combination", "thrust power", FILLER)
    assert scene.play("jump", "pass").endurance == (12, 12)


def test_a_dodge_comes_before_a_block():
    scene = Scene("combination thrust", "duck lower-left-block")
    scene.play("combination", "thrust power", FILLER, "lower-left-block", "duck")
    assert scene.endurance == (12, 12)


def test_one_defense_for_each_attack():
    scene = Scene("thrust", "upper-left-block duck brace").play("thrust", "upper-left-block")
    scene.refuses("duck", "only one block or dodge")


def test_a_power_attack_lets_the_foe_hide_their_first_attack_next_turn_only():
    Scene("thrust").play("thrust", "pass").refuses(f"{FILLER} hidden", "may be hidden")
    scene = Scene("thrust", "duck combination").play("thrust power", "duck", "combination")
    scene.play(f"{FILLER} hidden").refuses(f"{FILLER} hidden", "first attack")
    scene.play(FILLER, "pass", "pass").refuses(f"{FILLER} hidden", "may be hidden")


def test_a_hidden_attack_obeys_the_closed_area():
    scene = Scene("thrust", "upper-left-block thrust").play("thrust power", "upper-left-block")
    scene.refuses("thrust hidden", "area of a block")


def test_a_hidden_special_attack_stays_secret():
    scene = Scene("thrust", "lunge").play("thrust power", "pass", "lunge hidden").tidy()
    view = scene.duel.view(0)
    assert (view.attacks[0].card, view.event, view.special) == (None, None, None)
    assert view.foe.next_conditions == ()
    assert scene.duel.view(1).attacks[0].card == "lunge"


def test_one_special_a_turn_in_defense_or_attack():
    scene = Scene("thrust", "upper-left-block brace bind").play("thrust", "upper-left-block")
    scene.play("brace").refuses("bind", "one special")


def test_the_duel_stops_at_the_blow_that_ends_it():
    scene = Scene("combination thrust", endurance=(12, 3)).play(
        "combination", "thrust power", FILLER
    )
    assert scene.play("pass").endurance == (12, 0)
    assert (scene.duel.winner, scene.duel.ending, scene.duel.legal_actions()) == (0, "damage", ())
    scene.refuses("pass", "over")


def test_an_idle_turn_discards_one_and_draws_again():
    scene = Scene("duck", piles=("jump", None)).play("pass")
    assert scene.now == ("A", "discard")
    assert scene.play("discard duck").duel.view(0).hand == {FILLER: 11, "jump": 1}


def test_the_hand_is_discarded_down_to_endurance_and_at_no_other_time():
    scene = Scene("thrust").refuses("discard thrust", "only in the draw step")
    scene.play("thrust power", "pass", FILLER, *[f"discard {FILLER}"] * 3)
    assert (scene.now, scene.duel.view(1).me.hand_size) == (("A", "defend"), 8)


def test_drawing_the_last_card_is_not_yet_exhaustion():
    assert Scene("thrust", piles=("duck", None)).play("thrust").endurance == (12, 12)


def test_exhaustion_costs_5_and_reshuffles_without_the_cards_on_the_table():
    scene = Scene("thrust duck", piles=("jump", None)).play("pass", "discard duck")
    me = scene.play("pass", "thrust").duel.view(0).me
    assert (me.endurance, me.pile_size, me.discards, scene.now) == (7, 1, {}, ("A", "discard"))
    assert scene.tidy().duel.view(0).me.hand_size == 7


def test_exhaustion_can_end_the_duel():
    duel = Scene("thrust", endurance=(5, 12), piles=("", None)).play("thrust").duel
    assert (duel.winner, duel.ending) == (1, "exhaustion")


def test_exhaustion_comes_once_a_turn():
    scene = Scene("thrust", piles=("", None), exhaustion_damage=0).play("thrust")
    assert (scene.now, scene.duel.view(0).me.hand_size) == (("B", "defend"), 11)


def test_the_turn_limit_makes_a_draw():
    duel = Scene(turn_limit=2).play(FILLER, "pass", FILLER).tidy().duel
    assert (duel.over, duel.winner, duel.ending, duel.turn) == (True, None, "draw", 2)


def test_a_rule_set_changes_the_numbers():
    numbers = {"hit_damage": 3, "power_damage": 7, "power_blocked_damage": 1}
    assert Scene(**numbers).play(FILLER, "pass").endurance == (12, 9)
    assert Scene(**numbers).play(f"{FILLER} power", "pass").endurance == (12, 5)
    scene = Scene("", "lower-left-block", **numbers).play(f"{FILLER} power", "lower-left-block")
    assert scene.endurance == (12, 11)


def test_storyteller_has_no_exertion():
    Scene().refuses("exert", "no exertion")


def test_a_classic_thrust_deals_1_more_when_it_hits():
    assert Scene("thrust", **CLASSIC).play("thrust", "pass").endurance == (12, 9)
    scene = Scene("thrust", "upper-left-block", **CLASSIC).play("thrust power", "upper-left-block")
    assert scene.play("pass").endurance == (12, 10)


def test_a_classic_power_attack_takes_the_turns_one_exertion():
    scene = Scene("combination", **CLASSIC).play("combination", f"{FILLER} power")
    assert (scene.duel.view().me.pile_size, scene.duel.view().me.discards) == (15, {FILLER: 5})
    scene.refuses(f"{FILLER} power", "once a turn")


def test_exerting_needs_five_cards_in_the_pile():
    Scene(piles=("duck duck duck duck", None), **CLASSIC).refuses(f"{FILLER} power", "has fewer")


def test_a_classic_head_shot_is_a_power_attack_for_free():
    scene = Scene("head-shot upper-left-attack", piles=("duck duck", None), **CLASSIC)
    scene.play("head-shot").refuses("upper-left-attack", "is a Power Attack")
    assert scene.play("upper-left-attack power").duel.view(0).me.discards == {}


def test_a_power_block_stops_a_power_attacks_damage():
    scene = Scene("thrust", "upper-left-block", **CLASSIC).play("thrust power")
    scene.refuses("power-block", "just played").play("upper-left-block", "power-block")
    assert (scene.endurance, scene.duel.view().me.pile_size) == ((12, 12), 15)


def test_a_defense_found_by_exerting_is_played_as_if_from_the_hand():
    pile = f"duck jump thrust {FILLER} {FILLER} {FILLER}"
    scene = Scene("thrust", piles=(None, pile), **CLASSIC).play("thrust", "exert", "duck")
    assert (scene.endurance, scene.duel.view().me.hand_size) == ((12, 12), 12)
    scene.refuses("thrust", "not in your hand")  # found in another step


def test_only_one_found_attack_is_played_and_face_up():
    pile = "thrust upper-left-attack duck duck duck jump jump jump"
    scene = Scene("", "combination", piles=(None, pile), **CLASSIC)
    scene.play(f"{FILLER} power", "pass", "exert", "combination").refuses(
        "thrust hidden", "face up"
    )
    scene.play("thrust").refuses("upper-left-attack", "not in your hand")


def test_exerting_alone_leaves_the_turn_idle():
    assert Scene(**CLASSIC).play("exert", "pass").now == ("A", "discard")
