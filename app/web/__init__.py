"""The local web app: a workshop for decks, and a table to duel at."""

from pathlib import Path

STATIC = Path(__file__).with_name("static")
