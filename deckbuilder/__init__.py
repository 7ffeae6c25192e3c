"""Characters, their sheets, and the decks built for them."""
