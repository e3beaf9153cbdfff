"""Times and bearings, in words."""

from crawler.base import words
from crawler.base.hexes import COMPASS, Cell, Grid
from crawler.state.hours import day_of, hour_of


def time_of_day(clock: int) -> str:
    hour = hour_of(clock)
    if 6 <= hour < 22:
        return "morning" if hour < 12 else "afternoon" if hour < 18 else "evening"
    return "night"


def when(then: int, now: int) -> str:
    """How long ago something was: `this morning`, `yesterday`, `three days ago`."""
    days = day_of(now) - day_of(then)
    if days:
        return (
            "yesterday"
            if days == 1
            else f"{words.spelled(days)} days ago"
            if days < 20
            else "weeks ago"
        )
    return "earlier" if time_of_day(then) == time_of_day(now) else f"this {time_of_day(then)}"


def bearing(grid: Grid, start: Cell, end: Cell) -> str:
    """`to the north-east`."""
    return f"to the {COMPASS[grid.bearing(start, end)]}" if end != start else "close by"
