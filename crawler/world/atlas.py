"""A map laid out sub-hex by sub-hex, ready to be walked."""

from collections import Counter, deque
from collections.abc import Callable, Collection
from itertools import pairwise
from typing import TYPE_CHECKING, Literal

from crawler.base import hexes
from crawler.base.errors import Malformed
from crawler.base.hexes import STEPS, Cell, Hex
from crawler.world import lines
from crawler.world.drawn_map import ROADS, SETTLEMENT, DrawnMap, Line
from crawler.world.key import KeyEntry

if TYPE_CHECKING:
    from crawler.world.graph import MapGraph


class Atlas:
    """The world as drawn, and as any recursion redraws it. It never changes."""

    def __init__(
        self, drawn: DrawnMap, barriers: Collection[str], graph: "MapGraph | None" = None
    ) -> None:
        """`barriers` are the terrains that cannot be entered. A part of a larger map may share
        that one's `graph`."""
        self.drawn = drawn
        self.sites, self.key, self.regions = drawn.sites, drawn.key, drawn.regions
        self.grid = grid = hexes.grid(drawn.sub_hexes, drawn.hex_miles)
        self.terrain = {
            centre + offset: terrain
            for centre, terrain in drawn.hexes.items()
            for offset in grid.offsets
        } | drawn.patches
        self.runs = [(line, _run_of(line)) for line in drawn.lines]
        """Each line with the sub-hexes that it takes, in order, on the map or off it."""
        self.roads = self._cells_along(*ROADS)
        self.rivers = self._cells_along("river")
        # Two roads in whole hexes that touch may lie miles apart.
        self.paved = lines.among(self.roads) if grid.radius else lines.along(self._runs(*ROADS))
        self.banks: lines.Ways = {}
        """The steps that a river bars, on a map whose rivers are passed only at crossings."""
        self.crossings: dict[tuple[Cell, Cell], Literal["ford", "ferry"]] = {}
        self.needs_crossings = drawn.rivers == "crossings"
        if self.needs_crossings:
            self._lay_banks()
        self.barred = {cell for cell, terrain in self.terrain.items() if terrain in barriers}
        self.walkable = (self.terrain.keys() - self.barred) | self.roads
        self.named = {grid.hex_of(cell) for cell, site in drawn.sites.items() if site.name}
        self._barriers = barriers
        self.streams = lines.along(self._runs("river"))
        """The steps that follow a river."""
        self.trails = self.roads - self._cells_along("road")
        """Those of `roads` that are no more than a trail."""
        self.hidden_lines = [(line, run) for line, run in self.runs if line.hidden]
        self.lairs = self._lairs()
        self.mix = self._mix()
        self._places = {centre: grid.locate(centre) for centre in drawn.hexes}
        columns, rows = zip(*self._places.values() or [Hex(0, 0)], strict=True)
        self.corners = first, last = Hex(min(columns), min(rows)), Hex(max(columns), max(rows))
        """The north-west and south-east corners of the sheet."""
        self.size = last.column - first.column + 1, last.row - first.row + 1
        # Each of these is made when it is first wanted.
        self._in_sight: dict[Cell, list[Cell]] = {}
        self._wilds: dict[Cell, str] | None = None
        self._graph = graph

    def _lay_banks(self) -> None:
        """A road or a settlement bridges a river. A site may be a bridge, a ford or a ferry."""
        bridges = lines.along(self._runs(*ROADS))
        for cell, way in (step for run in self._runs("river") for step in lines.left_bank(run)):
            site, over = self.drawn.sites.get(cell), cell + STEPS[way]
            kind = site.kind if site and not site.hidden else ""
            if kind == "ford" or kind == "ferry":
                self.crossings[cell, over] = self.crossings[over, cell] = (
                    "ford" if kind == "ford" else "ferry"
                )
            elif kind != "bridge" and self.terrain.get(cell) != SETTLEMENT:
                if not lines.has(bridges, cell, way):
                    lines.mark(self.banks, cell, way)

    def _lairs(self) -> dict[Cell, list[KeyEntry]]:
        """For each hex, the keyed lairs that are in it or beside it."""
        lairs: dict[Cell, list[KeyEntry]] = {}
        for centre, entry in self.drawn.key.items():
            for near in (centre, *self.grid.hexes_around(centre)) if entry.lair else ():
                lairs.setdefault(near, []).append(entry)
        return lairs

    @property
    def graph(self) -> "MapGraph":
        from crawler.world.graph import MapGraph

        self._graph = self._graph or MapGraph(self.in_frame)
        return self._graph

    def joins(self, start: Cell, end: Cell, can_step: Callable[[Cell, Cell], bool]) -> bool:
        """Whether one place can be reached from another."""

        def cost(cell: Cell, to: Cell) -> int | None:
            return 1 if can_step(cell, to) else None

        # Any way will do, so the search may be greedy.
        greedy = self.graph.cheapest_path(start, end, cost, lambda at: 9 * hexes.distance(at, end))
        return greedy is not None

    def can_walk(self, cell: Cell, to: Cell) -> bool:
        """Whether a step can be taken on foot, on the map as it is drawn."""
        return to in self.walkable and not lines.has(self.banks, cell, STEPS.index(to - cell))

    def all_of(self, terrain: str) -> "Atlas":
        """A map of one hex, 0000, of some terrain."""
        return Atlas(DrawnMap(sub_hexes=self.grid.size, hexes={0: terrain}), self._barriers)

    def _mix(self) -> dict[str, float]:
        """The share of the land that each prevailing terrain has, the commonest first.

        It is counted in tenths, as anyone might know it, so that it gives no one hex away.
        """
        land = Counter(filter(self._is_wild, self.drawn.hexes.values()))
        tenths = {name: round(10 * number / land.total()) for name, number in land.items()}
        ranked = sorted((name for name in tenths if tenths[name]), key=lambda n: (-tenths[n], n))
        return {name: tenths[name] / sum(tenths.values()) for name in ranked} or {"plains": 1.0}

    def _runs(self, *kinds: str) -> list[list[Cell]]:
        return [run for line, run in self.runs if line.kind in kinds and not line.hidden]

    def _cells_along(self, *kinds: str) -> set[Cell]:
        return {cell for run in self._runs(*kinds) for cell in run if cell in self.terrain}

    def in_frame(self, cell: Cell) -> bool:
        """Whether a cell lies between the sheet's corners, even in a hole."""
        if cell in self.terrain:
            return True
        (first, last), (column, row) = self.corners, self.grid.locate(cell)
        return first.column <= column <= last.column and first.row <= row <= last.row

    def off_the_map(self, address: str) -> Malformed:
        first, last = self.corners
        return Malformed(f"{address} is not on the map, which runs from {first} to {last}.")

    def in_sight(self, cell: Cell) -> list[Cell]:
        """The neighbours that are always seen from a cell: water, the far bank, the road ahead."""
        seen = self._in_sight.get(cell)
        if seen is None:
            seen = self._in_sight[cell] = [
                near
                for way, near in enumerate(hexes.neighbours(cell))
                if near in self.terrain
                and (
                    near in self.barred
                    or any(lines.has(w, cell, way) for w in (self.paved, self.banks))
                )
            ]
        return seen

    def terrain_at(self, cell: Cell, fold: int) -> str:
        """A sub-hex's terrain after the land has been folded.

        A recursion slides the whole sheet across itself, wrapping at the edges, and may turn it
        half round. That keeps the map's own mix of terrain and the shapes of its woods and
        ranges, and it costs nothing until a place is looked at. Fold 0 is the map as drawn.
        """
        if not fold or cell in self.barred:
            return self.terrain[cell]
        centre = self.grid.hex_of(cell)
        source = self._source(centre, fold)
        terrain = self.terrain.get(source + (centre - cell if fold < 0 else cell - centre))
        return terrain if terrain and self._is_wild(terrain) else self._nearest_wild(source)

    def main_terrain(self, centre: Cell, fold: int) -> str:
        """A hex's main terrain after the land has been folded."""
        drawn = self.drawn.hexes[centre]
        if not fold or drawn in self._barriers:
            return drawn
        return self._nearest_wild(self._source(centre, fold))

    def fold(self, east: int, south: int, turned: bool) -> int:
        """The fold that slides the land by so many hexes."""
        width, height = self.size
        number = 1 + east % width + south % height * width
        return -number if turned else number

    def _source(self, centre: Cell, fold: int) -> Cell:
        """The hex whose drawn terrain a fold brings to this one."""
        width, height = self.size
        south, east = divmod(abs(fold) - 1, width)
        column, row = self._places[centre]
        if fold < 0:
            column, row = -column, -row
        first = self.corners[0]
        return self.grid.centre_at(
            first.column + (column + east) % width, first.row + (row + south) % height
        )

    def _is_wild(self, terrain: str) -> bool:
        return terrain != SETTLEMENT and terrain not in self._barriers

    def _nearest_wild(self, centre: Cell) -> str:
        if self._wilds is None:
            self._wilds = self._spread_wilds()
        return self._wilds.get(centre) or next(iter(self._wilds.values()), "plains")

    def _spread_wilds(self) -> dict[Cell, str]:
        """For each hex, the nearest main terrain that a recursion can copy."""
        drawn = self.drawn.hexes
        wilds = {centre: terrain for centre, terrain in drawn.items() if self._is_wild(terrain)}
        edge = deque(wilds)
        while edge:
            centre = edge.popleft()
            for near in self.grid.hexes_around(centre):
                if near in drawn and near not in wilds:
                    wilds[near] = wilds[centre]
                    edge.append(near)
        return wilds


def _run_of(line: Line) -> list[Cell]:
    runs = [hexes.straight_run(a, b)[1:] for a, b in pairwise(line.hexes)]
    return line.hexes[:1] + [cell for run in runs for cell in run]
