"""Saves and narration: what turns a game's events into a journal, and keeps it."""
