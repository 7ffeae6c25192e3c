"""The built-in bots, by name."""

from dataclasses import dataclass
from functools import lru_cache

from swordmaster.engine.duel.matchup import Matchup
from swordmaster.engine.duel.mind import RANDOM, STEADY, Mind
from swordmaster.engine.duel.steady.weights import Weights, shipped_weights, teach
from swordmaster.engine.records import blank, copy_of
from swordmaster.files.errors import InputError, quoted, suggest


@dataclass(frozen=True, eq=False)
class BuiltInBot:
    name: str
    kind: int
    # Variations on steady, for training it and for studying the game
    weights: Weights | None = None
    always_power: bool = False
    never_attack: bool = False

    def mind(self, matchup: Matchup) -> Mind:
        """A mind of the caller's own, with its dice not yet seeded."""
        return copy_of(_mind(self, matchup))


@lru_cache(maxsize=16)
def _mind(bot: BuiltInBot, matchup: Matchup) -> Mind:
    mind: Mind = blank(Mind)
    mind.kind = bot.kind
    mind.always_power = bot.always_power
    mind.never_attack = bot.never_attack
    teach(mind, matchup.book, matchup.cards, bot.weights or shipped_weights())
    return mind


BOTS = {bot.name: bot for bot in (BuiltInBot("random", RANDOM), BuiltInBot("steady", STEADY))}


def find_bot(name: str) -> BuiltInBot:
    if name.lower() not in BOTS:
        raise InputError(f"unknown bot {quoted(name)}; {suggest(name, BOTS)}")
    return BOTS[name.lower()]
