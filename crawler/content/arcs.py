"""The shape of a campaign's story: the clocks that run through it, and the ways it can end."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from crawler.content.effects import Effect
from crawler.content.terms import Count

Segments = Annotated[int, Meta(ge=1, le=100)]


@dataclass(slots=True, kw_only=True)
class Phase:
    """What is so once a clock has reached a segment."""

    at: Segments
    text: str = ""
    effects: list[Effect] = field(default_factory=list)
    places: dict[str, str] = field(default_factory=dict)
    """What is found on coming to each place."""
    people: dict[str, str] = field(default_factory=dict)
    """What has become of each person, told on coming to their home."""
    encounters: list[str] = field(default_factory=list)
    """Rows that now and then take the place of the usual encounter."""


@dataclass(slots=True, kw_only=True)
class Clock:
    name: Annotated[str, Meta(min_length=1, max_length=40)]
    segments: Segments = 6
    every_days: Count = 1
    phases: list[Phase] = field(default_factory=list)


@dataclass(slots=True, kw_only=True)
class Ending:
    """The first of a campaign's whose terms all hold is the one that is told."""

    name: str
    text: str
    when: Literal["success", "death"] = "success"
    below: dict[str, int] = field(default_factory=dict)
    """Clocks, each with the segment that it must not have reached."""
    standing: dict[str, int] = field(default_factory=dict)
    regard: dict[str, int] = field(default_factory=dict)
    overcome: list[str] = field(default_factory=list)
    found: list[str] = field(default_factory=list)
    """Places at which what is Hidden must have been found."""
