import json
from importlib import resources
from pathlib import Path

import pytest

from swordmaster.operations.studies import villains

MARA = resources.files("swordmaster.data") / "examples" / "mara-voss.toml"


@pytest.fixture
def hasty(monkeypatch):
    """A rougher search. The confirmation, which makes the promise, is left alone."""
    monkeypatch.setattr(villains, "_PROBING_DUELS", 60)
    monkeypatch.setattr(villains, "_RACING_DUELS", 20_000)


def test_the_sheets_give_the_promised_odds_again(run, hasty):
    options = ("--style", "aggressive", "--json")
    made = run("villain", MARA, "--odds", "60%", "--seed", 1, "-o", "foes", *options)
    found = json.loads(made.stdout)["villains"]
    for villain in found:
        again = json.loads(run("simulate", MARA, villain["sheet"], "--seed", 2, *options).stdout)
        assert again["win_rate"] == pytest.approx(villain["win_rate"], abs=0.02)
        assert villain["win_rate"] == pytest.approx(0.6, abs=0.07)
        assert "format = 1\n" in Path(villain["sheet"]).read_text()
    brute, dancer, master = (villain["character"] for villain in found)
    assert brute["strength"] > max(brute["skills"].values())
    assert dancer["skills"]["dodge"] >= dancer["skills"]["melee"] + 2
    assert master["skills"]["melee"] >= master["skills"]["dodge"] + 2

    refused = run("villain", MARA, "--seed", 1, "-o", "foes", status=2)
    assert "--force" in refused.stderr


def test_odds_out_of_reach_are_owned_up_to(run, hasty, monkeypatch):
    monkeypatch.setattr(villains, "CONFIRMING_DUELS", 1000)
    monkeypatch.setattr(villains, "_RACING_DUELS", 1000)
    frailest = ("--name", "Wisp", "--strength", 1, "--agility", 1, "--stamina", 1)
    made = run("villain", *frailest, "--dodge", 0, "--melee", 0, "--odds", "99", "--seed", 1)
    assert made.stderr.count("the nearest that the trait range allows") == 3


@pytest.mark.parametrize("odds", ["0%", "100%", "1", "-5", "nan", "often", ""])
def test_odds_that_are_no_chance_are_refused(run, odds):
    assert "as in 60%" in run("villain", MARA, "--odds", odds, status=2).stderr
