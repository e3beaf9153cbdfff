"""A map as it is written down."""

from typing import Final, Literal, get_args

import msgspec

from crawler.base.hexes import USUAL_MILES, Cell
from crawler.world.key import KeyEntry

MOST_SUB_HEXES: Final = 500_000
SETTLEMENT: Final = "settlement"
ROADS: Final = ("road", "trail")
"""The kinds of line that are walked as roads."""

Rivers = Literal["fordable", "crossings"]
"""Whether a river can be forded anywhere, or passed only at its crossings."""
Region = Literal["safe", "ordinary", "dangerous", "haunted"]
REGIONS: Final[tuple[Region, ...]] = get_args(Region)


class Site(msgspec.Struct, frozen=True, array_like=True):
    """Something at a place. A bare label has no kind."""

    kind: str
    name: str = ""
    hidden: bool = False

    def __str__(self) -> str:
        return self.name or self.kind.replace("-", " ")


class Line(msgspec.Struct, frozen=True):
    """A road, trail, river, canyon or border, through each of its hexes in turn."""

    kind: str
    hexes: list[Cell]
    name: str = ""
    hidden: bool = False

    def __str__(self) -> str:
        return self.name or f"a {self.kind}"

    @property
    def mark(self) -> str:
        """What a journey remembers it by, which outlasts changes to other lines."""
        return f"{self.kind} {self.hexes[0]} {self.hexes[-1]}"


class DrawnMap(msgspec.Struct, kw_only=True):
    """All that a map file and its key say. Hexes go by their centres."""

    sub_hexes: int = 7
    hex_miles: float = USUAL_MILES
    rivers: Rivers = "fordable"
    hexes: dict[Cell, str] = {}
    """Each hex's main terrain."""
    patches: dict[Cell, str] = {}
    """The terrain of each sub-hex that differs from its hex."""
    sites: dict[Cell, Site] = {}
    regions: dict[Cell, Region] = {}
    lines: list[Line] = []
    credit: str = ""
    key: dict[Cell, KeyEntry] = {}
    preface: str = ""
    """What the key says before its first entry, which is the Referee's."""
