"""The ranges of a roll table, as people write them, and the dice that they imply."""

import re
from collections.abc import Sequence
from typing import Final

from crawler.base.errors import Malformed
from crawler.base.names import quote
from crawler.base.notation import PLAIN_DASHES, Notation
from crawler.base.tables import OPEN_END, Row

Span = tuple[int, int]
_MOST_TOTALS: Final = 100_000
_DIGIT_DICE: Final = {(11, 44): "1d4;1d4", (11, 66): "d66", (11, 88): "1d8;1d8", (111, 666): "d666"}

_MARKS: Final = ".:)%*†‡§¹²³ "
"""What may follow a range: a list's own stop, or the mark of a footnote."""
_N: Final = r"([+-]?\d{1,9})(?:\.0+)?"
_MONTH: Final = r"(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_DATE: Final = re.compile(
    rf"\d{{1,2}}[-./ ]+{_MONTH}(?:[-./ ]+\d+)?|{_MONTH}[-./ ]+\d+(?:,? \d+)?"
    r"|\d{1,4}([-/.])\d{1,2}\1\d{1,4}(?:[ t][\d:]+)?|\d{1,2}/\d{1,2}"
)


def is_date(cell: str) -> bool:
    return _DATE.fullmatch(cell.strip().lower()) is not None


def spans(cell: str) -> list[Span] | None:
    """Read `3`, `1-3`, `96-00`, `-2--1`, `8+`, `<=1`, `1, 2` or `1;3-6`. None if it is not one."""
    text = (
        cell.translate(PLAIN_DASHES).lower().strip().removeprefix("=").strip("'\"").rstrip(_MARKS)
    )
    if len(text) > 100:
        return None
    if ";" in text:
        return _digit_spans(text)
    parts = [_span(part.strip()) for part in text.split(",")]
    found = [span for part in parts if part for span in part]
    return found if all(parts) else None


def _span(text: str) -> list[Span] | None:
    if found := re.fullmatch(rf"{_N}(?:\s*(?:-|to|\.\.)\s*{_N})?", text):
        low, high = _value(found[1]), _value(found[2] or found[1])
        if found[1] == "00" and high < 100:  # a table that counts 00 first
            return [(100, 100), (1, high)]
        if found[2] == "0" and low > 0:  # the 0 of a d10
            high = 10
        return [(low, high)]
    if found := re.fullmatch(rf"{_N}\s*(?:\+|or (?:more|higher|above))|(?:>=|≥)\s*{_N}", text):
        return [(int(found[1] or found[2]), OPEN_END)]
    if found := re.fullmatch(rf"{_N}\s*(?:-|or (?:less|lower|below))|(?:<=|≤)\s*{_N}", text):
        return [(-OPEN_END, int(found[1] or found[2]))]
    if found := re.fullmatch(rf"([<>])\s*{_N}", text):
        limit = int(found[2])
        return [(limit + 1, OPEN_END) if found[1] == ">" else (-OPEN_END, limit - 1)]
    return None


def _value(number: str) -> int:
    return {"00": 100, "000": 1000}.get(number) or int(number)


def _digit_spans(text: str) -> list[Span] | None:
    """`3-4;1-6` is the faces of two dice: 31 to 36, and 41 to 46."""
    dice = [re.fullmatch(r"([1-9])(?:\s*-\s*([1-9]))?", die.strip()) for die in text.split(";")]
    if not all(dice) or len(dice) > 4:
        return None
    *leading, (low, high) = [(int(die[1]), int(die[2] or die[1])) for die in dice if die]
    starts = [0]
    for first, last in leading:
        starts = [(start + digit) * 10 for start in starts for digit in range(first, last + 1)]
    return [(start + low, start + high) for start in starts] or None


def rows_of(cell: str, text: str, line: int = 0) -> list[Row]:
    """The rows that a range gives to a result. Raises Malformed if it is no range."""
    if is_date(cell):
        raise Malformed(
            f"{quote(cell)} is a date: a spreadsheet has made one of a range. "
            "Format the column as text, and type the range again."
        )
    found = spans(cell)
    if found is None:
        raise Malformed(f"{quote(cell)} is not a range. Write one like 3, 4-6 or 8+.")
    if any(low > high for low, high in found):
        raise Malformed(f"The range {quote(cell)} runs backward. Put the lower number first.")
    return [Row(low, high, text, line) for low, high in found]


def implied_dice(rows: Sequence[Row]) -> Notation:
    """The dice that cover some rows: d20 for 1 to 20, 2d6 for 2 to 12, d66 for 11 to 66."""
    ends = [end for row in rows for end in (row.low, row.high) if abs(end) != OPEN_END]
    low, high = min(ends), max(ends)
    if (low, high) in _DIGIT_DICE and all(
        set(str(end)) <= set("12345678"[: high % 10]) for end in ends
    ):
        return Notation(_DIGIT_DICE[low, high])
    if low == 1:
        return _die(high)
    if 2 <= low <= 4 and high / low in (4, 6, 8, 10, 12, 20):
        return Notation(f"{low}d{high // low}")
    return Notation(f"{_die(high - low + 1)}{low - 1:+}")


def totals(dice: Notation) -> Sequence[int]:
    """Every total that some dice can roll, in order. If there are very many, all in their span."""
    low, high = dice.span()
    if all(abs(term.times) == 1 for term in dice.terms):
        return range(low, high + 1)
    reached = {dice.constant}
    for number, sides, times, keep, _ in dice.terms:
        kept = abs(keep) or number
        if len(reached) * kept * sides > _MOST_TOTALS:
            return range(low, high + 1)
        reached = {total + n * times for total in reached for n in range(kept, kept * sides + 1)}
    return sorted(reached)


def one_die(rows: Sequence[Row]) -> Notation:
    """The die for rows that run from 1 upward."""
    return _die(rows[-1].high)


def _die(sides: int) -> Notation:
    # "d66" would be read as two dice, and a leading 0 says that this is one.
    return Notation(f"d0{sides}" if sides in (66, 666) else f"d{sides}")


def weighted(results: Sequence[tuple[str, int, int]]) -> list[Row]:
    """Rows for one die, from results with their weights and lines. A weight of 0 drops out."""
    rows, total = [], 0
    for text, weight, line in results:
        if weight:
            rows.append(Row(total + 1, total + weight, text, line))
            total += weight
    return rows
