"""Autopilots: choosers that see only what the party knows."""
