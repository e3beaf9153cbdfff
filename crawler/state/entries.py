"""One entry in a journal."""

from typing import Any, NamedTuple

from msgspec import Struct

from crawler.base.dice import Roll

ASIDES = ("note", "ask", "roll")
"""The player's own words and rolls, which are no part of the journey."""

Sighting = tuple[str, str, str] | None
"""A sub-hex's terrain, and its site's kind and name; or None as it returns to the fog."""


class Layout(Struct, gc=False):
    """How the land lies after it has been remade: these fields of `Land`."""

    fold: int
    kept: dict[int, int]
    reshaped: dict[int, str] = {}


class Entry(Struct, kw_only=True, gc=False):
    """An event, with its time and place and its finished words."""

    kind: str
    day: int
    hour: int
    at: str
    terrain: str
    weather: str
    text: str
    """The narrator's prose. Bookkeeping has none."""
    detail: str
    """The same event as dice and numbers."""
    data: dict[str, Any]
    secret: dict[str, Any]
    """What only the Referee may read."""
    rolls: list[Roll]
    """The dice rolled since the entry before."""
    sight: dict[int, Sighting]
    """How the party's map changed, by cell."""
    layout: Layout | None = None
    played_at: str = ""

    @property
    def time(self) -> str:
        return f"{self.hour:02}:00"

    def as_json(self, referee: bool = False) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "day": self.day,
            "hour": self.hour,
            "at": self.at,
            "terrain": self.terrain,
            "weather": self.weather,
            "text": self.text,
            "detail": self.detail,
            **self.data,
            **(self.secret if referee else {}),
            "rolls": [roll._asdict() for roll in self.rolls],
        }


class Change(NamedTuple):
    """One fact of a save, before and after a turn, as JSON. None means that there is none."""

    book: str
    key: str | int
    before: str | None
    after: str | None


class Turn(NamedTuple):
    action: str
    entries: list[Entry]
    changes: list[Change]

    @property
    def is_aside(self) -> bool:
        return any(entry.kind in ASIDES for entry in self.entries)
