"""What the party may not know: the `Land`."""

from dataclasses import dataclass, field
from typing import Final

from crawler.base.hexes import Cell
from crawler.state import Drawn, Tale
from crawler.state.records import Dealings, Person

REVEALED: Final = 1
VISITED: Final = 2
SEARCHED: Final = 1
FORAGED: Final = 2


@dataclass(slots=True, kw_only=True)
class Land:
    """What has become of the map, and what it holds in store. The dicts' values are only ever
    replaced, never changed in place, so that a save can write just what a turn touched."""

    waiting: list[Drawn | Tale] = field(default_factory=list)
    """What comes once the open scene is over."""
    edition: int = 0
    """How many times the campaign has been updated."""
    wilds_call: str = ""
    """The Referee's word on the next Wilds roll."""
    intents: dict[str, str] = field(default_factory=dict)
    """What a good parley leads to, by the name of a creature that is being met."""

    veer: int = 0
    """While the party is lost: 1 if its steps turn clockwise, or -1."""
    drift: int = 0
    """Where it truly is, less `State.at`, which is where it believes that it is."""
    mistaken: dict[Cell, str] = field(default_factory=dict)
    """The terrain that it has seen meanwhile, by where it has drawn that on its map."""
    strayed: dict[Cell, int] = field(default_factory=dict)
    """Where it has truly been meanwhile."""

    fold: int = 0
    """How the last recursion laid out the land: see `Atlas.terrain_at`."""
    kept: dict[Cell, int] = field(default_factory=dict)
    """The hexes that it spared, each with the fold that it still shows."""
    reshaped: dict[Cell, str] = field(default_factory=dict)
    """The terrain of each sub-hex that a scene has changed."""
    anchors: dict[Cell, int] = field(default_factory=dict)
    known: dict[Cell, int] = field(default_factory=dict)
    hidden: dict[Cell, int] = field(default_factory=dict)
    """What the Referee has taken off the party's map. It counts until it is seen again."""
    spent: dict[Cell, int] = field(default_factory=dict)
    portals: dict[Cell, int] = field(default_factory=dict)
    landmarks: dict[Cell, str] = field(default_factory=dict)
    shut: dict[Cell, int] = field(default_factory=dict)
    """For each cell, a bit for each direction in which the path is closed."""
    opened: dict[Cell, int] = field(default_factory=dict)
    """Likewise, where a quick path has opened."""
    fords: dict[Cell, int] = field(default_factory=dict)
    wards: dict[Cell, str] = field(default_factory=dict)
    places: dict[Cell, Dealings] = field(default_factory=dict)
    people: dict[str, Person] = field(default_factory=dict)
    known_kinds: dict[str, int] = field(default_factory=dict)
    """The creatures that the party has had dealings with."""
    lines_found: dict[str, int] = field(default_factory=dict)
    left: dict[Cell, dict[str, int]] = field(default_factory=dict)
    """Goods that lie where the party has left them."""
    secrets: dict[int, str] = field(default_factory=dict)
    """What lies at the end of each lead, by the number of its thread."""
