"""One staged scene for each part of the card language, each sample and each piece of gear."""

import pytest
from fighters import EXAMPLES
from scene import FILLER, TEMPO, Scene

from swordmaster.cards.catalog import load_cards, optional_cards

SHIPPED = (*load_cards(str(EXAMPLES / "house" / "inventions.toml")), *optional_cards().values())


def scene(a="", b="", **options):
    return Scene(a, b, homebrew=SHIPPED, **options)


def trick(*effects, kind="event", a="", b="", **options):
    """A holds a card with these effects."""
    own = {"squares": [5], "damage": 1, "blocked_damage": 0} if kind == "special-attack" else {}
    card = {"name": "Trick", "kind": kind, "effects": effects, **own}
    return Scene(f"trick {a}", b, homebrew=[card], **options)


def test_taunt_makes_the_foe_discard_two_before_they_defend():
    played = scene("taunt").play("taunt", FILLER)
    assert (played.now, played.duel.view().discards_due) == (("B", "discard"), 2)
    assert (played.tidy().now, played.hands[1]) == (("B", "defend"), 10)


@pytest.mark.parametrize(("blow", "left"), [(f"{FILLER} power", 10), ("weak", 12)])
def test_second_wind_heals_two_up_to_the_start(blow, left):
    weak = {
        "name": "Weak",
        "kind": "special-attack",
        "squares": [1],
        "damage": 1,
        "blocked_damage": 0,
    }
    played = Scene(blow.split()[0], "second-wind", homebrew=[*SHIPPED, weak])
    assert played.play(blow, "pass", "second-wind").endurance == (12, left)


def test_study_draws_two_at_once():
    played = scene("study", piles=("thrust duck " * 5, None)).play("study")
    assert (played.hands[0], played.duel.view().hand["thrust"]) == (12 - 1 + 2, 1)


def test_a_deep_cut_bleeds_for_two_turns():
    played, seen = scene("deep-cut").play("deep-cut", "pass"), []
    for _ in range(3):
        seen.append(played.play("pass", "pass").tidy().endurance[1])
    assert seen == [12 - 3 - 1, 12 - 3 - 2, 12 - 3 - 2]


def test_whirlwind_takes_three_attacks():
    played = scene("whirlwind").play("whirlwind", FILLER, FILLER).refuses("pass", "needs its basic")
    assert played.play(FILLER, "pass").endurance == (12, 6)


@pytest.mark.parametrize(("way", "left"), [("power", (10, 10)), ("", (12, 12))])
def test_stop_thrust_wounds_the_maker_of_a_blocked_power_attack(way, left):
    played = scene("thrust", "upper-left-block stop-thrust")
    assert played.play(f"thrust {way}", "upper-left-block", "stop-thrust").endurance == left


def test_a_card_gives_and_takes_tempo():
    assert scene("seize-the-moment", **TEMPO).play("seize-the-moment").tempo == (1, 0)


def test_a_shield_softens_what_it_stops():
    assert scene("hammer-blow", "shield").play("hammer-blow", "shield").endurance == (12, 12 - 1)


def test_a_parrying_dagger_closes_nothing():
    assert (
        scene("thrust", "parrying-dagger").play("thrust", "parrying-dagger", FILLER).now[0] == "A"
    )


def test_a_guard_blocks_and_closes_until_it_is_dropped():
    played = scene("upper-left-attack upper-right-attack", "high-guard upper-center-attack")
    played.play("upper-left-attack", "high-guard", "pass", "upper-right-attack", "pass")
    assert played.refuses("upper-center-attack", "area of a block").endurance == (12, 12)
    played.play("pass", "pass").refuses("upper-center-attack", "area of a block")
    played.play("drop", "upper-center-attack")
    assert played.duel.view(1).me.discards["high-guard"] == 1


def test_regeneration_heals_only_the_badly_wounded():
    played = scene("lunge", standing=("", "regeneration")).play("lunge", "pass")
    assert [played.play("pass", "pass").tidy().endurance[1] for _ in range(2)] == [7, 7]


def test_a_cards_own_text_counts_as_blank():
    played = scene("swing-from-the-chandelier").play("swing-from-the-chandelier", FILLER, "pass")
    assert played.endurance == (12, 10)


@pytest.mark.parametrize(
    ("gear", "attack", "defense", "taken"),
    [
        (("flamberge", ""), "upper-left-attack", "pass", 3),
        (("flamberge", ""), "thrust", "pass", 2),
        (("flamberge", ""), "hammer-blow", "pass", 5),  # a weapon acts on basic attacks alone
        (("", "breastplate"), "lunge", "pass", 4),
        (("", "breastplate"), "upper-left-attack", "pass", 2),
        (("", "breastplate"), "thrust power", "upper-left-block", 2),
        (("rapier", ""), "thrust", "duck", 1),
        (("rapier", ""), "upper-left-attack", "duck", 0),
        (("katana", ""), "lower-center-attack", "pass", 2),
        (("claymore", ""), "lower-left-attack power", "pass", 6),
        (("claymore", ""), "lower-left-attack", "pass", 2),
        (("axe", ""), "upper-left-attack", "upper-center-block", 1),
        (("", "heavy-clothes"), "thrust power", "upper-left-block", 1),
        (("", "heavy-clothes"), "thrust power", "pass", 4),
        (("", "kevlar"), "thrust power", "pass", 2),
        (("", "kevlar"), "lower-left-attack power", "pass", 4),
        (("claymore", "mail"), "middle-left-attack power", "pass", 4 + 2 - 1),
    ],
)
def test_weapons_and_armor(gear, attack, defense, taken):
    played = scene(attack.split()[0], defense.replace("pass", ""), standing=gear)
    assert played.play(attack, defense).endurance == (12, 12 - taken)


def test_a_katanas_cut_bleeds():
    played = scene("upper-left-attack", standing=("katana", "")).play("upper-left-attack", "pass")
    assert [played.play("pass", "pass").tidy().endurance[1] for _ in range(3)] == [9, 8, 8]


def test_a_knife_gets_past_its_owners_block():
    played = scene("thrust", "lower-left-block", standing=("", "knife"))
    assert played.play("thrust", "lower-left-block", FILLER, "pass").endurance == (10, 12)


def test_celerity_slips_the_blow_and_cuts_in_passing():
    assert scene("thrust", "celerity").play("thrust power", "celerity").endurance == (11, 12)


def test_no_block_stops_potence():
    played = scene("potence", "lower-right-block").play("potence")
    assert played.refuses("lower-right-block", "able to stop").play("pass").endurance == (12, 5)


def test_fortitude_shrugs_the_blow_off_and_closes_nothing():
    played = scene("thrust", "fortitude thrust").play("thrust power", "fortitude")
    assert played.play("thrust").endurance == (12, 12)


def test_fortitude_heals_an_earlier_wound():
    played = scene("thrust thrust", "fortitude").play("thrust", "pass", "pass", "thrust")
    assert played.play("fortitude").endurance == (12, 12 - 2 + 1)


def test_what_is_forbidden_lasts_its_turns():
    played = trick({"do": "no-dodge", "turns": 2}, b="jump").play("trick")
    for _ in range(2):
        played.play(FILLER).refuses("jump", "may not dodge").play("pass", "pass")
    played.play(FILLER, "jump")


@pytest.mark.parametrize(
    ("defense", "when"), [("pass", "hit"), ("duck", "dodged"), ("upper-left-block", "blocked")]
)
def test_a_part_happens_at_its_moment_and_at_no_other(defense, when):
    for moment in ("hit", "dodged", "blocked"):
        part = {"when": moment, "do": "damage", "to": "you", "amount": 3}
        played = trick(part, kind="special-attack", b="duck upper-left-block").play(
            "trick", defense
        )
        assert played.endurance[0] == 12 - 3 * (moment == when)


def test_a_hidden_attacks_own_parts_wait_until_it_is_turned_over():
    played = trick({"do": "hide"}, {"do": "damage", "amount": 4}, kind="special-attack")
    assert played.play("trick hidden").endurance == (12, 12)
    assert played.play("pass").endurance == (12, 12 - 1 - 4)
