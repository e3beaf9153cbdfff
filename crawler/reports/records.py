"""A document's entries as data: JSON and CSV."""

import csv
import io
from collections.abc import Iterable
from typing import Any

import msgspec

from crawler.reports.document import Document

BOM = "\ufeff"
"""Tells Excel that a file is UTF-8."""

_DICE_KEYS = ("detail", "rolls", "dice", "die")
_COLUMNS = ("day", "hour", "at", "terrain", "weather", "kind", "name", "text", "detail", "secret")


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


def _events(document: Document) -> Iterable[dict[str, Any]]:
    for entry in document.entries:
        event = entry.as_json(document.referee)
        yield event if document.dice else {k: v for k, v in event.items() if k not in _DICE_KEYS}


def write_json(document: Document) -> str:
    encode = msgspec.json.encode
    whole: dict[str, object] = {
        "title": document.title,
        "preface": document.preface,
        "events": [msgspec.Raw(encode(event)) for event in _events(document)],
    }
    if document.spares:
        whole["spares"] = {
            terrain: [entry.as_json(referee=True) for each in passages for entry in each.entries]
            for terrain, passages in document.spares.items()
        }
    return to_json(whole)


def write_csv(document: Document) -> str:
    left_out = {"detail": not document.dice, "secret": not document.referee}
    columns = [column for column in _COLUMNS if not left_out.get(column)]
    rows = ([event.get(column, "") for column in columns] for event in _events(document))
    return BOM + csv_lines([columns]) + csv_lines(rows)
