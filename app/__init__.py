"""Decks, printed cards and odds for sword duels at the role-playing table.

The names in `__all__` are the public API. Everything else may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from swordmaster.api import (
        build_deck,
        check_deck,
        duel_env,
        gauntlet,
        make_villains,
        prep,
        print_cards,
        simulate,
        start_duel,
        tournament,
        tune,
    )
    from swordmaster.deckbuilder.character import Character
    from swordmaster.deckbuilder.deck import Deck
    from swordmaster.engine.duel.action import Action
    from swordmaster.engine.duel.game import Duel
    from swordmaster.engine.duel.view import View
    from swordmaster.engine.summary import Summary
    from swordmaster.files.errors import InputError, RulesError, SwordmasterError

__all__ = [
    "Action",
    "Character",
    "Deck",
    "Duel",
    "InputError",
    "RulesError",
    "Summary",
    "SwordmasterError",
    "View",
    "build_deck",
    "check_deck",
    "duel_env",
    "gauntlet",
    "make_villains",
    "prep",
    "print_cards",
    "simulate",
    "start_duel",
    "tournament",
    "tune",
]


def __getattr__(name: str) -> Any:
    """Import on first use, so that a command loads only what it needs."""
    if name not in __all__:
        raise AttributeError(f"module 'swordmaster' has no attribute {name!r}")
    homes = {
        "Action": "engine.duel.action",
        "Character": "deckbuilder.character",
        "Deck": "deckbuilder.deck",
        "Duel": "engine.duel.game",
        "Summary": "engine.summary",
        "View": "engine.duel.view",
    }
    home = "files.errors" if name.endswith("Error") else homes.get(name, "api")
    return getattr(import_module(f"swordmaster.{home}"), name)
