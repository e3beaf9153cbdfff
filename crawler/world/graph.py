"""The map as a networkx graph, for routes and reachability."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import networkx as nx

from crawler.base.hexes import Cell

Exits = Callable[[Cell], Mapping[Cell, float]]
"""The cells that can be reached from one in a single step, each with its cost."""


class _Unfolding(dict[Cell, dict[Cell, dict[str, float]]]):
    """Adjacency that is worked out as a search asks for it, so that a vast map costs nothing."""

    exits: Exits

    def __missing__(self, cell: Cell) -> dict[Cell, dict[str, float]]:
        edges = self[cell] = {to: {"cost": cost} for to, cost in self.exits(cell).items()}
        return edges


def _graph(exits: Exits, ends: Iterable[Cell]) -> "nx.DiGraph[Cell]":
    steps = _Unfolding()
    steps.exits = exits
    factories = iter([steps, {}])  # networkx asks for successors, then predecessors

    class Country(nx.DiGraph):  # type: ignore[type-arg]
        def adjlist_outer_dict_factory(self) -> Any:
            return next(factories)

    graph = Country()
    graph.add_nodes_from(ends)
    steps.clear()  # adding a node gave it an empty adjacency
    return graph


def cheapest_path(
    start: Cell, end: Cell, exits: Exits, estimate: Callable[[Cell], float]
) -> list[Cell] | None:
    """The cheapest way from `start` to `end`, both included, or None if there is no way.

    It is exact as long as `estimate` never overstates the cost from a cell to the end.
    """
    try:
        return nx.astar_path(
            _graph(exits, (start, end)), start, end, lambda cell, _: estimate(cell), weight="cost"
        )
    except nx.NetworkXNoPath:
        return None


def reachable(start: Cell, exits: Exits) -> set[Cell]:
    """Every cell that can be reached from `start`."""
    return set(nx.single_source_shortest_path_length(_graph(exits, [start]), start))


def next_steps(end: Cell, entries: Exits) -> dict[Cell, Cell]:
    """For every cell that can reach `end`, the next cell on its cheapest way there.

    `entries` gives the cells from which one can be entered, each with the cost of that step.
    """
    onward, _ = nx.dijkstra_predecessor_and_distance(_graph(entries, [end]), end, weight="cost")
    return {cell: nexts[0] for cell, nexts in onward.items() if nexts}
