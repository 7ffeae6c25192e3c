"""Swordmaster."""
