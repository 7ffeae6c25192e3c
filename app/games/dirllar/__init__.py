"""Dirllar duels."""
