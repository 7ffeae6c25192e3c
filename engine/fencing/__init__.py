"""Chat fencing: its rules, exact solution, bots and simulation."""
