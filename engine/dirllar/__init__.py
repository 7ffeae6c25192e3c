"""Dirllar duels, by Burton Choinski, for Powers & Perils."""
