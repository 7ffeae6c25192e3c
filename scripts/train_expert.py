"""Train `expert` by self-play, and write data/expert.npz. It needs the `train` extra.

It first copies steady for a short while, then improves by PPO with an entropy bonus. The critic,
which is thrown away afterwards, sees both hands. A seed gives the same weights on the same machine.
"""

import argparse
import math
import random
import time
from collections import deque
from dataclasses import replace
from functools import partial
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
ROUNDS = 5400
DECISIONS_A_ROUND, BATCHES = 32_000, 7
COPYING = 0.01  # of the rounds
AGAINST_STEADY = 0.4  # of the duels, which is a quarter of the decisions
LEARNING_RATE, CLIP, TRACE = 8e-4, 0.2, 0.88
MUON_RATE, WEIGHT_DECAY = 5 * LEARNING_RATE, 0.02
ENTROPY = (0.045, 0.004)  # at the start, and at the end
# Classic's duels are three times as long, so it needs fewer of them.
RULE_SETS = {"storyteller": 5, "swashbuckler": 3.5, "classic": 2}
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

    def __init__(self, chance, size, layers, rival=None):
        self.chance, self.rival, self.matchups = chance, rival, deque(maxlen=size)
        self.state, self.moves, self.book = blank(State), blank(Moves), blank(Notebook)
        self.bots = replace(BOTS["expert"], layers=layers), rival or BOTS["steady"]
        self.renew(size)

    def renew(self, count):
        """New match-ups push out the oldest, so that none is learned by heart."""
        chance = self.chance
        for name in chance.choices(list(RULE_SETS), list(RULE_SETS.values()), k=count):
            rules = house_rules(chance, name) if chance.random() < 0.12 else load_rules(name)
            mirror, invent = chance.random() < 0.3, chance.random() < 0.45
            matchup = random_matchup(chance, rules, mirror, invent)
            self.matchups.append((matchup, *(bot.state_for(matchup) for bot in self.bots)))

    def play(self, layers, decisions, copying):
        book = self.book
        book.decision_count = book.option_count = 0
        self.renew(2)
        while book.decision_count < decisions:
            matchup, learner, foe = self.chance.choice(self.matchups)
            load_layers(learner, layers)
            spars = self.rival or (not copying and self.chance.random() < AGAINST_STEADY)
            other = foe if copying or spars else learner
            plan = self.chance.randrange(2) if spars else NOBODY, int(copying)
            seed, first = self.chance.getrandbits(60), book.decision_count
            practise(matchup.setup, self.state, self.moves, learner, other, plan, seed, 4, book)
            book.decisions["seen"][first : book.decision_count, -1] = bool(spars)  # for the critic
        return book.decisions[: book.decision_count], book.options["features"][: book.option_count]


def returns_of(decisions, values):
    """TD(λ) returns, each for the fighter who decided. The critic scores a duel with no winner."""
    signs = 1.0 - 2 * decisions["seat"]
    seat_zero, results = (values * signs).tolist(), decisions["result"].tolist()
    returns, ahead = [], 0.0
    for value, result in zip(reversed(seat_zero), reversed(results), strict=True):
        ahead = ahead if math.isnan(result) else result or value
        returns.append(ahead)
        ahead = TRACE * ahead + (1 - TRACE) * value
    return np.array(returns[::-1]) * signs


def log_chances(scores, owners, size):
    """A softmax within each decision's options."""
    top = torch.zeros(size).scatter_reduce(0, owners, scores.detach(), "amax", include_self=False)
    scores = scores - top[owners]
    return scores - torch.zeros(size).index_add(0, owners, scores.exp()).log()[owners]


def batches_of(chances, dice):
    """Batches of decisions, each with its weights.

    A move that was all but certain teaches little, and most are. So few of those are kept, and
    they weigh the more. That halves the work.
    """
    kept = (0.15 + 1.5 * (1 - chances)).clamp(max=1)
    order = torch.randperm(len(kept), generator=dice)
    order = order[torch.rand(len(kept), generator=dice) < kept[order]]
    for batch in order.tensor_split(BATCHES):
        yield batch, nn.functional.normalize(1 / kept[batch], p=1, dim=0)


def learn(policy, judge, optimizers, decisions, options, entropy, copying, dice):
    def column(name):
        return torch.from_numpy(np.ascontiguousarray(decisions[name]))

    seen, options = torch.from_numpy(decisions["seen"]), torch.from_numpy(options)
    with torch.no_grad(), quickly():
        values = torch.cat([judge(part) for part in seen.split(1024)]).float().tanh()
    returns = torch.from_numpy(returns_of(decisions, values.numpy())).float()
    advantages = (returns - values) / (returns - values).std()
    counts, firsts, before = column("options"), column("first_option"), column("chance").float()
    taken = column("taught" if copying else "taken")
    for batch, weights in batches_of(torch.zeros_like(before) if copying else before, dice):
        owners = torch.repeat_interleave(counts[batch])
        starts = counts[batch].cumsum(0) - counts[batch]
        rows = torch.arange(len(owners)) + (firsts[batch] - starts)[owners]
        positions, wins = seen.index_select(0, batch).to(PRECISION), (returns[batch] + 1) / 2
        with quickly():
            scores, odds = policy(positions[:, :POSITION], options.index_select(0, rows), owners)
            judged = judge(positions).float()
        logs = log_chances(scores, owners, len(batch))
        chosen = logs[starts + taken[batch]]
        ratio, advantage = chosen.exp() / before[batch], advantages[batch]
        gain = torch.minimum(ratio * advantage, ratio.clamp(1 - CLIP, 1 + CLIP) * advantage)
        loss = entropy * (logs.exp() * logs) @ weights[owners]
        loss -= (chosen if copying else gain) @ weights
        loss += nn.functional.binary_cross_entropy_with_logits(odds, wins)
        loss += nn.functional.binary_cross_entropy_with_logits(2 * judged, wins)
        loss.backward()
        for optimizer in optimizers:
            optimizer.step()
            optimizer.zero_grad()


def optimizers_for(*networks):
    """Muon learns faster than Adam, but it takes only matrices."""
    matrices, others = [], []
    for each in nn.ModuleList(networks).parameters():
        (matrices if each.squeeze().ndim == 2 else others).append(each)
    muon = torch.optim.Muon(
        matrices, MUON_RATE, WEIGHT_DECAY, momentum=0.9, adjust_lr_fn="match_rms_adamw"
    )
    return muon, torch.optim.Adam(others, LEARNING_RATE, fused=True)


def train(rounds, seed, rival=None, decisions=DECISIONS_A_ROUND, matchups=1000, report=None):
    """The trained layers. Given a `rival`'s, it starts from those, and learns to beat them."""
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    policy, judge, dice = Policy(), critic(), torch.Generator().manual_seed(seed)
    if rival:
        policy.load(rival)
    foe = rival and replace(BOTS["expert"], layers=rival)
    gym = Gym(random.Random(seed), matchups, policy.layers(), foe)
    optimizers = optimizers_for(policy, judge)
    for done in range(rounds):
        share = done / rounds
        copying = not rival and share < max(COPYING, min(0.5, 15 / rounds))
        pace = 2 if copying else min(1, 0.02 + 1.2 * (1 - share)) / (3 if rival else 1)
        for optimizer in optimizers:
            optimizer.param_groups[0]["lr"] = pace * optimizer.defaults["lr"]
        entropy = ENTROPY[0] + (ENTROPY[1] - ENTROPY[0]) * share
        played = gym.play(policy.layers(), decisions, copying)
        learn(policy, judge, optimizers, *played, entropy, copying, dice)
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
