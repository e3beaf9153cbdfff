"""A document's entries as data: JSON and CSV."""

import csv
import io
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from crawler.state.entries import Entry
from crawler.story import briefing
from crawler.story.document import Document, ToldByDetail, secret_of

BOM = "\ufeff"
"""Tells Excel that a file is UTF-8."""

_DICE_KEYS = ("detail", "rolls", "dice", "die")
_COLUMNS = (
    "day", "hour", "at", "terrain", "weather", "kind", "name", "text", "detail", "secret",
    "choices",
)  # fmt: skip


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode() + "\n"


def csv_lines(rows: Iterable[Iterable[object]]) -> str:
    """CSV in which no cell is a formula."""
    out = io.StringIO()
    csv.writer(out).writerows(map(_as_text, row) for row in rows)
    return out.getvalue()


def _as_text(cell: object) -> object:
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell


def _event(entry: Entry, document: Document) -> dict[str, Any]:
    event = entry.as_json()
    if document.dice:
        return event
    text = entry.text or (entry.detail if isinstance(entry.event, ToldByDetail) else "")
    return {key: value for key, value in event.items() if key not in _DICE_KEYS} | {"text": text}


def _spares(document: Document) -> dict[str, list[Entry]]:
    return {
        terrain: [entry for passage in passages for entry in passage.entries]
        for terrain, passages in document.spares.items()
    }


def write_json(document: Document) -> Iterator[str]:
    """In pieces, since a long log's JSON is far larger than its entries."""
    spares = {
        terrain: [_event(entry, document) for entry in entries]
        for terrain, entries in _spares(document).items()
    }
    head = {"title": document.title, "preface": document.preface}
    yield to_json(head | ({"spares": spares} if spares else {}))[:-2] + ',"events":['
    for number, entry in enumerate(document.entries):
        yield ("," if number else "") + to_json(_event(entry, document))
    yield "]}\n"


def write_csv(document: Document) -> str:
    """A row for each entry. Spare encounters come last, with a terrain but no time or place."""
    secret = not document.view.is_referee
    left_out = {"detail": not document.dice, "secret": secret, "choices": secret}
    columns = [column for column in _COLUMNS if not left_out.get(column)]

    def row(entry: Entry, **instead: str) -> list[object]:
        choices = "\n".join(briefing.choices(entry))
        cells = _event(entry, document) | {"choices": choices, "secret": secret_of(entry)} | instead
        return [cells.get(column, "") for column in columns]

    spares = (entry for entries in _spares(document).values() for entry in entries)
    return (
        BOM
        + csv_lines([columns])
        + csv_lines(map(row, document.entries))
        + csv_lines(row(entry, day="spare", hour="", at="", weather="") for entry in spares)
    )
