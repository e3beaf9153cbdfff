"""Turning a grid of cells, from Markdown or a spreadsheet, into roll tables.

`columns.py` finds which cells are ranges. This finds the dice, and makes the rows.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import lcm
from typing import Final

from msgspec.structs import replace

from crawler.base.errors import Malformed
from crawler.base.names import name_key, quote
from crawler.base.notation import Notation
from crawler.base.tables import OPEN_END, Row, Table
from crawler.content.goods import is_money
from crawler.files import columns, ranges
from crawler.files.columns import Block, GridLine, dice_in, is_blank
from crawler.files.findings import Findings, at_line

_EACH_COLUMN: Final = re.compile(r"(?i)\b(each|every|per) column|\bseparately\b|\bindependently\b")
_HOURS: Final = {"day": "day", "daytime": "day", "night": "night", "nighttime": "night"}


@dataclass
class Read:
    """A table from another tool's file, whose links are not yet followed."""

    name: str
    table: Table | None
    aliases: list[str] = field(default_factory=list)
    findings: Findings = field(default_factory=Findings)
    rank: int = 0
    """How well it stands for its file: 2 if it has dice, 1 if not, 0 for one column of several."""


def read(
    name: str, header: list[str], body: list[GridLine], file: object, above: Sequence[str] = ()
) -> list[Read]:
    """The tables in a grid: one for each set of ranges, and one for each of several results.

    `above` is what is written over it, nearest first, which may name its dice.
    """
    blocks = columns.blocks(header, body)
    if len(blocks) == 1:
        return _Reader(blocks[0], file, above).tables(name)
    parts = [_Reader(block, file, above).tables(f"{name}: {block.title}") for block in blocks]
    for block, [whole, *_] in zip(blocks, parts, strict=True):
        whole.aliases.append(block.title)
    by_hour = _by_hour({block.title: part[0] for block, part in zip(blocks, parts, strict=True)})
    either = (
        [Read(name, replace(by_hour["day"], name=name, variants=by_hour), rank=3)]
        if by_hour
        else []
    )
    return either + [table for part in parts for table in part]


def _by_hour(reads: dict[str, Read]) -> dict[str, Table]:
    """The tables for `day` and for `night`, if that is what some columns are."""
    tables = {_HOURS.get(name_key(title), ""): read.table for title, read in reads.items()}
    return (
        {hour: table for hour, table in tables.items() if table}
        if all(tables.values()) and tables.keys() == {"day", "night"}
        else {}
    )


class _Reader:
    def __init__(self, block: Block, file: object, above: Sequence[str]) -> None:
        self.block, self.file, self.above = block, file, above

    def tables(self, name: str) -> list[Read]:
        heads, lines = self.block.heads, self.block.lines
        whole = self._table(name, [_joined(heads, line.cells) for line in lines])
        whole.rank = 2 if self.block.kind else 1
        if len(heads) == 1:
            whole.aliases += heads
        if len(heads) == 1 or whole.table is None:
            return [whole]
        singles = {}
        for n, head in enumerate(heads):
            title = head or f"column {n + 1}"
            texts = [_joined([head], [line.cells[n]]) for line in lines]
            singles[title] = self._table(f"{name}: {title}", texts)
            singles[title].aliases.append(title)
        if any(map(_EACH_COLUMN.search, [*self.above, self.block.head])):
            first, *others = singles.values()
            calls = "".join(f" — [[#{other.name}]]" for other in others)
            assert first.table  # it has the ranges that the whole has
            rows = [replace(row, text=row.text + calls) for row in first.table.rows]
            whole.table = Table(name, first.table.dice, rows)
        whole.table.variants = _by_hour(singles)
        return [whole, *singles.values()]

    def _table(self, name: str, texts: list[str]) -> Read:
        found, block = Read(name, None), self.block
        rows, shares = list[Row](), list[Fraction]()
        for key, line, text in zip(block.keys, block.lines, texts, strict=True):
            try:
                if block.kind == "ranges":
                    rows += ranges.rows_of(key, text, line.number)
                else:
                    shares.append(_weight(key) if block.kind else Fraction(1))
            except Malformed as error:
                found.findings.problem(
                    f"{at_line(self.file, line.number)}, table {quote(name)}", str(error)
                )
        if found.findings.problems:
            return found
        try:
            if block.kind == "ranges":
                found.table = Table(name, *self._with_dice(rows))
                return found
            scale, lines = (
                lcm(*(s.denominator for s in shares)),
                zip(texts, shares, block.lines, strict=True),
            )
            if not (
                rows := ranges.weighted([(t, int(s * scale), line.number) for t, s, line in lines])
            ):
                raise Malformed("Every weight is 0. Give a row more than that.")
            found.table = Table(
                name,
                *(_in_order(rows, self.above) if not block.kind else (ranges.one_die(rows), rows)),
            )
        except Malformed as error:
            found.findings.problem(
                f"{at_line(self.file, block.lines[0].number)}, table {quote(name)}", str(error)
            )
        return found

    def _with_dice(self, rows: list[Row]) -> tuple[Notation, list[Row]]:
        """The dice are named over the ranges, or else over the table, or the ranges imply them."""
        if named := dice_in(self.block.head):
            return _fitted(named[0], rows, self.block.head)
        for text in self.above:
            fits = [fit for dice in dice_in(text) if _covers(*(fit := _fitted(dice, rows, text)))]
            if len({str(dice).removeprefix("1") for dice, _ in fits}) > 1:
                either = " or ".join(dict.fromkeys(str(dice) for dice, _ in fits))
                raise Malformed(f"It may be rolled on {either}. Put its dice over the ranges.")
            if fits:
                return fits[0]
        if rows[-1].high == 0 < rows[0].low:  # a d10's last face
            rows = [*rows[:-1], replace(rows[-1], low=rows[-1].low or 10, high=10)]
        dice = ranges.implied_dice(rows)
        if dice.constant > 0 or dice.constant < -1:
            low, high = dice.span()
            raise Malformed(
                f"Several dice give {low} to {high}. Put yours over the ranges, such as d4+d6."
            )
        return dice, rows


def _fitted(named: str, rows: list[Row], said: str) -> tuple[Notation, list[Row]]:
    dice, first, last = (
        Notation(named),
        min(rows, key=lambda r: r.low),
        max(rows, key=lambda r: r.high),
    )
    if (
        dice.die in (10, 100) and first.low == 0 and last.high < dice.die
    ):  # its 0 is its highest face
        rows = [replace(row, low=1) if row is first else row for row in rows if row.high]
        return dice, [*rows, replace(first, low=dice.die, high=dice.die)]
    if re.search(
        r"d\d+\s*(?:\+|±|plus\b)\s*(?![\s\d]|d\d)", said.lower()
    ):  # a modifier is to be added
        rows = [replace(row, low=-OPEN_END) if row is first else row for row in rows]
        rows = [replace(row, high=OPEN_END) if row.high == last.high else row for row in rows]
    return dice, rows


def _covers(dice: Notation, rows: list[Row]) -> bool:
    """Whether some dice reach the first row and the last, and go no further."""
    first, last = min(rows, key=lambda row: row.low), max(rows, key=lambda row: row.high)
    low, high = dice.span()
    return first.low <= low <= first.high and (
        last.low <= high <= last.high or last.high == OPEN_END
    )


def _in_order(rows: list[Row], above: Sequence[str]) -> tuple[Notation, list[Row]]:
    """Rows with no numbers are equally likely, unless dice are named that have a total for each."""
    for dice in (Notation(named) for text in above for named in dice_in(text)):
        totals = ranges.totals(dice)
        if len(totals) == len(rows):
            return dice, [replace(row, low=n, high=n) for row, n in zip(rows, totals, strict=True)]
    return ranges.one_die(rows), rows


def _joined(heads: Sequence[str], cells: Sequence[str]) -> str:
    """A row's results, as one text. A figure under the name of a coin is a sum of money."""
    filled = [(head, cell) for head, cell in zip(heads, cells, strict=True) if not is_blank(cell)]
    if filled and all(is_money(f"1 {head}") for head, _ in filled):
        return " ".join(f"{cell} {head}" for head, cell in filled)
    return " — ".join(f"{cell} {head}" if is_money(f"1 {head}") else cell for head, cell in filled)


def _weight(cell: str) -> Fraction:
    number = cell.removesuffix("%").strip()
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", number) and not number.endswith("000"):
        raise Malformed(
            f"The weight {quote(cell)} may be thousands or a fraction. Write it plainly."
        )
    if not re.fullmatch(r"\d{1,6}([.,]\d{1,2})?|0[.,]\d{3}", number, re.ASCII):
        raise Malformed(f"{quote(cell)} is not a weight. Write a plain number, such as 3.")
    return Fraction(number.replace(",", "."))
