"""What a card is: the grid, the effect vocabulary, rule sets and the card database."""
