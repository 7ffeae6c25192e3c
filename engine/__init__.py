"""The games, and the dice, seeds and statistics that they share."""
