"""Hexes, dice, notation and tables: nothing of any one game."""
