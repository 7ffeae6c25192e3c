"""Compile the engine's two halves side by side, or each test process would compile all of it."""

import sys
from dataclasses import replace

from fighters import MARA

import swordmaster
from swordmaster.engine.duel.bots import BOTS
from swordmaster.engine.duel.expert.judging import opinion
from swordmaster.engine.duel.game import bot_action

if __name__ == "__main__":
    if sys.argv[1] == "many":
        swordmaster.tournament([MARA, MARA], n=1)
    else:
        duel = swordmaster.start_duel(MARA, MARA, seed=1)
        opinion(duel)
        for bot in (BOTS["steady"], replace(BOTS["search"], playouts=2)):
            duel.apply(bot_action(duel, bot))
