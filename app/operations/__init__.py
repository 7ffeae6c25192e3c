"""What a game master does, with no front in mind: each front parses, calls one, and shows."""
