import json
import math
from importlib import resources
from pathlib import Path

import pytest

from swordmaster.deckbuilder.builder import BuildOptions, build
from swordmaster.deckbuilder.character import Character
from swordmaster.operations.studies.racing import Gain, Score, Trials
from swordmaster.operations.studies.tuning import Tuning
from swordmaster.operations.studies.variants import Variants

EXAMPLES = resources.files("swordmaster.data") / "examples"
MARA, ODA, GUARD = (EXAMPLES / f"{name}.toml" for name in ("mara-voss", "big-oda", "gate-guard"))
QUICK = ("-n", 10_000, "--seed", 1)


def fighter(rating=3, **skills):
    traits = dict.fromkeys(("strength", "agility", "stamina"), rating)
    return Character(name="Tam", **traits, skills=skills)


def test_a_tuned_deck_is_legal_and_its_gain_holds_on_new_seeds(run):
    poor = json.loads(run("build", MARA, "--json").stdout)["decks"][0]
    core = list(poor["cards"].items())[:16]
    poor["cards"] = dict(core) | {"jump": 4, "feint": 6}  # no dodge for the head
    Path("poor.json").write_text(json.dumps(poor))
    words = ("tune", "poor.json", "--against", "poor.json", "-n", 100_000, "--seed", 1)
    tuned = json.loads(run(*words, "-o", "t.toml", "--json").stdout)
    run("check", "t.toml", "--for", MARA)
    words = ("simulate", "t.toml", "poor.json", "-n", 20_000, "--seed", 2, "--json")
    again = json.loads(run(*words).stdout)
    assert not tuned["tie"]
    assert again["interval"][0] > 0.5  # the starting deck is its foe's twin
    assert again["win_rate"] - 0.5 == pytest.approx(tuned["gain"], abs=0.035)
    assert 2 <= tuned["deck"]["sets"] <= 4
    assert tuned["matches"] <= 100_000
    assert [dot["trait"] for dot in tuned["dots"]] == [
        *("strength", "agility", "stamina", "dodge", "melee")
    ]


def test_a_field_follows_one_flag_and_threads_change_nothing(run):
    fixed = (*QUICK, "--json", "--sets", 3, "--melee", 0)
    one = run("tune", GUARD, "--against", ODA, MARA, *fixed, "--jobs", 1).stdout
    assert one == run("tune", GUARD, f"--against={ODA}", "--against", MARA, *fixed).stdout
    assert len(json.loads(one)["against"]) == 2
    assert json.loads(one)["deck"]["sets"] == 3


def test_with_nothing_to_choose_it_is_a_tie(run):
    traits = ("--name", "Ox", "--strength", 10, "--agility", 1, "--stamina", 1)
    unskilled = ("--dodge", 0, "--melee", 0, "--sets", 4)
    said = run("tune", *traits, *unskilled, "--against", MARA, *QUICK).stdout
    assert "the starting deck stays" in said
    assert "Strength 10  can go no higher" in said


@pytest.mark.parametrize(("wins", "tie"), [(5050, True), (4000, True), (5300, False)])
def test_only_a_proven_gain_replaces_the_starting_deck(wins, tie):
    start, rival = (build(fighter(melee=3), BuildOptions(sets=sets)) for sets in (3, 4))
    tuning = Tuning(start, rival, Score(5000, 10_000), Score(wins, 10_000), (), (), 0, 0)
    assert tuning.deck is (start if tie else rival)


def test_the_interval_is_that_of_a_difference():
    gain = Gain.between(Score(5000, 10_000), Score(6000, 10_000))
    spread = 1.96 * math.sqrt((0.25 + 0.24) / 10_000)
    assert gain == pytest.approx((0.1, 0.1 - spread, 0.1 + spread), abs=1e-4)


def test_a_race_finds_the_far_tougher_fighter_and_heats_share_their_seeds():
    decks = [build(fighter(rating, melee=2)) for rating in (1, 2, 6, 3, 2)]
    trials, runners = Trials(BuildOptions().rules, seed=1), [[(deck, decks[3])] for deck in decks]
    assert trials.race(runners, 6000) == 2
    first, twin = trials.heat([runners[3]] * 2, 2000)
    assert first == twin != trials.heat([runners[3]], 2000)[0]


def test_steps_reach_every_approved_card_and_empty_room():
    character = fighter(dodge=2, melee=3, brawl=5)
    deck = build(character, BuildOptions(sets=4))
    variants = Variants(deck, BuildOptions(allow=("brawl",)))
    for allowance in variants.allowances(character):
        steps = list(variants.steps(deck, allowance, 0.5))
        assert all(map(variants.is_legal, steps))
        assert {card.id for card in allowance.cards} <= {key for s in steps for key in s.cards}
    dodges = variants.allowances(character)[0]
    assert min(step.size for step in variants.steps(deck, dodges, 0.5)) == deck.size - 4


def test_no_ones_work_is_written_over(run):
    Path("mine.toml").write_text("# notes")
    assert "--force" in run("tune", MARA, "--against", ODA, "-o", "mine.toml", status=2).stderr
    Path("foe.toml").write_text(ODA.read_text())
    said = run("tune", MARA, "--against", "foe.toml", "-o", "foe.toml", "--force", status=2)
    assert "one of the inputs" in said.stderr


def test_a_missing_foe_stops_the_search(run):
    assert "nobody.toml" in run("tune", MARA, "--against", ODA, "nobody.toml", status=2).stderr
