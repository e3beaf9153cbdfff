"""The map as a networkx graph, for routes and reachability."""

from collections.abc import Callable, Iterable
from itertools import product
from typing import Any, Final

import networkx as nx

from crawler.base import hexes
from crawler.base.hexes import Cell

Cost = Callable[[Cell, Cell], float | None]
"""What the step from one sub-hex to the next costs, or None if it cannot be taken."""

_TILE: Final = 8


class MapGraph:
    """Each sub-hex is a node, with an edge to each of its neighbours. A search gives the costs.

    It is built a tile at a time, as searches reach further, so a short one on a vast map is
    cheap. A node gets its edges all at once, so ties never depend on what was searched before.
    """

    def __init__(self, holds: Callable[[Cell], bool]) -> None:
        """`holds` says whether a sub-hex lies within the map's frame."""
        self.graph: nx.DiGraph[Cell] = nx.DiGraph()
        self._holds = holds
        self._built: set[Cell] = set()

    def cover(self, cells: Iterable[Cell]) -> None:
        """Give each of some sub-hexes its edges."""
        new = [cell for cell in cells if cell not in self._built and self._holds(cell)]
        self._built.update(new)
        self.graph.add_nodes_from(new)
        self.graph.add_edges_from(
            (cell, near) for cell in new for near in hexes.neighbours(cell) if self._holds(near)
        )

    def _cover_around(self, cells: Iterable[Cell], reach: int) -> None:
        """Cover every tile within `reach` tiles of any of some sub-hexes."""
        tiles = {(q // _TILE, r // _TILE) for q, r in map(hexes.axial, cells)}
        near = list(product(range(-reach, reach + 1), repeat=2))
        self.cover(
            hexes.cell_at(q * _TILE + across, r * _TILE + down)
            for q, r in {(q + dq, r + dr) for q, r in tiles for dq, dr in near}
            for across, down in product(range(_TILE), repeat=2)
        )

    def cheapest_path(
        self, start: Cell, end: Cell, cost: Cost, estimate: Callable[[Cell], float]
    ) -> list[Cell] | None:
        """The cheapest way from `start` to `end`, both included, or None if there is no way.

        It is exact as long as `estimate` never overstates the cost from a cell to the end.
        """
        beyond = {cell for cell in hexes.straight_run(start, end) if cell not in self._built}

        def weight(cell: Cell, to: Cell, _: Any) -> Any:
            price = cost(cell, to)
            if price is not None and to not in self._built:
                beyond.add(to)
            return price

        for reach in range(1, 10**6):  # until a search stays within what is built
            self._cover_around(beyond, reach)
            beyond.clear()
            try:
                path = nx.astar_path(self.graph, start, end, lambda at, _: estimate(at), weight)
            except nx.NetworkXNoPath:
                path = None
            if not beyond:
                break
        return path

    def next_steps(self, end: Cell, cells: Iterable[Cell], cost: Cost) -> dict[Cell, Cell]:
        """For each of some cells that can reach `end`, the next on its cheapest way there."""
        self.cover(cells)
        backward: Any = lambda cell, before, _: cost(before, cell)  # noqa: E731
        onward, _ = nx.dijkstra_predecessor_and_distance(self.graph, end, weight=backward)
        return {cell: nexts[0] for cell, nexts in onward.items() if nexts}
