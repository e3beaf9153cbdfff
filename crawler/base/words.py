"""Numbers, articles and lists, in English."""

import re
from collections.abc import Sequence
from typing import Final

_SMALL: Final = (
    "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
_TENS: Final = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")


def count(number: int | str, noun: str, plural: str = "") -> str:
    """`1 Mark`, `2 Marks`."""
    return f"{number} {noun if number in (1, '1') else plural or noun + 's'}"


def spelled(n: int) -> str:
    if 0 <= n < 20:
        return _SMALL[n]
    if 20 <= n < 100:
        return _TENS[n // 10 - 2] + (f"-{_SMALL[n % 10]}" if n % 10 else "")
    return "a hundred" if n == 100 else f"{n:,}"


def a(noun: str) -> str:
    vowel = re.match(r"[aeio]|u(?!ni|s)|hour|hon[eo]", noun, re.IGNORECASE)
    return f"{'an' if vowel else 'a'} {noun}"


def some(n: int, noun: str, plural: str) -> str:
    """`a ghoul`, `three ghouls`."""
    return a(noun) if n == 1 else f"{spelled(n)} {plural}"


def listed(things: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(things[:-1]), *things[-1:])))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
