"""Train `expert` by self-play, and write data/expert.npz. It needs the `train` extra.

It first copies steady for a short while, then improves by PPO with an entropy bonus. The critic,
which is thrown away afterwards, sees both hands. A seed gives the same weights on the same machine.
"""

import argparse
import random
import time
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np
import torch
from sparring import house_rules, random_matchup
from torch import nn

from swordmaster.cards.catalog import load_rules
from swordmaster.engine.duel.bots import BOTS
from swordmaster.engine.duel.expert.network import CARD, FIRST, MOVE, POSITION, SECOND, THIRD
from swordmaster.engine.duel.expert.practice import SECRETS, Notebook, practise
from swordmaster.engine.duel.expert.weights import WEIGHTS_FORMAT, load_layers
from swordmaster.engine.duel.moves import Moves
from swordmaster.engine.duel.simulation import simulate_matchup
from swordmaster.engine.duel.state import State
from swordmaster.engine.records import blank
from swordmaster.engine.summary import NOBODY

FILE = Path(__file__).parents[1] / "data" / "expert.npz"
ROUNDS = 4800
DECISIONS_A_ROUND, BATCH = 16_000, 1024
COPYING = 0.02  # of the rounds
AGAINST_STEADY = 0.45  # of the duels, which is under a third of the decisions
LEARNING_RATE, CLIP, TRACE = 8e-4, 0.2, 0.88
ENTROPY = (0.02, 0.004)  # at the start, and at the end
# Classic's duels are three times as long, so it needs fewer of them.
RULE_SETS = {"storyteller": 5, "swashbuckler": 3.5, "classic": 1.8}
# Twice as fast, where the processor has instructions for it
PRECISION = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
quickly = partial(torch.autocast, "cpu", enabled=PRECISION is torch.bfloat16)


class Policy(nn.Module):
    """The same network as engine/duel/expert/network.py."""

    def __init__(self):
        super().__init__()
        self.first, self.second = nn.Linear(POSITION, FIRST), nn.Linear(FIRST, SECOND)
        self.steering, self.winning = nn.Linear(SECOND, 2 * THIRD), nn.Linear(SECOND, 1)
        self.options = nn.Linear(CARD + MOVE, THIRD)

    def forward(self, positions, options, owners):
        """Each option's score, and each position's log-odds of a win."""
        summary = self.second(self.first(positions).relu_()).relu_()
        shift, gain = (part.index_select(0, owners) for part in self.steering(summary).chunk(2, 1))
        scores = (self.options(options).add_(shift).relu_() * gain).sum(1)
        return scores.float(), self.winning(summary)[:, 0].float()

    def layers(self):
        def rows(layer):
            return torch.cat([layer.weight.T, layer.bias[None]]).detach().numpy()

        named = {
            name: rows(getattr(self, name)) for name in ("first", "second", "steering", "winning")
        }
        return named | {"by_card": rows(self.options)[:CARD], "by_move": rows(self.options)[CARD:]}

    def load(self, layers):
        layers = {**layers, "options": np.concatenate([layers["by_card"], layers["by_move"]])}
        for name, layer in self.named_children():
            rows = torch.tensor(layers[name])
            layer.load_state_dict({"weight": rows[:-1].T, "bias": rows[-1]})


def critic():
    layers = nn.Linear(POSITION + SECRETS, 96), nn.ReLU(), nn.Linear(96, 48), nn.ReLU()
    return nn.Sequential(*layers, nn.Linear(48, 1), nn.Flatten(0))


class Gym:
    """Match-ups to practise on. No shipped weapon, armor, power or sample card is among them."""

    def __init__(self, chance, size, rival=None):
        self.chance, self.rival, self.matchups = chance, rival, []
        for name in chance.choices(list(RULE_SETS), list(RULE_SETS.values()), k=size):
            rules = house_rules(chance, name) if chance.random() < 0.12 else load_rules(name)
            mirror, invent = chance.random() < 0.3, chance.random() < 0.4
            self.matchups.append(random_matchup(chance, rules, mirror, invent))
        self.state, self.moves, self.book = blank(State), blank(Moves), blank(Notebook)
        self.states = {}
        self.state_of_foe = cache((rival or BOTS["steady"]).state_for)

    def play(self, layers, decisions, copying):
        book = self.book
        book.decision_count = book.option_count = 0
        while book.decision_count < decisions:
            matchup = self.chance.choice(self.matchups)
            if matchup not in self.states:
                self.states[matchup] = replace(BOTS["expert"], layers=layers).state_for(matchup)
            learner = other = self.states[matchup]
            load_layers(learner, layers)
            spars = self.rival or (not copying and self.chance.random() < AGAINST_STEADY)
            if copying or spars:
                other = self.state_of_foe(matchup)
            plan = self.chance.randrange(2) if spars else NOBODY, int(copying)
            seed, first = self.chance.getrandbits(60), book.decision_count
            practise(matchup.setup, self.state, self.moves, learner, other, plan, seed, 4, book)
            book.decisions["seen"][first : book.decision_count, -1] = bool(spars)  # for the critic
        return book.decisions[: book.decision_count], book.options["features"][: book.option_count]


def returns_of(decisions, values):
    """TD(λ) returns, each for the fighter who decided."""
    signs = 1.0 - 2 * decisions["seat"]
    seat_zero, results = (values * signs).tolist(), decisions["result"].tolist()
    returns, ahead = [], 0.0
    for value, result in zip(reversed(seat_zero), reversed(results), strict=True):
        ahead = ahead if np.isnan(result) else result
        returns.append(ahead)
        ahead = TRACE * ahead + (1 - TRACE) * value
    return np.array(returns[::-1]) * signs


def log_chances(scores, owners, size):
    """A softmax within each decision's options."""
    top = torch.zeros(size).scatter_reduce(0, owners, scores.detach(), "amax", include_self=False)
    scores = scores - top[owners]
    return scores - torch.zeros(size).index_add(0, owners, scores.exp()).log()[owners]


def learn(policy, judge, optimizer, decisions, options, entropy, copying, dice):
    def column(name, kind=torch.int64):
        return torch.from_numpy(np.ascontiguousarray(decisions[name])).to(kind)

    seen, options = column("seen", torch.float32), torch.from_numpy(options)
    seen, options = seen.to(PRECISION), options.to(PRECISION)
    with torch.no_grad(), quickly():
        values = judge(seen).float().tanh()
    returns = torch.from_numpy(returns_of(decisions, values.numpy())).float()
    advantages = (returns - values) / (returns - values).std()
    counts, firsts, before = (
        column("options"),
        column("first_option"),
        column("chance", torch.float32),
    )
    taken = column("taught" if copying else "taken")
    for batch in torch.randperm(len(seen), generator=dice).tensor_split(max(1, len(seen) // BATCH)):
        owners = torch.repeat_interleave(counts[batch])
        starts = counts[batch].cumsum(0) - counts[batch]
        rows = torch.arange(len(owners)) + (firsts[batch] - starts)[owners]
        positions, wins = seen.index_select(0, batch), (returns[batch] + 1) / 2
        with quickly():
            scores, odds = policy(positions[:, :POSITION], options.index_select(0, rows), owners)
            judged = judge(positions).float()
        logs = log_chances(scores, owners, len(batch))
        chosen = logs[starts + taken[batch]]
        ratio, advantage = chosen.exp() / before[batch], advantages[batch]
        gain = torch.minimum(ratio * advantage, ratio.clamp(1 - CLIP, 1 + CLIP) * advantage)
        loss = (
            entropy * (logs.exp() * logs).sum() / len(batch) - (chosen if copying else gain).mean()
        )
        loss += nn.functional.binary_cross_entropy_with_logits(odds, wins)
        loss += nn.functional.binary_cross_entropy_with_logits(2 * judged, wins)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()


def train(rounds, seed, rival=None, decisions=DECISIONS_A_ROUND, matchups=3000, report=None):
    """The trained layers. Given a `rival`'s, it starts from those, and learns to beat them."""
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    policy, judge, dice = Policy(), critic(), torch.Generator().manual_seed(seed)
    gym = Gym(random.Random(seed), matchups, rival and replace(BOTS["expert"], layers=rival))
    if rival:
        policy.load(rival)
    optimizer = torch.optim.Adam([*policy.parameters(), *judge.parameters()], fused=True)
    for done in range(rounds):
        share = done / rounds
        copying = not rival and share < max(COPYING, min(0.5, 30 / rounds))
        rate = LEARNING_RATE * min(1, 0.02 + 1.4 * (1 - share))
        optimizer.param_groups[0]["lr"] = 5 * rate if copying else rate / (3 if rival else 1)
        entropy = ENTROPY[0] + (ENTROPY[1] - ENTROPY[0]) * share
        played = gym.play(policy.layers(), decisions, copying)
        learn(policy, judge, optimizer, *played, entropy, copying, dice)
        if report and (done + 1) % max(1, rounds // 6) == 0:
            report(done + 1, policy.layers())
    return policy.layers()


def against_steady(layers, name, matchups=60, duels=30):
    chance, bots = random.Random(0), (replace(BOTS["expert"], layers=layers), BOTS["steady"])
    mirrors = (random_matchup(chance, load_rules(name), mirror=True) for _ in range(matchups))
    return np.mean(
        [simulate_matchup(m, bots, duels, n, jobs=1).win_rate for n, m in enumerate(mirrors)]
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--beat", type=Path, help="Train a copy of these weights only to beat them."
    )
    parser.add_argument("-o", "--output", type=Path, default=FILE)
    given, started = parser.parse_args(), time.perf_counter()
    if given.beat and given.output == FILE:
        parser.error("--beat makes a bot for measuring; name another file with -o")

    def report(done, layers):
        rates = ", ".join(f"{name} {against_steady(layers, name):.0%}" for name in RULE_SETS)
        print(
            f"{done} rounds, {time.perf_counter() - started:.0f} s. Against steady: {rates}",
            flush=True,
        )
        np.savez_compressed(given.output, format=WEIGHTS_FORMAT, **layers)

    layers = train(
        given.rounds, given.seed, given.beat and dict(np.load(given.beat)), report=report
    )
    np.savez_compressed(given.output, format=WEIGHTS_FORMAT, **layers)


if __name__ == "__main__":
    main()
