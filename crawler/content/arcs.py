"""The shape of a campaign's story: the clocks that run through it, and the ways it can end."""

from typing import Annotated, Literal

from msgspec import Meta

from crawler.content.effects import Effect
from crawler.content.terms import Count, Data

Segments = Annotated[int, Meta(ge=1, le=100)]


class Phase(Data):
    """What is so once a clock has reached a segment."""

    at: Segments
    text: str = ""
    effects: list[Effect] = []
    places: dict[str, str] = {}
    """What is found on coming to each place."""
    people: dict[str, str] = {}
    """What has become of each person, told on coming to their home."""
    encounters: list[str] = []
    """Rows that now and then take the place of the usual encounter."""


class Clock(Data):
    name: Annotated[str, Meta(min_length=1, max_length=40)]
    segments: Segments = 6
    every_days: Count = 1
    phases: list[Phase] = []


class Ending(Data):
    """The first of a campaign's whose terms all hold is the one that is told."""

    name: str
    text: str
    when: Literal["success", "death"] = "success"
    below: dict[str, int] = {}
    """Clocks, each with the segment that it must not have reached."""
    standing: dict[str, int] = {}
    regard: dict[str, int] = {}
    overcome: list[str] = []
    found: list[str] = []
    """Places at which what is Hidden must have been found."""
