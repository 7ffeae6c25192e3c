import json
import re
import shlex
import shutil
import sys
import threading
from dataclasses import replace
from pathlib import Path

import pytest
from fighters import ANSELM, EXAMPLES, MARA

from swordmaster import InputError, View, build_deck, simulate, start_duel
from swordmaster.engine.duel.bots import BOTS
from swordmaster.engine.duel.game import bot_moves

MANUAL = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def own_import_path(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))


def test_the_manuals_bot_beats_random(run):
    code, line = re.findall(r"```\w+\n(.*?)```", MANUAL.split("## Writing a bot")[1], re.S)[:2]
    Path("brute.py").write_text(code)
    for sheet in (MARA, ANSELM):
        shutil.copy(sheet, ".")
    summary = json.loads(run(*shlex.split(line)[1:], "--seed", 1, "--json").stdout)
    assert summary["interval"][0] > 0.5


def test_a_bot_gets_a_view_with_a_choice_on_the_calling_thread():
    asked = []

    def bot(*given):
        asked.append((given, threading.current_thread()))
        return str(given[0].legal_actions[0])

    summary = simulate(MARA, ANSELM, 5, seed=1, jobs=4, bot_a=bot, bot_b=bot)
    assert summary.decisions == len(asked) > 0
    for (view,), thread in asked:
        assert type(view) is View and len(view.legal_actions) > 1
        assert thread is threading.current_thread()


def test_a_class_is_made_once_for_each_seat():
    seats = {}

    class Bot:
        def choose(self, view):
            seats.setdefault(self, set()).add(view.seat)
            return view.legal_actions[0]

    simulate(MARA, ANSELM, 3, seed=1, bot_a=Bot, bot_b=Bot)
    assert sorted(map(sorted, seats.values())) == [[0], [1]]


@pytest.mark.parametrize("rules", ["storyteller", "classic"])
def test_move_by_move_counts_decisions_as_the_compiled_loop_does(rules):
    decks = [build_deck(sheet, rules=rules) for sheet in (MARA, ANSELM)]
    duels = [start_duel(*decks, seed=4, index=index, rules=rules) for index in range(30)]
    decisions = sum(sum(bot_moves(duel, (BOTS["steady"], BOTS["random"]))) for duel in duels)
    assert decisions == simulate(*decks, 30, seed=4, bot_b="random", rules=rules).decisions


def test_search_gives_one_result_on_any_number_of_threads():
    one, three = (simulate(MARA, ANSELM, 12, seed=2, jobs=j, bot_a="search:30") for j in (1, 3))
    assert replace(one, seconds=0) == replace(three, seconds=0)


def test_search_plays_200_duels_by_default():
    assert simulate(MARA, ANSELM, seed=1, bot_b="search:1").matches == 200


@pytest.mark.parametrize("bot", ["search:30", "bots/code.py:first"])
def test_duel_tells_the_duels_that_simulate_counts_for_these_bots_too(run, bot):
    Path("bots").mkdir()
    Path("bots/code.py").write_text("def first(v):\n print('hm')\n return v.legal_actions[0]")
    words = [MARA, ANSELM, "-n", 8, "--seed", 3, "--bot-a", bot, "--json"]
    summary, told = json.loads(run("simulate", *words).stdout), run("duel", *words).stdout
    duels = [json.loads(line) for line in told.splitlines()]
    assert summary["wins"] == [sum(duel["winner"] == seat for duel in duels) for seat in (0, 1)]
    assert summary["mean_turns"] == sum(len(duel["turns"]) for duel in duels) / 8
    assert duels[0]["bots"][0] == bot.replace("bots/code.py", "code")
    Path("told.jsonl").write_text(told)
    run("replay", "told.jsonl", "-q")


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("\ndef Bot(:", "line 2) cannot be loaded: SyntaxError"),
        ("\nimport no_such_thing", "line 2) cannot be loaded: ModuleNotFoundError"),
        ("class Bott: ...", 'did you mean "Bott"?'),
        ("class Bot: ...", "has no choose(view)"),
        ("class Bot:\n def __init__(self):\n  1 / 0", "line 3) cannot be made: ZeroDivisionError"),
        ("import json\ndef Bot(view):\n json.loads('')", "(mine.py, line 3) failed on turn"),
        ("def Bot(view):\n raise SystemExit", "line 2) failed on turn"),
        ("def Bot(view):\n pass", "line 1) answered None"),
        ("def Bot(view):\n return 'flee'", "is not an action"),
        ("def Bot(view):\n return 'play dukc'", 'answered "play dukc"'),
        ("def Bot(view):\n return 'power-block'", 'line 1) answered "power-block"'),
    ],
)
def test_a_faulty_bot_is_named_with_its_line(run, code, told):
    Path("mine.py").write_text(code)
    error = run("simulate", MARA, ANSELM, "--seed", 1, "--bot-b", "mine:Bot", status=2).stderr
    assert "bot mine:Bot" in error and told in error


@pytest.mark.parametrize(
    ("bot", "told"),
    [("gone:Bot", "no file or module"), ("gone.py", "path.py:MyBot"), ("search:x", "play-outs")],
)
def test_a_bot_that_is_not_there(run, bot, told):
    assert told in run("duel", MARA, ANSELM, "--bot-a", bot, status=2).stderr


def test_what_a_bot_raised_is_the_cause():
    with pytest.raises(InputError) as caught:
        simulate(MARA, ANSELM, 1, bot_a=lambda view: view.hand["nothing"])
    assert isinstance(caught.value.__cause__, KeyError)


def test_a_transcript_leaves_out_a_pictures_path():
    deck = build_deck(MARA, cards=str(EXAMPLES / "house" / "cards.toml"))
    pictured = [card.model_copy(update={"picture": "/art/a.png"}) for card in deck.homebrew]
    record = start_duel(replace(deck, homebrew=tuple(pictured)), ANSELM, seed=1).transcript()
    assert record["decks"][0]["homebrew"] and "a.png" not in json.dumps(record)
