"""A limit that `--help` gives, and so must be known before anything heavy is imported."""

from typing import Final

MOST_DAYS: Final = 7_500
"""In a log, or in a simulated run."""
