"""What a campaign is made from, as a save keeps it."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from crawler.base import hexes
from crawler.base.circumstances import When
from crawler.base.tables import Table
from crawler.content.arcs import Clock, Ending
from crawler.content.calendar import Calendar
from crawler.content.challenges import Challenge
from crawler.content.characters import Traveller
from crawler.content.terms import Count, Data
from crawler.state import Tale
from crawler.state.known import Progress, Thread
from crawler.state.party import Party
from crawler.state.records import Person
from crawler.world.drawn_map import Region, Rivers


class Faction(Data):
    standing: int = 0
    members: list[str] = []


class Recursion(Data):
    every_days: Count = 0


class Generation(Data):
    size: str = "12x9"
    seed: str = ""
    """By default, the journey's."""
    heart: bool = True
    """Whether the greatest forest darkens into Dead and Bleak Forest."""
    stocked: bool = True


class Settings(Data):
    """A campaign file's keys. docs/campaigns.md says what each one does."""

    title: Annotated[str, Meta(max_length=80)] = "A journey"
    about: str = ""
    opening: str = ""
    ending: str = ""
    map: str = ""
    key: str = ""
    generate: Generation | None = None
    sub_hexes: Literal[1, 7, 19, 37] | None = None
    hex_miles: Annotated[float, Meta(ge=0.1, le=1000)] = hexes.USUAL_MILES
    rivers: Rivers = "fordable"
    start: str = ""
    goal: str = ""
    procedure: str = "sigil"
    bestiary: bool = True
    date: str = ""
    calendar: Calendar | None = None
    weather: str | None = None
    hour: Annotated[int, Meta(ge=0, le=23)] = 6
    region: Region | None = None
    regions: dict[str, list[str]] = {}
    safe_regions: Literal["disregard", "skip"] = "disregard"
    fog: bool = True
    revealed: list[str] = []
    party: Traveller | None = None
    recursion: Recursion | None = None
    challenges: list[Challenge] = []
    factions: dict[str, Faction] = {}
    clocks: list[Clock] = []
    endings: list[Ending] = []
    opening_hint: bool = False
    include: list[str] = []
    replace: dict[str, str] = {}
    encounters: dict[When, str] = {}


class Origin(Data):
    """What a campaign was loaded from, so that it can be loaded again."""

    campaign: str | None = None
    map_file: str | None = None
    settings: list[str] = []


class Veterans(Struct, gc=False):
    """A party as it comes from another journey, with what it owes and whom it knows."""

    party: Party
    threads: list[Thread]
    """Each is due so many Marks after the outset."""
    people: dict[str, Person]
    standing: dict[str, int]
    met: dict[str, int]
    memories: dict[str, Tale]
    clocks: dict[str, Progress] = {}
    """Only the player's own."""


class Extras(Data):
    """The user's own content, which travels with a save."""

    sections: dict[str, Any] = {}
    tables: list[Table] = []
    origin: Origin | None = None
    is_sigil: bool = True
    bestiary: bool = True
    veterans: Veterans | None = None
