import csv
import json
import re
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from fighters import ANSELM, EXAMPLES, MARA, fighter, well_stocked

from swordmaster import build_deck, check_deck, simulate
from swordmaster.cards.catalog import catalog, load_rules
from swordmaster.engine.batches import duels_for
from swordmaster.engine.duel.bots import BOTS
from swordmaster.engine.duel.game import bot_duel, log_of
from swordmaster.engine.duel.matchup import Matchup
from swordmaster.engine.duel.simulation import simulate_matchup
from swordmaster.engine.summary import wilson
from swordmaster.operations.studies.tournament import hold_tournament
from swordmaster.operations.studies.tournament_stats import stats_of_pairs, swap_cost, swapped

RULES = load_rules(None)


@pytest.fixture
def few_trials(monkeypatch):
    monkeypatch.setattr("swordmaster.operations.studies.tournament_stats.TRIALS", 2)


def sheet(name, file):
    ratings = "strength = 3\nagility = 3\nstamina = 3\ndodge = 1\nmelee = 1\n"
    Path(file).write_text(f"name = {json.dumps(name)}\n{ratings}")
    return file


@pytest.mark.parametrize("rules", ["storyteller", "classic"])
def test_counts_match_the_transcripts_of_the_same_duels(rules):
    decks, rules, n = [well_stocked(rules=rules), fighter(rules=rules)], load_rules(rules), 25
    stats = stats_of_pairs(decks, [(0, 1)], rules, n, 5, 1, lambda *_: None)
    matchup = Matchup.of(*decks, rules)
    played, results, lengths = Counter(), Counter(), Counter()
    endurance = [[0] * 256, [0] * 256]
    for index in range(n):
        duel = bot_duel(matchup, (BOTS["steady"],) * 2, 5, index)
        turns = duel.transcript()["turns"]
        lengths[len(turns)] += 1
        for turn in turns:
            attacks = [attack["card"] for attack in turn["attacks"]]
            played.update([*turn["defenses"], *attacks])
            played.update({turn["special"]} - {None, *attacks})
        results.update((each.card, each.what) for each in log_of(duel))
        figures = [matchup.start, *(turn["endurance"] for turn in turns)]
        for seat in (0, 1):
            for turn in range(256):
                endurance[seat][turn] += figures[min(turn, len(turns))][seat]
    assert {card.id: count for card, count in stats.played.items() if count} == played
    assert {turn: count for turn, count in enumerate(stats.lengths) if count} == lengths
    assert stats.endurance.tolist() == endurance
    for square, counts in stats.grid().items():
        there = [card.id for card in matchup.cards if square in card.squares]
        assert counts == {
            how: sum(results[card, how] for card in there) for how in ("hit", "blocked", "dodged")
        }


def test_a_swap_keeps_the_size_and_is_legal_unless_the_card_is_core():
    deck = well_stocked()
    for card, _ in deck.contents(RULES):
        other = swapped(deck, card, RULES, Random(1))
        assert card.id not in other.cards
        assert bool(check_deck(other)) == card.core
        assert other.size == deck.size or card.needs


def test_a_swap_costs_what_simulating_it_shows():
    deck, card = fighter(), catalog(RULES)["head-shot"]
    cost = swap_cost(card, [deck, deck], RULES, 200, 1)
    others = [swapped(deck, card, RULES, Random(seed)) for seed in range(20)]
    bots = (BOTS["steady"],) * 2
    wins = sum(
        simulate_matchup(Matchup.of(other, deck, RULES), bots, 1000, seed).wins[0]
        for seed, other in enumerate(others)
    )
    assert cost.mean == pytest.approx(0.5 - wins / 20_000, abs=0.025)


def test_an_even_fight_reaches_the_error():
    low, high = wilson(duels_for(0.01) // 2, duels_for(0.01))
    assert 0.0099 < (high - low) / 2 <= 0.01


def test_the_odds_are_simulates_and_threads_change_nothing(run, few_trials):
    words = ("tournament", MARA, ANSELM, "-n", 60, "--seed", 3, "--json", "--jobs")
    one, two = (json.loads(run(*words, jobs).stdout) for jobs in (1, 2))
    assert one["pairs"][0]["wins"] == list(simulate(MARA, ANSELM, 60, seed=3).wins)
    assert (one["cards"], one["watched"]) == (two["cards"], two["watched"])
    frozen = json.loads((Path(__file__).parents[1] / "frozen/tournament-1.json").read_text())
    assert frozen.keys() <= one.keys()
    assert frozen["cards"][0].keys() <= one["cards"][0].keys()


def test_names_stay_text(run, few_trials):
    names = ["<img onerror=x>", "=1+1", "Zoë;@x"]
    sheets = [sheet(name, f"{at}.toml") for at, name in enumerate(names)]
    shown = run("tournament", *sheets, "-n", 20, "-o", "r.html", "--csv", "r.csv").stdout
    assert all(name in shown for name in names)
    page = Path("r.html").read_text("utf-8")
    assert "&lt;img onerror=x&gt;" in page
    assert not re.search(r"<img|<script|<link|url\(|https?:", page)
    assert Path("r.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(Path("r.csv").read_text("utf-8-sig").splitlines()))
    assert {row["fighter"] for row in rows} == {"'<img onerror=x>", "'=1+1", "Zoë;'@x"}
    assert (rows[0]["wins"], rows[0]["losses"]) == (rows[2]["losses"], rows[2]["wins"])


def test_refusals(run):
    assert "2 to 50 fighters, not 1" in run("tournament", MARA, status=2).stderr
    crowd = [sheet(f"Guard {at}", f"{at}.toml") for at in range(51)]
    assert "not 51" in run("tournament", *crowd, status=2).stderr
    assert ".html or .csv" in run("tournament", MARA, ANSELM, "-o", "r.pdf", status=2).stderr
    assert "inputs" in run("tournament", MARA, "0.toml", "--csv", "0.toml", status=2).stderr


def test_a_lopsided_pair_stops_early_and_still_reaches_the_error(run):
    sheets = [EXAMPLES / name for name in ("gate-guard.toml", "ysolde-marchetti.toml")]
    decks, rules = [build_deck(sheet) for sheet in [*sheets, sheets[0]]], load_rules()
    odds = hold_tournament(decks, rules, 2401, 1, error=0.02, in_depth=False).odds
    assert odds[0, 1].matches < 1000 < odds[0, 2].matches
    assert all(high - low <= 0.04 for low, high in (each.interval for each in odds.values()))


def test_the_report_names_fair_pairings_and_its_figures_agree(run, few_trials):
    names = ("mara-voss.toml", "brother-anselm.txt", "gate-guard.toml", "ysolde-marchetti.toml")
    sheets = [*(EXAMPLES / name for name in names), sheet("Ada", "a.toml"), sheet("Bo", "b.toml")]
    told = json.loads(
        run("tournament", *sheets, "-n", 1500, "--seed", 1, "--json", "-o", "r.html").stdout
    )
    page = Path("r.html").read_text(encoding="utf-8")
    fair = [pair for pair in told["pairs"] if 0.4 <= pair["win_rate"] <= 0.6]
    assert fair and page.count('class="fair"') == 2 * len(fair) == 2 * page.count("<li>")
    assert sum(map(int, re.findall(r"<b>(\d+)%</b> of hits", page))) == 100
    certain = sum(pair["wins"].count(1500) for pair in told["pairs"])
    assert page.count(">100%<") == certain
    assert re.findall(r"([\d,]+) duels between", page) == ["22,500"]
