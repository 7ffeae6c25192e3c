"""The local web app: a workshop for decks, and a table to duel at."""
