"""Fit the weights in data/steady.toml by self-play, and rewrite the file.

Each trial nudges every weight at random, plays the nudge and its opposite on the same seeds
against a sparring partner, and moves toward the one that won more (an evolution strategy).
"""

import argparse
import random
import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from swordmaster import Character, build_deck
from swordmaster.cards.catalog import load_rules
from swordmaster.deckbuilder.styles import styles
from swordmaster.engine.batches import in_order, thread_count
from swordmaster.engine.duel.bots import BOTS
from swordmaster.engine.duel.matchup import Matchup
from swordmaster.engine.duel.simulation import simulate_matchup
from swordmaster.engine.duel.steady.weights import shipped_weights

FILE = Path(__file__).parents[1] / "data" / "steady.toml"
STEADY = BOTS["steady"]
TRIALS, DUELS = 24, 700
CHANCES = {"blind_dodge", "blind_block", "blind_guess", "kept_dodge", "lucky_find"}
SIGNED = {"eagerness", "power_price", "spare_attack", "spare_defense", "special_attack"}
FIXED = {"whim"}  # no sparring partner punishes predictability, but a person would

KEYS = [(part, name) for part, table in shipped_weights().items() for name in table]
START = np.array([shipped_weights()[part][name] for part, name in KEYS])
SCALE = np.array([name not in FIXED for _, name in KEYS]) * (0.1 + 0.2 * np.abs(START))
FLOOR = np.array([-99 if part == "worth" or name in SIGNED else 0.01 for part, name in KEYS])
FLOOR[KEYS.index(("judgement", "likely_hit"))] = 0.15  # it is meant to save Head Shot
CEILING = np.array([1 if name in CHANCES else 99 for _, name in KEYS])


def bot_with(vector):
    weights = {part: {} for part, _ in KEYS}
    for (part, name), value in zip(KEYS, np.clip(vector, FLOOR, CEILING), strict=True):
        weights[part][name] = value
    return replace(STEADY, weights=weights)


def random_matchup(chance):
    """Two fighters of the same Endurance, such as meet at a real table."""
    attribute = chance.choice([2, 3, 3, 3, 4, 4, 5])

    def deck():
        skills = {skill: chance.randint(0, 4) for skill in ("subterfuge", "alertness", "brawl")}
        allow = [skill for skill in skills if chance.random() < 0.15]
        skills |= {"dodge": chance.randint(0, 5), "melee": chance.randint(0, 5)}
        attributes = dict.fromkeys(("strength", "agility", "stamina"), attribute)
        character = Character(name="Sparrer", skills=skills, **attributes)
        return build_deck(character, style=chance.choice(list(styles())), allow=allow)

    a = deck()
    rules = load_rules(chance.choice(["storyteller", "storyteller", "classic"]))
    return Matchup.of(a, a if chance.random() < 0.5 else deck(), rules)


def slope(vector, matchups, seed):
    """One trial's estimate of which way the win rate rises."""
    chance, current = random.Random(seed), bot_with(vector)
    partners = [current, replace(current, always_power=True), STEADY]
    partners += [BOTS["random"], replace(current, never_attack=True)]
    (partner,) = chance.choices(partners, [12, 3, 3, 1, 0.3])
    matchup, nudge = chance.choice(matchups), np.random.default_rng(seed).normal(size=len(KEYS))
    up, down = (
        simulate_matchup(
            matchup, (bot_with(vector + sign * SCALE * nudge), partner), DUELS, seed, 1
        )
        for sign in (1, -1)
    )
    return (up.win_rate - down.win_rate) * nudge


def train(rounds, seed, jobs):
    chance, vector = random.Random(seed), START
    matchups = [random_matchup(chance) for _ in range(400)]
    for done in range(rounds):
        seeds = [chance.getrandbits(60) for _ in range(TRIALS)]
        slopes = list(in_order(lambda s, v=vector: slope(v, matchups, s), seeds, jobs))
        pace = 25 * (1 - 0.9 * done / rounds)
        vector = np.clip(vector + pace * SCALE * np.mean(slopes, axis=0), FLOOR, CEILING)
    return vector


def save(vector):
    text = FILE.read_text(encoding="utf-8")
    for (_, name), value in zip(KEYS, vector, strict=True):
        text = re.sub(rf"(?m)^{name} = \S+", f"{name} = {value:.2f}", text)
    FILE.write_text(text, encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    vector = train(given.rounds, given.seed, thread_count(given.jobs))
    chance, bots = random.Random(-1), (bot_with(vector), STEADY)
    mirrors = (random_matchup(chance) for _ in range(100))
    mirrors = (Matchup.of(each.decks[0], each.decks[0], each.rules) for each in mirrors)
    rate = np.mean([simulate_matchup(m, bots, 2000, n).win_rate for n, m in enumerate(mirrors)])
    print(f"The new weights win {rate:.1%} of fresh mirror matches against the old.")
    if rate > 0.502:
        save(vector)
        print(f"Saved {FILE.name}.")


if __name__ == "__main__":
    main()
