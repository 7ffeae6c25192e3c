import json
import signal
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
import pytest
from fighters import ANSELM, EXAMPLES, MARA

from swordmaster import InputError, simulate, start_duel, terminal
from swordmaster.engine.batches import play_duels, read_error
from swordmaster.engine.duel.bots import BOTS
from swordmaster.engine.duel.game import matchup_of
from swordmaster.engine.duel.simulation import simulate_matchup

DUELISTS = [EXAMPLES / "dirllar" / name for name in ("captain-dravik.toml", "ilsabet-corvane.toml")]
GAMES = [["simulate", MARA, ANSELM], ["fencing", "simulate"], ["dirllar", "simulate", *DUELISTS]]
STEADY = (BOTS["steady"], BOTS["steady"])


def half_width(interval):
    return (interval[1] - interval[0]) / 2


def coverage(summaries, rate):
    return np.mean([each.interval[0] <= rate <= each.interval[1] for each in summaries])


@pytest.mark.parametrize(("n", "error"), [(200, None), (None, 0.015)])
def test_intervals_cover_the_long_run_rate_95_times_in_100(n, error):
    matchup = matchup_of(start_duel(MARA, ANSELM, endurance_a=8, endurance_b=8))
    rate = simulate_matchup(matchup, STEADY, 400_000, seed=10**6).win_rate
    runs = [
        simulate_matchup(matchup, STEADY, n, seed, jobs=1, error=error and f"{error:%}")
        for seed in range(200)
    ]
    assert 0.905 <= coverage(runs, rate) <= 0.99  # 200 runs: a standard error of 1.5 points


@pytest.mark.parametrize("rate", [0.5, 0.8, 0.95])
def test_looking_after_every_few_duels_keeps_the_coverage(rate):
    dice = np.random.default_rng(1)

    def toss(seed, first, count, tally):
        won = dice.binomial(count, rate)
        tally.matches, tally.wins = count, (won, count - won)

    runs = [
        play_duels(toss, (), None, 0, usual=1, chunk=20, error="4%", threaded=False)
        for _ in range(600)
    ]
    assert 0.915 <= coverage(runs, rate) <= 0.99  # short runs near 100% err on the safe side


def test_a_run_stops_at_the_same_duel_on_any_number_of_threads():
    one, five = (simulate(MARA, ANSELM, error="0.5%", seed=3, jobs=jobs) for jobs in (1, 5))
    assert replace(one, seconds=0) == replace(five, seconds=0)
    assert 0.0045 < half_width(one.interval) <= 0.005


def test_progress_runs_towards_the_estimated_total():
    matchup, told = matchup_of(start_duel(MARA, ANSELM)), []
    summary = simulate_matchup(
        matchup, STEADY, None, 1, progress=lambda *at: told.append(at), error=0.003
    )
    assert told[0][1] == pytest.approx(summary.matches, rel=0.1)
    assert told[-1] == (summary.matches, summary.matches)


@pytest.mark.parametrize("game", GAMES)
def test_every_game_runs_to_an_error_and_n_caps_it(run, game):
    words = [*game, "--error", "0.25%", "--seed", 1, "--json"]
    assert half_width(json.loads(run(*words).stdout)["interval"]) <= 0.0025
    capped = run(*words, "-n", 50)
    assert json.loads(capped.stdout)["matches"] == 50 and "-n stopped" in capped.stderr


@pytest.mark.parametrize("game", [*GAMES, [*GAMES[0], "--bot-a", "search:20"]])
def test_ctrl_c_gives_the_result_so_far(run, monkeypatch, game):
    def press_ctrl_c(done, total):
        signal.default_int_handler(signal.SIGINT, None)

    @contextmanager
    def impatient(label):
        yield press_ctrl_c

    with monkeypatch.context() as patched:
        patched.setattr(terminal, "progress_bar", impatient)
        cut = json.loads(run(*game, "-n", 10**9, "--seed", 1, "--json", status=130).stdout)
    whole = json.loads(run(*game, "-n", cut["matches"], "--seed", 1, "--json").stdout)
    assert cut | {"seconds": 0} == whole | {"seconds": 0}


@pytest.mark.parametrize("given", ["0.2%", " 0.2 %", "0.002", 0.002])
def test_an_error_is_a_percentage_or_plainly_a_share(given):
    assert read_error(given) == pytest.approx(0.002)


@pytest.mark.parametrize("given", ["0.2", 0.2, "2", "0%", "-1%", "nan", "inf", "60%", "", "tiny"])
def test_other_errors_are_refused(given):
    with pytest.raises(InputError, match="%"):
        read_error(given)
