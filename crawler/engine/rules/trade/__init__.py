"""Markets, and the Alchemist."""
