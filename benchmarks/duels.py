"""The duel engine's speed, beside OpenSpiel's (the `bench` extra).

OpenSpiel plays other games, so the ratios are yardsticks and no more. Each figure is the median
of five rounds, in which ours and theirs take turns.
"""

import statistics
import time

import pyspiel
from measuring import ANSELM, MARA, report

from swordmaster import build_deck, simulate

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


def duels(jobs, bot="steady", rules="storyteller"):
    played = simulate(A, B, 150_000 * jobs, seed=1, jobs=jobs, bot_a=bot, bot_b=bot, rules=rules)
    return played.matches / played.seconds


MEASURES = {
    "ours": our_decisions,
    "peer": peer_decisions,
    "random": lambda: duels(1, "random"),
    "random, two": lambda: duels(2, "random"),
    "steady": lambda: duels(1),
    "steady, two": lambda: duels(2),
    "classic": lambda: duels(1, rules="classic"),
}


def main():
    rounds = [{name: measure() for name, measure in MEASURES.items()} for _ in range(5)]
    rate = {name: statistics.median(each[name] for each in rounds) for name in MEASURES}
    report("random bots, one core: decisions", rate["ours"], "/s")
    report("OpenSpiel crazy_eights: decisions", rate["peer"], "/s")
    report("  ratio", rate["ours"] / rate["peer"], "x", at_least=5)
    report("steady bots, one core: duels", rate["steady"], "/s")
    report("  under classic rules", rate["classic"], "/s")
    for bot in ("random", "steady"):
        report(f"two threads over one, {bot}", rate[f"{bot}, two"] / rate[bot], "x", at_least=1.7)


if __name__ == "__main__":
    main()
