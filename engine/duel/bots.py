"""The built-in bots, by name."""

from dataclasses import dataclass

from swordmaster.engine.duel.matchup import Matchup
from swordmaster.engine.duel.mind import RANDOM, STEADY, Mind
from swordmaster.engine.duel.steady.weights import Weights, shipped_weights, teach
from swordmaster.engine.records import blank
from swordmaster.files.errors import InputError, quoted, suggest


@dataclass(frozen=True)
class BuiltInBot:
    name: str
    kind: int
    # Variations on steady, for training it and for studying the game
    weights: Weights | None = None
    always_power: bool = False
    never_attack: bool = False

    def mind(self, matchup: Matchup) -> Mind:
        mind: Mind = blank(Mind)
        mind.kind = self.kind
        mind.always_power = self.always_power
        mind.never_attack = self.never_attack
        teach(mind, matchup.book, matchup.cards, self.weights or shipped_weights())
        return mind


BOTS = {bot.name: bot for bot in (BuiltInBot("random", RANDOM), BuiltInBot("steady", STEADY))}


def find_bot(name: str) -> BuiltInBot:
    if name.lower() not in BOTS:
        raise InputError(f"unknown bot {quoted(name)}; {suggest(name, BOTS)}")
    return BOTS[name.lower()]
