"""The Swordmaster duel."""
