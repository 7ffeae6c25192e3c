"""A duel with people at the table: what the terminal and the browser both play through."""
