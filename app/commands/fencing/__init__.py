"""`swordmaster fencing`."""
