"""Each game's play with people, its words, and its values for the printer."""
