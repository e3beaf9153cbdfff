"""Turning a grid of cells, from Markdown or a spreadsheet, into roll tables.

`columns.py` finds which cells are ranges. This finds the dice, and makes the rows.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import lcm
from typing import Final

from msgspec.structs import replace

from crawler.base import circumstances as by
from crawler.base.errors import Malformed
from crawler.base.names import name_key, quote
from crawler.base.notation import Notation
from crawler.base.tables import OPEN_END, Row, Table
from crawler.content.goods import is_money
from crawler.files import columns, ranges
from crawler.files.columns import Block, GridLine, dice_in, is_blank
from crawler.files.findings import Findings, at_line

_EACH_COLUMN: Final = re.compile(r"(?i)\b(each|every|per) column|\bseparately\b|\bindependently\b")
_WITH_MODIFIER: Final = re.compile(r"(?i)d\d+\s*(?:\+|±|plus\b)\s*(?![\s\d]|d\d)")
_NOT_NAME: Final = re.compile(
    r"(?i)\s?[(\[](?:roll )?\d*d[\d%f][^()\[\]]*[)\]]|^\d*d\d+ | \d*d\d+$|:$"
)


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
    reads = []
    for block in blocks:
        part = _Reader(block, file, above).tables(f"{name}: {block.title}")
        for whole in part[:1]:
            whole.aliases.append(block.title)
        reads += part
    return reads


def name_in(title: str) -> str:
    """A table's title without its dice: `Weather`, for `Weather (2d6)`."""
    return _NOT_NAME.sub("", title) or title


def by_circumstance(reads: list[Read], seasons: Iterable[str] = ()) -> list[Read]:
    """Where there are `Moor: Day` and `Moor: Night`, `Moor` is whichever fits the hour. So it is
    with the seasons: the usual four, or some others."""
    named, added = {each.name: each for each in reads}, []
    for kind in {"day", "night"}, {*by.SEASONS, *map(by.word, seasons)}:
        sets: dict[str, dict[str, Table]] = {}
        for each in reads:
            name, _, last = each.name.rpartition(": ")
            if name and each.table and kind.issuperset(words := circumstances_in(last)):
                sets.setdefault(name, {}).update(dict.fromkeys(words, each.table))
        for name, variants in sets.items():
            if len({table.name for table in variants.values()}) > 1:
                if name not in named:
                    added.append(named.setdefault(name, Read(name, None, rank=3)))
                usual = variants.get("day") or named[name].table or next(iter(variants.values()))
                named[name].table = replace(usual, name=name, variants=variants)
    return reads + added


def circumstances_in(heading: str) -> list[str]:
    """The words of a heading such as `Night` or `Spring / Fall`."""
    return [by.word(part) for part in re.split(r"[/&,]| and ", heading)]


def is_circumstance(heading: str) -> bool:
    return {"day", "night", *by.SEASONS}.issuperset(circumstances_in(heading))


class _Reader:
    def __init__(self, block: Block, file: object, above: Sequence[str]) -> None:
        self.block, self.file, self.above = block, file, above

    def tables(self, name: str) -> list[Read]:
        heads, lines = self.block.heads, self.block.lines
        whole = self._table(name, [_joined(heads, line.cells) for line in lines])
        if whole.table is None and not whole.findings.problems:
            return []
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
        return [whole, *singles.values()]

    def _table(self, name: str, texts: list[str]) -> Read:
        found, block = Read(name, None), self.block
        rows, shares = list[Row](), list[Fraction]()

        def refuse(line: GridLine, error: Malformed) -> None:
            where = f"{at_line(self.file, line.number)}, table {quote(name)}"
            found.findings.problem(where, str(error))

        for key, line, text in zip(block.keys, block.lines, texts, strict=True):
            try:
                if block.kind == "ranges":
                    rows += ranges.rows_of(key, text, line.number)
                else:
                    shares.append(_weight(key) if block.kind else Fraction(1))
            except Malformed as error:
                refuse(line, error)
        if not found.findings.problems:
            try:
                rolled = self._with_dice(rows) if rows else self._weighted(texts, shares)
                found.table = Table(name, *rolled) if rolled else None
            except Malformed as error:
                refuse(block.lines[0], error)
        return found

    def _weighted(self, texts: list[str], shares: list[Fraction]) -> tuple[Notation, list[Row]]:
        scale = lcm(*(share.denominator for share in shares))
        lines = zip(texts, shares, self.block.lines, strict=True)
        rows = ranges.weighted([(text, int(n * scale), line.number) for text, n, line in lines])
        if not rows:
            raise Malformed("Every weight is 0. Give a row more than that.")
        return (ranges.one_die(rows), rows) if self.block.kind else _in_order(rows, self.above)

    def _with_dice(self, rows: list[Row]) -> tuple[Notation, list[Row]] | None:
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
        head = self.block.head
        if dice.constant and len(name_key(head)) > 1 and not columns.is_heading(head):
            return None  # it is looked up by Level or the like, and not rolled
        if dice.constant > 0 or dice.constant < -1:
            low, high = dice.span()
            raise Malformed(
                f"Several dice give {low} to {high}. Put yours over the ranges, such as d4+d6."
            )
        return dice, rows


def _fitted(named: str, rows: list[Row], said: str) -> tuple[Notation, list[Row]]:
    dice = Notation(named)
    first, last = min(rows, key=lambda row: row.low), max(rows, key=lambda row: row.high)
    if dice.die in (10, 100) and first.low == 0 and last.high < dice.die:
        # The 0 on such a die is its highest face.
        rows = [replace(row, low=1) if row is first else row for row in rows if row.high]
        return dice, [*rows, replace(first, low=dice.die, high=dice.die)]
    if _WITH_MODIFIER.search(said):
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
