"""Staging a duel: chosen hands, then moves in words."""

from collections import Counter

import pytest

from swordmaster import Character, Deck, RulesError
from swordmaster.cards.card import Card
from swordmaster.cards.rules import rules_from_table
from swordmaster.engine.duel.game import Duel, stack_pile
from swordmaster.engine.duel.matchup import Matchup

FILLER = "lower-center-attack"

# The scenes test rules, not balance, so they fix the numbers that may be tuned.
NUMBERS = {
    name: {"squares": squares, "damage": damage, "blocked_damage": blocked}
    for name, squares, damage, blocked in [
        ("high-slash", [1, 2, 3], 3, 1),
        ("low-slash", [7, 8, 9], 3, 1),
        ("lunge", [4], 6, 2),
        ("hammer-blow", [2], 5, 3),
        ("bind", [9], 4, 2),
        ("disarm", [6], 2, 0),
        ("trip", [7], 4, 2),
        ("pommel-strike", [1], 4, 2),
    ]
}


class Scene:
    """A moves first. Hands are padded to the fighter's Endurance, and piles hold 20 fillers."""

    def __init__(self, a="", b="", endurance=(12, 12), piles=(None, None), homebrew=(), **options):
        rules = rules_from_table({"cards": NUMBERS, **options}, "scene")
        hands = [
            hand.split() + [FILLER] * (size - len(hand.split()))
            for hand, size in zip((a, b), endurance, strict=True)
        ]
        piles = [[FILLER] * 20 if pile is None else pile.split() for pile in piles]
        cards = tuple(Card(**card) for card in homebrew)
        decks = [
            Deck(
                Character(name=name, strength=2, agility=2, stamina=2),
                1,
                Counter(hand + pile),
                (),
                cards,
            )
            for name, hand, pile in zip("AB", hands, piles, strict=True)
        ]
        self.matchup = Matchup.of(*decks, rules, endurance)
        self.duel = Duel(self.matchup, seed=1, first_mover=0, hands=hands)
        for seat, pile in enumerate(piles):
            stack_pile(self.duel, seat, pile)

    def play(self, *moves):
        """Make moves ("play" may be left out). Discards that are not named take a filler."""
        for move in moves:
            if not move.startswith("discard"):
                self.tidy()
            self.duel.apply(self._spelled(move))
        return self

    def tidy(self):
        while self.duel.step == "discard":
            self.duel.apply(f"discard {FILLER}")
        return self

    def refuses(self, move, because):
        self.tidy()
        with pytest.raises(RulesError, match=because):
            self.duel.apply(self._spelled(move))
        return self

    @property
    def endurance(self):
        return tuple(self.duel.view(seat).me.endurance for seat in (0, 1))

    @property
    def now(self):
        """Whose decision it is, and in which step."""
        return "AB"[self.duel.active], self.duel.step

    @staticmethod
    def _spelled(move):
        spelled_out = move.split()[0] in ("discard", "pass", "exert", "power-block")
        return move if spelled_out else f"play {move}"
