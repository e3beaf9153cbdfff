"""Generating the land itself: heights, terrain, dark forests, rivers and sub-hex variety."""

from collections.abc import Collection, Iterator
from typing import Final

import networkx as nx

from crawler.base import hexes
from crawler.base.dice import Dice
from crawler.base.hexes import Cell, Grid
from crawler.world.drawn_map import DrawnMap
from crawler.world.noise import Noise

# Each terrain's share: first by height, lowest first, and then of the lowland by wetness.
_BY_HEIGHT: Final = (("water", 0.08), ("", 0.69), ("hills", 0.15), ("mountains", 0.08))
_BY_WETNESS: Final = (("desert", 0.05), ("plains", 0.41), ("forest", 0.54))
_SWAMP_SHARE: Final = 0.06
_GREAT_FOREST: Final = 90
"""Hexes. A forest this large darkens, and so does the largest."""
_HEXES_A_RIVER: Final = 45
_ACCENTS: Final = {
    "plains": ("forest", "hills"),
    "forest": ("plains", "hills", "swamp"),
    "hills": ("plains", "forest"),
    "mountains": ("hills",),
    "swamp": ("forest",),
    "desert": ("hills",),
    "dead-forest": ("forest", "swamp"),
    "bleak-forest": ("dead-forest",),
}


def _share_out(ranked: list[Cell], shares: tuple[tuple[str, float], ...]) -> dict[Cell, str]:
    terrain, start, total = {}, 0, 0.0
    for name, share in shares:
        total += share
        end = round(total * len(ranked))
        terrain.update(dict.fromkeys(ranked[start:end], name))
        start = end
    return terrain


class Landforms:
    def __init__(self, grid: Grid, centres: list[Cell], seed: str) -> None:
        self.grid, self.dice = grid, Dice(f"{seed}/landforms")
        scale = min(1.0, max(0.55, len(centres) ** 0.5 / 24)) * grid.size**0.5
        height = Noise(f"{seed}/height", (13 * scale, 1), (6 * scale, 0.6), (2.6 * scale, 0.2))
        wetness = Noise(f"{seed}/wetness", (10 * scale, 1), (3.5 * scale, 0.35))
        self.height = {centre: height.at(grid.point(centre)) for centre in centres}
        self.wetness = {centre: wetness.at(grid.point(centre)) for centre in centres}

        terrain = _share_out(sorted(centres, key=self.height.__getitem__), _BY_HEIGHT)
        lowland = [centre for centre in centres if not terrain[centre]]
        terrain |= _share_out(sorted(lowland, key=self.wetness.__getitem__), _BY_WETNESS)
        sodden = sorted(lowland, key=lambda centre: 3 * self.height[centre] - self.wetness[centre])
        terrain |= dict.fromkeys(sodden[: int(len(sodden) * _SWAMP_SHARE)], "swamp")
        self.terrain = {centre: terrain[centre] for centre in centres}

    def masses(self, centres: Collection[Cell]) -> list[list[Cell]]:
        """Some hexes, grouped into those that touch, the largest group first."""
        graph: nx.Graph[Cell] = nx.Graph()
        graph.add_nodes_from(centres)
        around = self.grid.hexes_around
        graph.add_edges_from((a, b) for a in centres for b in around(a)[:3] if b in centres)
        return sorted(map(sorted, nx.connected_components(graph)), key=len, reverse=True)

    def darken(self) -> None:
        """Great forests die toward their hearts, and the hearts are Bleak."""
        trees = dict.fromkeys(c for c, terrain in self.terrain.items() if terrain == "forest")
        for rank, forest in enumerate(self.masses(trees)):
            if len(forest) >= (_GREAT_FOREST if rank else 8):
                depth = self._depths(forest)
                inward = sorted(forest, key=lambda c: (-depth[c], -self.wetness[c]))
                heart = inward[: max(1, len(forest) // 14)]
                for centre in heart:
                    for near in self.grid.hexes_around(centre):
                        if near in depth:
                            self.terrain[near] = "dead-forest"
                self.terrain |= dict.fromkeys(heart, "bleak-forest")

    def _depths(self, forest: list[Cell]) -> dict[Cell, int]:
        """How many rings lie between each hex and the forest's edge."""
        left, depths, depth = set(forest), {}, 0
        edge = [c for c in forest if not left.issuperset(self.grid.hexes_around(c))]
        while edge:
            depths.update(dict.fromkeys(edge, depth))
            left.difference_update(edge)
            edge = list(left.intersection(n for c in edge for n in self.grid.hexes_around(c)))
            depth += 1
        return depths

    def rivers(self) -> Iterator[list[Cell]]:
        """Courses from high ground, always downhill, to water, another river or the map's edge."""
        springs = [c for c, terrain in self.terrain.items() if terrain in ("hills", "mountains")]
        wanted, wet = max(1, len(self.terrain) // _HEXES_A_RIVER), set[Cell]()
        while springs and wanted:
            spring = springs.pop(self.dice.die(len(springs), "spring") - 1)
            if wet.isdisjoint([spring, *self.grid.hexes_around(spring)]):
                course = self._run_down(spring, wet)
                if len(course) >= 4:
                    if course[-1] in self.terrain and course[-1] not in wet:
                        self.terrain[course[-1]] = "water"  # a hollow fills to make a lake
                    wet.update(course)
                    wanted -= 1
                    yield course

    def _run_down(self, spring: Cell, wet: set[Cell]) -> list[Cell]:
        course = [spring]
        while (here := course[-1]) not in wet and self.terrain[here] != "water":
            around = self.grid.hexes_around(here)
            lower = [near for near in around if self.height.get(near, 9) < self.height[here]]
            if not lower:
                return course + [near for near in around if near not in self.height][:1]
            course.append(min(lower, key=lambda near: (near not in wet, self.height[near])))
        return course


def vary(drawn: DrawnMap, dice: Dice) -> None:
    """Fray each hex's edge into its neighbours, and dot it with copses, knolls and pools.

    Water never spreads, so no way between two hexes of land is lost.
    """
    grid = hexes.grid(drawn.sub_hexes)
    # For each sub-hex but the centre, the hexes that it looks toward.
    borders = [
        (offset, [grid.hex_of(offset + step * grid.radius) for step in hexes.STEPS])
        for offset in grid.offsets[1:]
    ]
    for centre, main in drawn.hexes.items():
        for offset, beyond in borders:
            roll, terrain = dice.die(120, "variety") - 1, main
            if roll < 48:
                terrain = drawn.hexes.get(centre + beyond[roll % 6], main)
            elif roll < 56 and main in _ACCENTS:
                terrain = _ACCENTS[main][roll % len(_ACCENTS[main])]
            if terrain not in (main, "water"):
                drawn.patches.setdefault(centre + offset, terrain)
