"""Turning a grid of cells, from Markdown or a spreadsheet, into roll tables."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from math import lcm
from typing import Final, NamedTuple

from crawler.base.errors import Malformed
from crawler.base.names import name_key, quote
from crawler.base.notation import PLAIN_DASHES, Notation
from crawler.base.tables import Row, Table
from crawler.files import ranges
from crawler.files.findings import Findings, at_line

_DICE: Final = re.compile(
    r"(?<![a-z\d])\d*d(?:\d+|%)(?:k[hl]\d*)?(?:\s*[;+-]\s*(?:\d*d\d+|\d+))*(?![a-z\d])"
)
_RANGE_HEADS: Final = {"roll", "rolls", "range", "die", "dice", "total", "rolled", "dieroll"}
_WEIGHT_HEADS: Final = {"weight", "weights"}
_BOUND_HEADS: Final = [("min", "max"), ("from", "to"), ("low", "high")]


class Line(NamedTuple):
    number: int
    cells: list[str]


@dataclass
class Read:
    """A table from another tool's file, whose links are not yet followed."""

    name: str
    table: Table | None
    aliases: list[str] = field(default_factory=list)
    findings: Findings = field(default_factory=Findings)
    rank: int = 0
    """How well it stands for its file: 2 if it has dice, 1 if not, 0 for one column of several."""


def _dice_in(head: str) -> str:
    found = _DICE.search(head.translate(PLAIN_DASHES).lower())
    return found[0] if found else ""


def is_heading(cell: str) -> bool:
    """Whether a cell would head a column of ranges or weights."""
    word = name_key(cell)
    is_dice = len(cell) < 30 and bool(_dice_in(cell))
    return is_dice or word in _RANGE_HEADS | _WEIGHT_HEADS or word in dict(_BOUND_HEADS)


def is_range(cell: str) -> bool:
    return ranges.spans(cell) is not None or ranges.is_date(cell)


def read(name: str, header: list[str], body: list[Line], file: object) -> list[Read]:
    """The table in a grid and, if it has several columns of results, one for each."""
    header, body = _join_bounds(*_unstack(header, body))
    body = [line for line in body if any(line.cells) and line.cells != header]
    heads = [name_key(head) for head in header]
    weights = next((n for n, head in enumerate(heads) if head in _WEIGHT_HEADS), None)
    rolls = _range_column(header, body, weights)
    if weights is not None and body[1:] and _is_sum(body[-1].cells):
        body = body[:-1]
    columns = [
        n for n in range(len(header))
        if n not in (rolls, weights) and any(line.cells[n] for line in body)
    ]  # fmt: skip
    if not columns:
        return []

    def table(title: str, of: list[int], rank: int, aliases: list[str]) -> Read:
        found = Read(title, None, aliases, rank=rank)
        texts = [" — ".join(filter(None, (line.cells[n] for n in of))) for line in body]
        where = f"table {quote(title)}"
        rows = _rows(body, texts, rolls, weights, file, where, found.findings)
        try:
            if not found.findings.problems:
                found.table = Table(title, _dice(header, rows, rolls), rows)
        except Malformed as error:
            found.findings.problem(f"{at_line(file, body[0].number)}, {where}", str(error))
        return found

    whole = table(name, columns, 1 if rolls is None and weights is None else 2, [])
    if len(columns) == 1:
        whole.aliases.append(header[columns[0]])
    if len(columns) == 1 or whole.table is None:
        return [whole]
    titles = {n: header[n] or f"column {n + 1}" for n in columns}
    return [whole, *(table(f"{name}: {title}", [n], 0, [title]) for n, title in titles.items())]


def _is_sum(cells: list[str]) -> bool:
    """Whether a row only adds up the weights above it."""
    words = {name_key(cell).rstrip(":") for cell in cells if any(map(str.isalpha, cell))}
    return bool(words) and words <= {"total", "sum", "grandtotal"}


def _unstack(header: list[str], body: list[Line]) -> tuple[list[str], list[Line]]:
    """Books print a long table as two halves side by side."""
    for width in range(2, len(header) // 2 + 1):
        times, odd = divmod(len(header), width)
        if not odd and header == header[:width] * times and is_heading(header[0]):
            starts = range(0, len(header), width)
            halves = [Line(n, cells[at : at + width]) for at in starts for n, cells in body]
            return header[:width], halves
    return header, body


def _join_bounds(header: list[str], body: list[Line]) -> tuple[list[str], list[Line]]:
    """Make one column of ranges from columns headed Min and Max."""
    heads = [name_key(head) for head in header]
    for low, high in _BOUND_HEADS:
        if low in heads and high in heads:
            a, b = heads.index(low), heads.index(high)
            rest = [n for n in range(len(header)) if n not in (a, b)]
            return ["Roll", *(header[n] for n in rest)], [
                Line(n, ["-".join(filter(None, (row[a], row[b]))), *(row[c] for c in rest)])
                for n, row in body
            ]
    return header, body


def _range_column(header: list[str], body: list[Line], weights: int | None) -> int | None:
    for column, head in enumerate(header):
        found = sum(is_range(line.cells[column]) for line in body)
        if column == weights or not found:
            continue
        if is_heading(head) or (column == 0 and not head and found * 2 > len(body)):
            return column
    cells = [line.cells[0] for line in body]
    numbers = [cell for cell in cells if is_range(cell)]
    if weights is None and len(numbers) * 2 > len(cells):
        # Under some other heading, numbers are ranges if any is wide or a date, or if they count.
        if not all(cell.isdecimal() for cell in numbers):
            return 0
        first = int(numbers[0]) if numbers[1:] else 1
        return 0 if list(map(int, numbers)) == list(range(first, first + len(numbers))) else None
    return None


def _rows(
    body: list[Line],
    texts: list[str],
    rolls: int | None,
    weights: int | None,
    file: object,
    table: str,
    findings: Findings,
) -> list[Row]:
    rows, shares = [], []
    for (number, cells), text in zip(body, texts, strict=True):
        try:
            if rolls is not None:
                rows += ranges.rows_of(cells[rolls], text, number)
            else:
                shares.append(Fraction(1) if weights is None else _weight(cells[weights]))
        except Malformed as error:
            findings.problem(f"{at_line(file, number)}, {table}", str(error))
    if rolls is not None or findings.problems:
        return rows
    scale = lcm(*(share.denominator for share in shares))
    lines = zip(texts, shares, body, strict=True)
    return ranges.weighted([(text, int(share * scale), line.number) for text, share, line in lines])


def _weight(cell: str) -> Fraction:
    number = cell.removesuffix("%").strip()
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", number) and not number.endswith("000"):
        raise Malformed(
            f"The weight {quote(cell)} may be thousands or a fraction. Write it plainly."
        )
    if not re.fullmatch(r"\d{1,6}([.,]\d{1,2})?|0[.,]\d{3}", number, re.ASCII):
        raise Malformed(f"{quote(cell)} is not a weight. Write a plain number, such as 3.")
    return Fraction(number.replace(",", "."))


def _dice(header: list[str], rows: list[Row], rolls: int | None) -> Notation:
    if not rows:
        raise Malformed("Every weight is 0. Give a row more than that.")
    if rolls is None:
        return ranges.one_die(rows)
    named = _dice_in(header[rolls])
    return Notation(named) if named else ranges.implied_dice(rows)
