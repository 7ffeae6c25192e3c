"""`steady` plays like a sensible person, and is as strong as promised."""

from dataclasses import replace

import pytest
from fighters import fighter
from scene import FILLER, Scene

from swordmaster import simulate
from swordmaster.cards.catalog import load_rules
from swordmaster.engine.duel.bots import BOTS
from swordmaster.engine.duel.game import bot_action
from swordmaster.engine.duel.matchup import Matchup
from swordmaster.engine.duel.simulation import simulate_matchup

STEADY = BOTS["steady"]
BOTH_RULE_SETS = pytest.mark.parametrize("rules", ["storyteller", "classic"])


def choice(scene):
    return str(bot_action(scene.duel, STEADY))


@BOTH_RULE_SETS
def test_it_beats_random(rules):
    summary = simulate(fighter(), fighter(), 20_000, seed=1, bot_b="random", rules=rules)
    assert summary.interval[0] >= 0.95


@BOTH_RULE_SETS
def test_it_does_no_worse_than_always_declaring_a_power_attack(rules):
    matchup = Matchup.of(fighter(), fighter(), load_rules(rules))
    bots = STEADY, replace(STEADY, habit="always-power")
    # Under storyteller, declining is so seldom right that the two are level: allow for chance.
    assert simulate_matchup(matchup, bots, 100_000, seed=2).interval[1] >= 0.5


@BOTH_RULE_SETS
def test_melee_helps(rules):
    assert simulate(fighter(melee=4), fighter(melee=0), 20_000, seed=3, rules=rules).win_rate >= 0.6


def test_it_picks_the_block_that_leaves_it_an_attack():
    for attack, block in [("middle-left", "upper-right"), ("middle-right", "upper-left")]:
        hand = f"upper-left-block upper-right-block {attack}-attack" + " feint" * 9
        assert choice(Scene("thrust", hand).play("thrust power")) == f"play {block}-block"


def test_it_keeps_its_only_cover_for_the_head():
    hand = "upper-center-block lower-center-block lower-center-block lower-center-block thrust"
    scene = Scene("thrust head-shot head-shot", hand, endurance=(12, 5)).play(
        "thrust", "pass", "thrust"
    )
    assert choice(scene) == "discard lower-center-block"


def test_it_saves_head_shot_for_a_likely_hit():
    hand = "head-shot upper-left-attack"
    assert choice(Scene(hand, "upper-center-block " * 6, piles=(None, ""))) != "play head-shot"
    assert choice(Scene(hand, "lower-center-block " * 6, piles=(None, ""))) == "play head-shot"


def test_it_guards_the_whole_upper_row_against_a_hidden_head_shot():
    scene = Scene(
        "upper-left-block upper-center-block jump", "head-shot upper-right-attack upper-left-attack"
    )
    scene.play(f"{FILLER} power", "pass", "head-shot", "upper-right-attack hidden").tidy()
    assert choice(scene) == "play upper-center-block"


def test_it_gives_nothing_away_when_a_plain_attack_will_do():
    assert choice(Scene(endurance=(12, 2))) == f"play {FILLER}"
    assert choice(Scene(endurance=(12, 4))) == f"play {FILLER} power"
