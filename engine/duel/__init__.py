"""Swordmaster duels: the compiled rules, the bots, and a typed layer over both."""
