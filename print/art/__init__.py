"""Vector pictures that any game's cards can use."""
