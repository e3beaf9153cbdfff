"""Records that are replaced whole, and never changed in place."""

from msgspec import Struct

from crawler.base.hexes import Cell


class Job(Struct, frozen=True):
    """Work from the key, and where its pay is to be had."""

    home: Cell
    pay: int
    done: bool = False


class Dealings(Struct, frozen=True, omit_defaults=True):
    """What has passed between the party and a place."""

    entered: bool = False
    """The party has been in its hex."""
    reached: bool = False
    """It has stood at the place itself."""
    shown: bool = False
    """The map's hidden site there is found."""
    searched: bool = False
    """What the key calls Hidden is found."""
    cleared: bool = False
    revealed: bool = False
    """Its Secret is told."""
    read: bool = False
    heard: int = 0
    hired: int = 0
    bought: dict[str, int] = {}
    recruited: bool = False
    trained: bool = False
    felt: dict[str, int] = {}
    """For each clock, the latest phase that has been told here."""


class Person(Struct, frozen=True, omit_defaults=True):
    """Somebody with a name, as the party knows them."""

    about: str = ""
    want: str = ""
    home: Cell | None = None
    regard: int = 0
    memory: str = ""
    """What they remember the party by, to follow "remembers that"."""
    kind: str = ""
    """The scene or the creature as which they are met."""
    seen_on: int = 0
    felt: dict[str, int] = {}
    is_own: bool = False
    """The player has made them up."""
