"""The `search` bot: it guesses the hidden cards many times over, and plays each guess out."""
