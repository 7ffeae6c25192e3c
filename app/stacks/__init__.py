"""The engines' values, as stacks of cards to print."""
