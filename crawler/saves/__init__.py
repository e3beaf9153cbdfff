"""A journey in an SQLite file."""
