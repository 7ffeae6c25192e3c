"""Who plays a study's duels."""

from typing import NamedTuple

from swordmaster.engine.duel.bots import BOTS, BuiltInBot
from swordmaster.files.errors import InputError, quoted, suggest
from swordmaster.files.messages import Message, Run, option

QUICK_BOTS = [name for name, bot in BOTS.items() if not bot.playouts]


class Players(NamedTuple):
    """For fighters A and B: in most studies, the hero and the foe."""

    a: BuiltInBot
    b: BuiltInBot

    @classmethod
    def named(cls, bot: str | None = None, foe_bot: str | None = None) -> "Players":
        return cls(quick_bot(bot, "bot"), quick_bot(foe_bot or bot, "foe_bot"))

    @property
    def slowness(self) -> int:
        return max(self.a.slowness, self.b.slowness)

    @property
    def names(self) -> list[str]:
        return [self.a.name, self.b.name]

    def __str__(self) -> str:
        """To follow "between"."""
        return f"{self.a.name} bots" if self.a is self.b else " and ".join(self.names)


def quick_bot(name: str | None, what: str) -> BuiltInBot:
    if (key := str(name or "steady").strip().lower()) in QUICK_BOTS:
        return BOTS[key]
    others = Message(f"use one of: {', '.join(QUICK_BOTS)}; ", Run("simulate"), " takes any bot")
    fix = suggest(str(name), QUICK_BOTS, others)
    raise InputError(option(what) + f": {quoted(name)} is no bot quick enough for a study; " + fix)


ORDINARY, EXPERT = Players.named("steady"), Players.named("expert")
