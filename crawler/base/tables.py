"""Roll tables: one model for our own and for those read from other tools.

A row's text may call on dice, `[[2d6]]`, or on another table, `[[Treasure]]`. A result of
several rows (after "roll twice", say) has one on each line.
"""

import re
from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property
from typing import Final, Literal

import msgspec
from msgspec.structs import replace

from crawler.base.circumstances import Circumstances
from crawler.base.notation import Notation, looks_like_dice

OPEN_END: Final = 10**12
"""Stands for the missing end of a range such as `8+`."""

CALL: Final = re.compile(r"\[\[([^\[\]|\n]+)(?:\|([^\[\]\n]*))?\]\]")
_AGAIN = re.compile(r"(?:roll|reroll) (twice|two times|thrice|three times|again)\b", re.IGNORECASE)
_TIMES = {"again": 1, "twice": 2, "two times": 2, "thrice": 3, "three times": 3}


def short_name(name: str) -> str:
    """A table's name without its file's: `Moor`, for `notes.md#Moor`."""
    return name.rpartition("#")[2]


class Row(msgspec.Struct, frozen=True, array_like=True):
    low: int
    high: int
    text: str
    line: int = 0
    """Its line in the file, where that is known."""

    def __str__(self) -> str:
        if self.high == OPEN_END:
            return f"{self.low}+"
        if self.low == -OPEN_END:
            return f"<={self.high}"
        return str(self.low) if self.low == self.high else f"{self.low}-{self.high}"

    def calls(self) -> list[str]:
        """The names of the tables that this row rolls on."""
        return [call[1] for call in CALL.finditer(self.text) if not looks_like_dice(call[1])]

    def rolls_again(self) -> int:
        """How many more rolls on its own table this row asks for."""
        found = None if "[[" in self.text else _AGAIN.match(self.text)
        return _TIMES[found[1].lower()] if found else 0


class Table(msgspec.Struct, dict=True):
    name: str
    dice: Notation
    rows: list[Row]
    source: Literal["printed", "house", "yours"] = "yours"
    loose: bool = False
    """As in Foundry: every row that matches comes up, and a miss is rolled again."""

    variants: dict[str, "Table"] = {}
    """What is rolled in its place in some circumstance, such as `night`."""

    def __post_init__(self) -> None:
        self.rows = sorted(self.rows, key=lambda row: row.low)

    def rewritten(self, name: str, rewrite: Callable[[str], str] = str) -> "Table":
        """A copy under another name, with each row's text rewritten."""
        rows = [replace(row, text=rewrite(row.text)) for row in self.rows]
        variants = {when: each.rewritten(name, rewrite) for when, each in self.variants.items()}
        return Table(name, self.dice, rows, loose=self.loose, variants=variants)

    def variant(self, when: Circumstances) -> "Table":
        """What is rolled for this table in some circumstances."""
        return next((self.variants[word] for word in when if word in self.variants), self)

    def rows_at(self, total: int) -> list[Row]:
        """The rows that a total finds. One past either end takes the row at that end."""
        if self.loose:
            return [row for row in self.rows if row.low <= total <= row.high]
        return [self.rows[min(bisect_left(self._highs, total), len(self.rows) - 1)]]

    @cached_property
    def _highs(self) -> list[int]:
        return [row.high for row in self.rows]

    @cached_property
    def endings(self) -> list[Row]:
        """The rows that call for no roll on any table."""
        return [row for row in self.rows if not (row.rolls_again() or row.calls())]


class Result(msgspec.Struct, gc=False):
    total: int
    text: str
