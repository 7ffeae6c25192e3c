import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from shell import typed

from swordmaster import terminal


def answer(run, line):
    return json.loads(run("fencing", *shlex.split(line), "--json").stdout)


@pytest.mark.parametrize(
    ("flags", "chance"),
    [
        ("--style attack", 0.599057),
        ("--style quick", 0.627472),
        ("", 0.563736),
        ("--riposte", 0.561628),
        # The optional moves matter only at odds like these. By a value iteration written apart.
        ("--riposte --reverse 0.7", 0.535427),
        ("--corps --hold 0.9 --escape 0.1 --reverse 0.1", 0.543101),
    ],
)
def test_independent_values(run, flags, chance):
    assert answer(run, f"solve {flags}")["first_mover_wins"] == pytest.approx(chance, abs=1e-6)


def test_a_duel_small_enough_to_work_out(run):
    # The first hit kills, and a turn of two quick attacks misses one time in 16.
    solved = answer(run, "solve --hitpoints 1 --guard 0 --max-guard 0")
    assert solved["best"] == "quick"
    assert solved["first_mover_wins"] == pytest.approx((15 / 16) / (1 - 1 / 16**2))


@pytest.mark.parametrize(
    ("bot", "flags"),
    [
        ("attack", ""),
        ("quick", ""),
        ("optimal", ""),
        ("optimal", "--hitpoints 3 --riposte --reverse 0.7"),
        ("optimal", "--hitpoints 3 --corps --hold 0.9 --escape 0.1 --reverse 0.1"),
    ],
)
def test_simulation_agrees_with_the_solver(run, bot, flags):
    from swordmaster.engine.summary import wilson

    exact = answer(run, f"solve --style {bot} {flags}")["first_mover_wins"]
    played = answer(run, f"simulate --bot-a {bot} --bot-b {bot} -n 200000 --seed 1 {flags}")
    low, high = wilson(played["first_mover_wins"], played["matches"])
    assert low < exact < high


@pytest.mark.parametrize("bot", ["attack", "quick", "cautious", "random"])
def test_optimal_beats_every_other_bot(run, bot):
    assert answer(run, f"simulate --bot-b {bot} --seed 1")["interval"][0] > 0.5


def test_the_turn_limit_makes_draws(run):
    # One turn cannot get past a guard of 30.
    assert answer(run, "simulate -n 50 --guard 30 --turn-limit 1")["draws"] == 50


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("--hitpoints 500", "limit is 5,000,000"),
        ("--attack 0 --quick 0", "no duel can end"),
        ("--recovery 10d2 --attack-damage 1d6", "never be wounded"),
        ("--hold nan", "not a chance"),
        ("--guard 40", "max_guard"),
        ("--position '9/20 9/20 trapped'", "cannot arise"),
        ("--position '10/20 9/20'", "from 1 to 9"),
    ],
)
def test_refusals(run, line, reason):
    assert reason in run("fencing", "solve", *shlex.split(line), status=2).stderr


def test_house_rules_lie_under_the_flags(run):
    Path("house.toml").write_text('format = 1\nhitpoints = 12\nguard = 5\nrecovery = "1d6"')
    text = run("fencing", "rules", "--rules", "house.toml", "--guard", 7).stdout
    assert "!set Hitpoints 12 and !set Guard 7/30" in text
    assert "!recover guard 1d6" in text


def test_a_duel_that_is_left_can_be_carried_on(run):
    line = ["fencing", "play", "--two-players", "--first", "b", "--riposte", "--name-b", "B&B's"]
    left = run(*line, input="I lunge.\n!attack 2\n\nundo\n!attack 12\n").stdout
    again = typed(left.splitlines()[-1])
    assert "9/20 9/8 left=1 opening" in again
    assert "A falls. B&B's wins." in run(*again, input="!attack 9\n").stdout


def test_a_command_to_type_survives_this_systems_shell():
    words = ["9/20 7/5", "a&b", "^(x)|y", "O'Neil", 'the "Fox" & co', "my decks\\", 'a\\"b', ""]
    assert typed(terminal.command_line(["swordmaster", *words])) == words


def test_windows_gets_double_quotes(monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(sys, "platform", "win32")
        line = terminal.command_line(["--position", "9/20 7/5", "a&b", r"C:\decks\a.toml"])
    assert line == r'--position "9/20 7/5" "a&b" C:\decks\a.toml'


def test_help_loads_no_compiler():
    line = [sys.executable, "-X", "importtime", "-m", "swordmaster", "fencing", "--help"]
    done = subprocess.run(line, capture_output=True, text=True, check=True)
    assert "solve" in done.stdout
    assert "numba" not in done.stderr


def test_house_rules_of_format_1_open(run):
    told = run(
        "fencing", "rules", "--rules", Path(__file__).parents[1] / "frozen/fencing-rules-1.toml"
    )
    assert "!set Hitpoints 5" in told.stdout and "3d4" in told.stdout
