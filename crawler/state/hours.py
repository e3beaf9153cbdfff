"""Time, which is counted in Marks since 06:00 on day 1."""

from typing import Final

WATCH: Final = 4
DAY: Final = 24
DAWN_HOUR: Final = 6
NIGHTFALL: Final = 16
"""Marks from dawn to 22:00."""


def day_of(clock: int) -> int:
    return clock // DAY + 1


def hour_of(clock: int) -> int:
    return (clock + DAWN_HOUR) % DAY


def is_night(clock: int) -> bool:
    return clock % DAY >= NIGHTFALL
