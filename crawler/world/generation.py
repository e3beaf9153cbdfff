"""Generating a region from a seed: its land, settlements, roads and sites."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Final, NamedTuple

import networkx as nx

from crawler.base import hexes
from crawler.base.dice import Dice
from crawler.base.errors import Malformed
from crawler.base.hexes import Cell, Hex
from crawler.base.names import quote
from crawler.base.rolling import Tables
from crawler.world.drawn_map import MOST_SUB_HEXES, SETTLEMENT, DrawnMap, Line, Site
from crawler.world.landforms import Landforms, vary

_HEXES_A_SETTLEMENT: Final = 38
_HEXES_A_SITE: Final = 16
_HOMELY: Final = {"plains": 3, "hills": 2, "forest": 1.5, "desert": 0.5, "swamp": 0.3}
_ROAD_COSTS: Final = {"plains": 2, "hills": 3, "forest": 3, "desert": 3, "swamp": 6}
_HARD_GOING: Final = {"mountains": 8, "dead-forest": 12, "bleak-forest": 30, "water": 25}
_LONGEST_SIDE: Final = 9999


class Grown(NamedTuple):
    drawn: DrawnMap
    start: Cell
    goal: Cell


def parse_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,9})\s*[x×X*]\s*(\d{1,9})\s*", text, re.ASCII)
    if not found or not all(1 <= int(side) <= _LONGEST_SIDE for side in found.groups()):
        raise Malformed(
            f"{quote(text)} is not a size. Give columns and rows, like 30x20, "
            f"each from 1 to {_LONGEST_SIDE}."
        )
    return int(found[1]), int(found[2])


def generate(
    size: tuple[int, int], seed: str, sub_hexes: int, tables: Tables, heart: bool = True
) -> Grown:
    """A region whose start and goal are joined by road. With `heart`, great forests darken."""
    columns, rows = size
    if columns * rows * sub_hexes > MOST_SUB_HEXES:
        raise Malformed(
            f"{columns}x{rows} hexes hold {columns * rows * sub_hexes:,} sub-hexes, "
            f"and the limit is {MOST_SUB_HEXES:,}. Choose a smaller size."
        )
    grid = hexes.grid(sub_hexes)
    centres = [grid.centre(Hex(c + 1, r + 1)) for c in range(columns) for r in range(rows)]
    land = Landforms(grid, centres, seed)
    if heart:
        land.darken()
    return _Settler(land, Dice(f"{seed}/settling"), tables).region()


class _Settler:
    def __init__(self, land: Landforms, dice: Dice, tables: Tables) -> None:
        self.land, self.grid, self.dice, self.tables = land, land.grid, dice, tables
        self.drawn = DrawnMap(sub_hexes=land.grid.size, hexes=land.terrain)
        self.names: set[str] = set()

    def name(self, table: str) -> str:
        """A name that the map does not have yet, or none if they are running out."""
        for tries in range(30):
            name = self.tables.draw(table, self.dice)
            # Tanley and Tanworth would be taken for one another, so those are a last resort.
            if name not in self.names and (tries > 5 or name[:3] not in self.names):
                self.names |= {name, name[:3]}
                return name
        return ""

    def region(self) -> Grown:
        drawn, terrain = self.drawn, self.land.terrain
        for course in self.land.rivers():
            name = self.name("River name") if len(course) > 6 else ""
            drawn.lines.append(Line("river", course, name))
        dry = dict.fromkeys(centre for centre in terrain if terrain[centre] != "water")
        mainland = self.land.masses(dry)[0]

        towns = sorted(self.settle(mainland), key=self.grid.locate)
        for number, centre in enumerate(towns):
            name = self.name("Settlement name") or f"Waypost {number}"
            drawn.sites[centre] = Site(self.tables.draw("Settlement size", self.dice), name)
            drawn.patches[centre] = SETTLEMENT
        drawn.lines += self.roads(towns)
        self.scatter_sites(mainland, towns)
        vary(drawn, self.dice)
        goal = max(towns, key=lambda town: hexes.distance(town, towns[0]))
        return Grown(drawn, towns[0], goal)

    def _around(self, centres: set[Cell]) -> set[Cell]:
        return centres | {near for centre in centres for near in self.grid.hexes_around(centre)}

    def settle(self, mainland: list[Cell]) -> list[Cell]:
        """Well-spaced hexes on good ground, by water if they can be."""
        terrain = self.land.terrain
        watered = self._around({centre for centre in terrain if terrain[centre] == "water"})
        watered.update(centre for line in self.drawn.lines for centre in line.hexes)
        appeal = {
            centre: _HOMELY.get(terrain[centre], 0.01)
            * (1.6 if centre in watered else 1)
            * self.dice.die(1000, "appeal")
            for centre in mainland
        }
        wanted = max(2, round(len(terrain) / _HEXES_A_SETTLEMENT + 0.6))
        towns, crowded = list[Cell](), set[Cell]()
        for centre in sorted(mainland, key=appeal.__getitem__, reverse=True):
            if centre not in crowded and len(towns) < wanted:
                towns.append(centre)
                near = {centre}
                for _ in range(3 if len(terrain) > 30 else 1):
                    near = self._around(near)
                crowded |= near
        return (
            towns + [centre for centre in mainland[::-1] if centre not in towns][: len(towns) < 2]
        )

    def roads(self, towns: list[Cell]) -> Iterator[Line]:
        """Join each town to the nearest that is joined already, sharing the way where it can."""
        terrain, point = self.land.terrain, {town: self.grid.point(town) for town in towns}
        costs = _ROAD_COSTS | _HARD_GOING
        built: set[tuple[Cell, Cell]] = set()
        hex_width = math.sqrt(self.grid.size)

        around = self.grid.hexes_around
        graph: nx.DiGraph[Cell] = nx.DiGraph()
        graph.add_edges_from((a, b) for a in terrain for b in around(a) if b in terrain)

        def cost(centre: Cell, near: Cell, _: object) -> float:
            return 1.2 if (centre, near) in built else costs[terrain[near]]

        def estimate(centre: Cell, end: Cell) -> float:
            return 1.5 * abs(self.grid.point(centre) - point[end]) / hex_width

        for number, town in enumerate(towns[1:], 1):
            nearest = sorted(
                towns[max(0, number - 200) : number], key=lambda t: abs(point[t] - point[town])
            )
            # Now and then a trail to the next nearest makes a loop.
            for kind, other in zip(("road", "trail"), nearest, strict=False):
                if kind == "road" or self.dice.die(3, "trail") == 1:
                    path = nx.astar_path(graph, town, other, estimate, cost)
                    yield from _new_stretches(kind, path, built)

    def scatter_sites(self, mainland: list[Cell], towns: list[Cell]) -> None:
        """Sites lie off the road, and apart. Every other one has a name."""
        roads = (line for line in self.drawn.lines if line.kind != "river")
        taken = self._around(set(towns)) | {centre for line in roads for centre in line.hexes}
        wanted, placed = len(self.land.terrain) // _HEXES_A_SITE, 0
        for _ in range(wanted * 5):
            centre = self.dice.pick(mainland, "site")
            if centre not in taken and placed < wanted:
                taken |= self._around({centre})
                is_high = self.land.terrain[centre] in ("hills", "mountains")
                kind = self.tables.draw("Upland site" if is_high else "Lowland site", self.dice)
                name = "" if placed % 2 else self.name(f"Name of a {kind}")
                self.drawn.sites[centre] = Site(kind, name)
                placed += 1


def _new_stretches(kind: str, path: list[Cell], built: set[tuple[Cell, Cell]]) -> Iterator[Line]:
    stretch: list[Cell] = []
    for a, b in pairwise(path):
        if (a, b) not in built:
            stretch += [b] if stretch else [a, b]
            built.update([(a, b), (b, a)])
        elif stretch:
            yield Line(kind, stretch)
            stretch = []
    if stretch:
        yield Line(kind, stretch)
