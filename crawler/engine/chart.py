"""All that one picture of the map may show."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple, Self

from crawler.base.hexes import Cell, Grid, Hex
from crawler.content.house import Terrain
from crawler.content.rulebook import Rulebook
from crawler.engine.view import View
from crawler.world.atlas import Atlas
from crawler.world.drawn_map import DrawnMap, Line, Site
from crawler.world.key import KeyEntry


class Stretch(NamedTuple):
    """An unbroken part of a road, river or other line."""

    kind: str
    name: str
    cells: list[Cell]


@dataclass
class Chart:
    title: str
    grid: Grid
    terrains: dict[str, Terrain]
    corners: tuple[Hex, Hex]
    cells: dict[Cell, str] = field(default_factory=dict)
    hexes: dict[Cell, str] = field(default_factory=dict)
    """The main terrain of each hex of which any part is shown."""
    sites: dict[Cell, Site] = field(default_factory=dict)
    stretches: list[Stretch] = field(default_factory=list)
    fogged: bool = False
    hidden: list[Cell] = field(default_factory=list)
    """For a Referee, the sites that the party has yet to find."""
    anchors: list[Cell] = field(default_factory=list)
    portals: list[Cell] = field(default_factory=list)
    shut: list[tuple[Cell, Cell]] = field(default_factory=list)
    threads: list[Cell] = field(default_factory=list)
    walked: Sequence[Cell] = ()
    camps: Sequence[Cell] = ()
    seen: Collection[Cell] | None = None
    """For a Referee, what is out of the party's fog."""
    party: Cell | None = None
    truly: Cell | None = None
    """For a Referee, where a lost party is. `party` is then where it believes that it is."""
    goal: Cell | None = None
    credit: str = ""
    key: list[KeyEntry] = field(default_factory=list)
    preface: str = ""

    @classmethod
    def of_atlas(cls, atlas: Atlas, rulebook: Rulebook, title: str) -> Self:
        """A map as drawn, whole."""
        drawn = atlas.drawn
        stretches = [
            Stretch(line.kind, line.name, list(cells))
            for line, run in atlas.runs
            for on_map, cells in groupby(run, atlas.terrain.__contains__)
            if on_map
        ]
        return cls(
            title,
            atlas.grid,
            rulebook.terrains,
            atlas.corners,
            atlas.terrain,
            drawn.hexes,
            drawn.sites,
            stretches,
            hidden=[cell for cell, site in drawn.sites.items() if site.hidden],
            credit=drawn.credit,
            key=list(drawn.key.values()),
            preface=drawn.preface,
        )

    @classmethod
    def of_view(cls, view: View, with_key: bool = False) -> Self:
        """A journey's map, as much of it as the view allows."""
        cells = view.terrains()
        centres = dict.fromkeys(map(view.grid.hex_of, cells))
        return cls(
            view.title,
            view.grid,
            view.rulebook.terrains,
            view.corners,
            cells,
            {centre: main.name for centre in centres if (main := view.main_terrain(centre))},
            view.sites(),
            [Stretch(line.kind, line.name, cells) for line, cells in view.lines()],
            fogged=not view.sees_all,
            hidden=view.hidden_sites(),
            anchors=view.anchors(),
            portals=view.portals(),
            shut=view.shut_paths(),
            threads=[thread.place for thread in view.state.threads if thread.place is not None],
            seen=view.seen_by_party(),
            party=view.state.at,
            truly=view.truly(),
            goal=view.goal,
            credit=view.credit,
            key=view.key() if with_key else [],
            preface=view.preface,
        )

    def frame(self) -> list[Cell]:
        """The centre of every hex between the corners."""
        first, last = self.corners
        columns, rows = range(first.column, last.column + 1), range(first.row, last.row + 1)
        return [self.grid.centre(Hex(column, row)) for column in columns for row in rows]

    def drawn_hexes(self) -> list[Cell]:
        """Under fog, that is all of the frame, since a hole would tell where the map has one."""
        return self.frame() if self.fogged else list(self.hexes)

    def along(self, *kinds: str) -> set[Cell]:
        return {cell for kind, _, cells in self.stretches if kind in kinds for cell in cells}

    def _shows(self, line: Line) -> bool:
        ends = {line.hexes[0], line.hexes[-1]}
        return not line.hidden or any(
            (kind, name) == (line.kind, line.name) and ends <= set(cells)
            for kind, name, cells in self.stretches
        )

    def drawn(self, drawn: DrawnMap | None = None) -> DrawnMap:
        """What is shown, as a map file would hold it. Give the map as `drawn` if nothing is
        hidden, to keep its regions and its lines whole."""
        hex_of = self.grid.hex_of
        lines = [
            Line(kind, centres, name)
            for kind, name, cells in self.stretches
            if len(centres := [cell for cell in cells if hex_of(cell) == cell]) > 1
        ]
        return DrawnMap(
            sub_hexes=self.grid.size,
            hexes=self.hexes,
            patches={c: name for c, name in self.cells.items() if name != self.hexes[hex_of(c)]},
            sites={cell: site for cell, site in self.sites.items() if cell in self.cells},
            regions=drawn.regions if drawn else {},
            lines=[line for line in drawn.lines if self._shows(line)] if drawn else lines,
            credit=self.credit,
        )
