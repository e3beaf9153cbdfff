"""Roll tables in our own TOML."""

from typing import Any, Literal

from crawler.base.errors import Malformed
from crawler.base.names import printable
from crawler.base.notation import Notation
from crawler.base.tables import Row, Table
from crawler.content.terms import Count, Data
from crawler.files import ranges, shapes
from crawler.files.shapes import Complain, Key


class _Written(Data):
    source: Literal["printed", "house"] = "house"
    dice: Notation | None = None
    rows: Any = None
    weights: dict[str, Count] = {}


def read_own(name: str, raw: dict[str, Any]) -> Table:
    """One of the tables that we ship, which the tests have checked."""

    def fail(key: Key, message: str) -> None:
        raise Malformed(f"{name}: {message}")

    written = shapes.build(raw, _Written)
    table = _table(name, written, (), fail)
    assert table
    table.source = written.source
    return table


def read(name: str, raw: Any, complain: Complain) -> Table | None:
    key, complaints = ("tables", name), []

    def note(key: Key, message: str) -> None:
        complaints.append(message)
        complain(key, message)

    if isinstance(raw, list):
        raw = {"rows": raw}
    raw = shapes.tidy(raw, _Written, key, note)
    table = None if complaints else _table(name, shapes.build(raw, _Written), key, note)
    return None if complaints else table


def _table(name: str, written: _Written, key: Key, complain: Complain) -> Table | None:
    if written.dice and not written.dice.terms:
        complain((*key, "dice"), f'{written.dice} rolls nothing. Write dice like "d6" or "2d6".')
        return None
    rows: list[Row] = []
    given = written.rows
    if written.weights and given is None:
        rows = ranges.weighted([(text, weight, 0) for text, weight in written.weights.items()])
    elif isinstance(given, list) and all(isinstance(text, str | int) for text in given):
        totals = ranges.totals(written.dice) if written.dice else range(1, 2)
        if len(totals) != len(given):
            totals = range(totals[0], totals[0] + len(given))
        rows = [
            Row(total, total, printable(str(text)))
            for total, text in zip(totals, given, strict=True)
        ]
    elif isinstance(given, dict) and all(isinstance(text, str | int) for text in given.values()):
        for cell, text in given.items():
            try:
                rows += ranges.rows_of(cell, printable(str(text)))
            except Malformed as error:
                complain((*key, "rows", cell), str(error))
        if given and not rows:
            return None
    if not rows or (written.weights and given is not None):
        complain(key, 'Give it rows = ["a", "b"], or rows = { 1-5 = "a", 6 = "b" }, or weights.')
        return None
    try:
        return Table(name, written.dice or _dice_for(rows, isinstance(given, dict)), rows)
    except Malformed as error:
        complain(key, str(error))
        return None


def _dice_for(rows: list[Row], by_range: bool) -> Notation:
    return ranges.implied_dice(rows) if by_range else ranges.one_die(rows)
