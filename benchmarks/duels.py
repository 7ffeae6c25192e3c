"""The duel engine's speed, beside OpenSpiel's (the `bench` extra).

OpenSpiel plays other games, so the ratios are yardsticks and no more. Each figure is the median
of five rounds, in which ours and theirs take turns. `--release PYTHON` names an interpreter that
has an earlier release installed, and measures the released rules beside it instead.
"""

import argparse
import random
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import pyspiel
from measuring import ANSELM, EXAMPLES, MARA, report

from swordmaster import build_deck, simulate, start_duel
from swordmaster.engine.duel.bots import BOTS
from swordmaster.engine.duel.game import bot_action

A, B = build_deck(MARA), build_deck(ANSELM)


def our_decisions():
    played = simulate(A, B, 400_000, seed=1, jobs=1, bot_a="random", bot_b="random")
    return played.decisions / played.seconds


def peer_decisions(games=10_000):
    game = pyspiel.load_game("crazy_eights")
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
    seconds = decisions = 0
    for seed in range(games):
        state = game.new_initial_state()
        started = time.perf_counter()
        pyspiel.evaluate_bots(state, bots, seed)
        seconds += time.perf_counter() - started
        decisions += sum(move.player >= 0 for move in state.full_history())
    return decisions / seconds


def thinking_times(bot, duels, rules="storyteller", a=A, b=B):
    """The seconds that `bot` takes over each real choice in some duels between steady bots."""
    times = []
    for index in range(duels):
        duel = start_duel(a, b, seed=1, index=index, rules=rules)
        while not duel.over:
            if len(duel.legal_actions()) > 1:
                started = time.perf_counter()
                bot_action(duel, bot)
                times.append(time.perf_counter() - started)
            duel.apply(bot_action(duel, BOTS["steady"]))
    return times


def our_playouts():
    """Random ones, to the end of the duel."""
    bot = replace(BOTS["random"], playouts=2000)
    times = thinking_times(bot, duels=3)
    return bot.playouts * len(times) / sum(times)


def peer_playouts(playouts=2000):
    """Over the choices of one whole game, as ours is. With passing on, its sampler crashes."""
    game, chance = pyspiel.load_game("hearts(pass_cards=False)"), random.Random(1)
    evaluator = pyspiel.RandomRolloutEvaluator(1, 1)
    policy = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    bot = pyspiel.ISMCTSBot(1, evaluator, 2.0, playouts, -1, policy, False, False)
    state, times = game.new_initial_state(), []
    while not state.is_terminal():
        if not state.is_chance_node() and len(state.legal_actions()) > 1:
            started = time.perf_counter()
            bot.step(state)
            times.append(time.perf_counter() - started)
        state.apply_action(chance.choice(state.legal_actions()))
    return playouts * len(times) / sum(times)


def duels(jobs, bot="steady", rules="storyteller", n=80_000):
    played = simulate(A, B, n * jobs, seed=1, jobs=jobs, bot_a=bot, bot_b=bot, rules=rules)
    return played.matches / played.seconds


MEASURES = {
    "ours": our_decisions,
    "peer": peer_decisions,
    "our play-outs": our_playouts,
    "peer play-outs": peer_playouts,
    "steady": lambda: duels(1),
    "classic": lambda: duels(1, rules="classic"),
}


# Only the public API, so that any release can run it. Both sides play the same saved decks.
ON_REQUEST = """
import sys
from swordmaster import simulate
for line in sys.stdin:
    bot, rules, n = line.split()
    run = simulate(*sys.argv[1:], int(n), seed=1, jobs=1, bot_a=bot, bot_b=bot, rules=rules)
    print(run.matches / run.seconds, flush=True)
"""


def beside_release(python, scratch):
    subprocess.run([python, "-m", "swordmaster", "build", MARA, ANSELM, "-o", "."], cwd=scratch)
    decks = sorted(Path(scratch).glob("*.toml"))
    piped = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "cwd": scratch}
    sides = [
        subprocess.Popen([each, "-c", ON_REQUEST, *decks], **piped)
        for each in (sys.executable, python)
    ]

    def rate(side, request):
        print(request, file=side.stdin, flush=True)
        return float(side.stdout.readline())

    for request in (
        "random storyteller 60000",
        "steady storyteller 30000",
        "steady classic 12000",
        "search:300 storyteller 6",
    ):
        ratios = [rate(sides[0], request) / rate(sides[1], request) for _ in range(15)]
        report(f"{request} duels: beside the release", statistics.median(ratios), "x", at_least=0.9)
    for side in sides:
        side.communicate()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", metavar="PYTHON", type=Path)
    if release := parser.parse_args().release:
        with tempfile.TemporaryDirectory() as scratch:
            beside_release(release.absolute(), scratch)
    else:
        beside_peer()


def beside_peer():
    thinking_times(BOTS["search"], duels=1)  # compiles
    rounds = [{name: measure() for name, measure in MEASURES.items()} for _ in range(5)]
    rate = {name: statistics.median(each[name] for each in rounds) for name in MEASURES}
    report("random bots, one core: decisions", rate["ours"], "/s")
    report("OpenSpiel crazy_eights: decisions", rate["peer"], "/s")
    report("  ratio", rate["ours"] / rate["peer"], "x", at_least=9)
    report("search, random play-outs", rate["our play-outs"], "/s")
    report("OpenSpiel ISMCTS on hearts: play-outs", rate["peer play-outs"], "/s")
    report("  ratio", rate["our play-outs"] / rate["peer play-outs"], "x", at_least=5)
    report("steady bots, one core: duels", rate["steady"], "/s", at_least=100_000)
    report("  under classic rules", rate["classic"], "/s")
    for bot, n in (("random", 120_000), ("steady", 40_000)):
        # Short runs in pairs, since a shared machine's speed drifts from second to second.
        gains = [duels(2, bot, n=n) / duels(1, bot, n=n) for _ in range(11)]
        report(f"two threads over one, {bot}", statistics.median(gains), "x", at_least=1.7)
    strongest = build_deck(EXAMPLES / "ysolde-marchetti.toml")
    for rules in ("storyteller", "classic"):
        times = thinking_times(BOTS["search"], 2, rules)
        times += thinking_times(BOTS["search"], 1, rules, strongest, strongest)
        report(f"search, {rules}: mean time a move", 1000 * statistics.mean(times), "ms")
        report("  longest", 1000 * max(times), "ms", under=100)


if __name__ == "__main__":
    main()
