"""A map as it is written down."""

from typing import Final, Literal, get_args

import msgspec

from crawler.base.hexes import Cell

MOST_SUB_HEXES: Final = 500_000
SETTLEMENT: Final = "settlement"
ROADS: Final = ("road", "trail")
"""The kinds of line that are walked as roads."""

Region = Literal["safe", "ordinary", "dangerous", "haunted"]
REGIONS: Final[tuple[Region, ...]] = get_args(Region)


class Site(msgspec.Struct, frozen=True, array_like=True):
    """Something at a place. A bare label has no kind."""

    kind: str
    name: str = ""

    def __str__(self) -> str:
        return self.name or self.kind.replace("-", " ")


class Line(msgspec.Struct, frozen=True):
    """A road, trail, river, canyon or border, through each of its hexes in turn."""

    kind: str
    hexes: list[Cell]
    name: str = ""


class DrawnMap(msgspec.Struct, kw_only=True):
    """All that a map file says. Hexes go by their centres."""

    sub_hexes: int = 7
    hexes: dict[Cell, str] = {}
    """Each hex's main terrain."""
    patches: dict[Cell, str] = {}
    """The terrain of each sub-hex that differs from its hex."""
    sites: dict[Cell, Site] = {}
    regions: dict[Cell, Region] = {}
    lines: list[Line] = []
    credit: str = ""
