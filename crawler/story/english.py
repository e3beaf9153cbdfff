"""Numbers, articles, lists and times, in words."""

import re
from collections.abc import Sequence
from typing import Final

from crawler.base import hexes
from crawler.base.hexes import Cell
from crawler.state import day_of, hour_of

WAYS: Final = ("north-east", "east", "south-east", "south-west", "west", "north-west")

_SMALL: Final = (
    "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
_TENS: Final = (
    "",
    "",
    "twenty",
    "thirty",
    "forty",
    "fifty",
    "sixty",
    "seventy",
    "eighty",
    "ninety",
)


def number(n: int) -> str:
    if 0 <= n < 20:
        return _SMALL[n]
    if 20 <= n < 100:
        return _TENS[n // 10] + (f"-{_SMALL[n % 10]}" if n % 10 else "")
    return "a hundred" if n == 100 else f"{n:,}"


def a(noun: str) -> str:
    vowel = re.match(r"[aeio]|u(?!ni|s)|hour|hon[eo]", noun, re.IGNORECASE)
    return f"{'an' if vowel else 'a'} {noun}"


def some(n: int, noun: str, plural: str) -> str:
    """`a ghoul`, `three ghouls`."""
    return a(noun) if n == 1 else f"{number(n)} {plural}"


def listed(things: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(things[:-1]), *things[-1:])))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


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
            "yesterday" if days == 1 else f"{number(days)} days ago" if days < 20 else "weeks ago"
        )
    return "earlier" if time_of_day(then) == time_of_day(now) else f"this {time_of_day(then)}"


def bearing(start: Cell, end: Cell) -> str:
    """`to the north-east`."""
    return f"to the {WAYS[hexes.headings(end - start)[0]]}" if end != start else "close by"
