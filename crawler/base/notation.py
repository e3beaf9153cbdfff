"""Dice notation: `2d6+1`, `d%`, `d66`, `4d6kh3`, `2d6x10`, `1d6;1d6`, `4dF`, `d6!`."""

import re
from functools import lru_cache
from typing import Final, NamedTuple

from crawler.base.errors import Malformed
from crawler.base.names import quote

MOST_DICE: Final = 1_000
MOST_SIDES: Final = 1_000_000

PLAIN_DASHES: Final = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))
_TERM = re.compile(
    r"(?P<sign>[+-])(?:(?P<count>\d*)d(?P<sides>\d+|%|f)"
    r"(?:k(?P<end>[hl]?)(?P<keep>\d*)|(?P<bang>!)(?P<on>\d*))?"
    r"|(?P<number>\d+))(?:[x*×](?P<times>\d+))?",
    re.ASCII,
)


class Term(NamedTuple):
    """Like dice, added up and multiplied. `keep` counts the highest or, if negative, lowest."""

    number: int
    sides: int
    times: int = 1
    keep: int = 0
    explodes: int = 0
    """The face that has its die rolled again, and added."""


class Notation:
    """What to roll. Its text form reads back as the same dice."""

    __slots__ = ("constant", "die", "digits", "terms", "text")

    def __init__(self, text: str) -> None:
        """Read dice notation. Raises Malformed for anything else, or for too many dice."""
        plain = " ".join(text.translate(PLAIN_DASHES).lower().split())
        self.text = re.sub(r" ?([^\w ]|x) ?", r"\1", plain)
        self.terms: list[Term] = []
        self.constant = 0
        self.digits = _digit_dice(self.text)
        """The sides of each die, where the dice are read as the digits of a number (d66)."""
        if self.digits:
            self.terms = [
                Term(1, sides, 10**place)
                for place, sides in reversed(list(enumerate(reversed(self.digits))))
            ]
        else:
            self._read_sum()
        lone = len(self.terms) == 1 and self.terms[0] == Term(1, self.terms[0].sides)
        self.die = self.terms[0].sides if lone and not self.constant else 0
        """The sides of the die, where that is all there is to roll."""

    def _read_sum(self) -> None:
        signed = self.text if self.text.startswith(("+", "-")) else f"+{self.text}"
        found = list(_TERM.finditer(signed)) if len(signed) <= 200 else []
        if "".join(term[0] for term in found) != signed:
            raise Malformed(f"{quote(self.text)} is not dice. Write them like 2d6, d20+3 or d66.")
        for term in found:
            times = int(term["sign"] + (term["times"] or "1"))
            if term["number"]:
                self.constant += int(term["number"]) * times
                continue
            number = int(term["count"] or 1)
            sides = {"%": 100, "f": 3}.get(term["sides"]) or int(term["sides"])
            keep = 0 if term["end"] is None else int(term["keep"] or 1)
            if not 1 <= sides <= MOST_SIDES:
                raise Malformed(f"{quote(self.text)}: a die has from 1 to {MOST_SIDES:,} sides.")
            if not number or keep > number or (term["end"] is not None and not keep):
                raise Malformed(f"{quote(self.text)} must roll, and keep, one die or more.")
            if term["sides"] == "f":  # a Fate die shows -1, 0 or 1
                self.constant -= 2 * (keep or number) * times
            if term["bang"]:
                self.terms.append(
                    Term(number, sides, times, 0, int(term["on"] or sides) if sides > 1 else 0)
                )
            elif term["sides"] in ("66", "666") and number == 1:
                places = reversed(range(len(term["sides"])))
                self.terms += [Term(1, 6, 10**place * times) for place in places]
            else:
                self.terms.append(Term(number, sides, times, -keep if term["end"] == "l" else keep))
        if sum(term.number for term in self.terms) > MOST_DICE:
            raise Malformed(f"{quote(self.text)} is too many dice: the limit is {MOST_DICE:,}.")

    def span(self) -> tuple[int, int]:
        """The lowest and highest totals, if no die explodes."""
        low = high = self.constant
        for number, sides, times, keep, _ in self.terms:
            ones = (abs(keep) or number) * times
            low, high = low + min(ones, ones * sides), high + max(ones, ones * sides)
        return low, high

    def mean(self) -> float:
        """The middle of the span, which is the average unless dice are dropped."""
        low, high = self.span()
        return (low + high) / 2

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Notation({self.text!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Notation) and other.text == self.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __reduce__(self) -> tuple[type["Notation"], tuple[str]]:
        return Notation, (self.text,)


def _digit_dice(text: str) -> tuple[int, ...]:
    if re.fullmatch(r"1?d6{2,3}", text):
        return (6,) * text.count("6")
    if re.fullmatch(r"1?d[2-9](;1?d[2-9]){1,3}", text):
        return tuple(int(die[-1]) for die in text.split(";"))
    return ()


def looks_like_dice(text: str) -> bool:
    """Whether the text is meant as dice, well formed or not."""
    return bool(re.fullmatch(r"[\d\s+-]*d[\d%f][\d\s+\-−–*x×dkhlf%;!]*", text.strip().lower()))


_read: Final = lru_cache(maxsize=1024)(Notation)
"""The same few dice are written thousands of times."""


def decode_hook(kind: type, value: object) -> object:
    """For msgspec, to read a Notation."""
    try:
        return _read(str(value))
    except Malformed as error:
        raise ValueError(str(error)) from None
