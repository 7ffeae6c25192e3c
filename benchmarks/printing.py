"""Printing, as whole processes: each look beside protograf, and thirty decks beside three."""
