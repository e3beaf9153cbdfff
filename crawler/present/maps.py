"""The map as plain data: the sub-hexes around the party, or whole hexes."""

from collections.abc import Iterable, Mapping
from itertools import product
from typing import Final

from msgspec import Struct

from crawler.base import hexes
from crawler.base.hexes import Cell, Hex
from crawler.content.house import Terrain
from crawler.engine.chart import Chart
from crawler.engine.view import View
from crawler.world.drawn_map import ROADS

_REACH: Final = 9
"""Steps."""


class Spot(Struct, gc=False):
    across: int
    down: int
    """On the whole map, its column and row. Close up, its steps from the party: east and
    south-east or, on whole hexes, south-east and south."""
    terrain: str | None
    """None in the fog."""
    mark: str = ""
    """`party`, `truly`, `goal`, `lead`, `portal` or `site`."""
    beside: str = ""
    """`anchor`, `road` or `river`."""


class MapData(Struct):
    spots: list[Spot]
    terrains: dict[str, Terrain]
    corners: tuple[Hex, Hex] | None = None
    """Only a map of whole hexes has these. A hex between them with no spot is fog, or a hole."""
    in_columns: bool = False
    """Whether a close-up is of whole hexes."""
    fogged: bool = False
    middle: Hex = Hex(0, 0)
    places: list[str] = []


def _first(marks: Mapping[str, object]) -> str:
    return next((name for name, holds in marks.items() if holds), "")


def _with_terrains(spots: list[Spot], terrains: Mapping[str, Terrain]) -> MapData:
    return MapData(spots, {spot.terrain: terrains[spot.terrain] for spot in spots if spot.terrain})


def close_up(view: View) -> MapData:
    leads, portals, spots = {thread.place for thread in view.state.threads}, view.portals(), []
    for across, down in product(range(-_REACH, _REACH + 1), repeat=2):
        cell = view.state.at + hexes.cell_at(across, down)
        if abs(across + down) > _REACH or not view.in_frame(cell):
            continue
        terrain = view.terrain(cell)
        marks = {
            "party": cell == view.state.at,
            "truly": cell == view.truly(),
            "goal": cell == view.goal,
            "lead": cell in leads,
            "portal": cell in portals,
            "site": view.site(cell) and not (terrain and terrain.haven),
        }
        line = _first({"road": view.has_road(cell), "river": view.has_river(cell)})
        spots.append(Spot(across, down, terrain.name if terrain else None, _first(marks), line))
    data = _with_terrains(spots, view.rulebook.terrains)
    data.in_columns = not view.grid.radius
    return data


def whole(chart: Chart, near: Cell | None = None) -> MapData:
    """Its places are listed from the nearest to a cell, or else in the order of their hexes."""
    grid = chart.grid

    def hexes_of(cells: Iterable[Cell | None]) -> set[Cell]:
        return {grid.hex_of(cell) for cell in cells if cell is not None}

    towns = hexes_of(cell for cell in chart.sites if chart.cells.get(cell) == "settlement")
    marked: dict[str, Iterable[Cell | None]] = {
        "party": [chart.party],
        "truly": [chart.truly],
        "goal": [chart.goal],
        "lead": chart.threads,
        "portal": chart.portals,
    }
    marks = {name: hexes_of(cells) for name, cells in marked.items()}
    marks["site"] = hexes_of(chart.sites) - towns
    besides = {
        "anchor": set(chart.anchors),
        "road": hexes_of(chart.along(*ROADS)),
        "river": hexes_of(chart.along("river")),
    }
    spots = [
        Spot(
            *grid.locate(centre),
            "settlement" if centre in towns else chart.hexes.get(centre),
            *(_first({name: centre in each[name] for name in each}) for each in (marks, besides)),
        )
        for centre in sorted(set(chart.hexes).union(*marks.values(), chart.anchors))
    ]
    data = _with_terrains(spots, chart.terrains)
    order = sorted(
        chart.sites, key=lambda c: grid.locate(c) if near is None else (hexes.distance(c, near),)
    )
    data.corners, data.fogged, data.middle = chart.corners, chart.fogged, grid.locate(near or 0)
    data.places = [f"{grid.address(cell)} {chart.sites[cell]}" for cell in order]
    return data
