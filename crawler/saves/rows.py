"""An entry as a row of the table `events`, and back."""

from collections.abc import Sequence
from typing import Any, Final

import msgspec

from crawler.base.hexes import Grid
from crawler.state.entries import Entry

_PLAIN: Final = ("kind", "day", "hour", "at", "terrain", "weather", "text", "detail", "played_at")
COLUMNS: Final = (*_PLAIN, "data", "secret", "rolls", "sight", "layout")
_encoder = msgspec.json.Encoder(enc_hook=str)


def to_json(value: object) -> str:
    return _encoder.encode(value).decode()


def of(entry: Entry) -> list[object]:
    nested = *entry.data(), entry.rolls, entry.sight, entry.layout
    return [*(getattr(entry, column) for column in _PLAIN), *map(to_json, nested)]


def entry(row: Sequence[Any], grid: Grid) -> Entry:
    """Raises msgspec.DecodeError if the row is damaged."""
    data, secret, rolls, sight, layout = map(msgspec.json.decode, row[len(_PLAIN) :])
    keys, place = data | secret, data.get("place") or ""
    fields = keys | dict(zip(_PLAIN, row, strict=False))
    fields["event"] = keys | {"kind": row[0], "place": grid.parse(place) if place else None}
    fields |= {"place": place, "rolls": rolls, "sight": sight, "layout": layout}
    return msgspec.convert(fields, Entry, str_keys=True)
