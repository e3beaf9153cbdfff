"""Which steps follow a road or a river, and which would cross one.

Each answer is a `Ways`: for some cells, a bit for each of the six ways out.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import TypeAlias

from crawler.base.hexes import STEPS, Cell

Ways: TypeAlias = dict[Cell, int]


def has(ways: Ways, cell: Cell, way: int) -> bool:
    return bool(ways.get(cell, 0) >> way & 1)


def mark(ways: Ways, cell: Cell, way: int, on: bool = True) -> None:
    """Set or clear a step's bit at both of its ends."""
    for end, bit in ((cell, 1 << way), (cell + STEPS[way], 1 << (way + 3) % 6)):
        before = ways.get(end, 0)
        if (after := before | bit if on else before & ~bit) != before:
            ways[end] = after


def along(runs: Iterable[Sequence[Cell]]) -> Ways:
    """The steps from each cell of some runs to the next."""
    ways: Ways = {}
    for cell, onward in (pair for run in runs for pair in pairwise(run)):
        if onward - cell in STEPS:
            mark(ways, cell, STEPS.index(onward - cell))
    return ways


def among(cells: Collection[Cell]) -> Ways:
    """Every step that has both ends among some cells."""
    return {
        cell: sum(1 << way for way, step in enumerate(STEPS) if cell + step in cells)
        for cell in cells
    }


def left_bank(run: Sequence[Cell]) -> Iterator[tuple[Cell, int]]:
    """Each step out of a river's cells that lies to its left, going along the run.

    The cells themselves count as its right bank, so these are the steps that cross the water.
    """
    ways = [STEPS.index(onward - cell) for cell, onward in pairwise(run)]
    for cell, inward, onward in zip(run, ways[:1] + ways, ways + ways[-1:], strict=False):
        behind = (inward + 3) % 6
        for turn in range(1, (onward - behind) % 6):
            yield cell, (behind + turn) % 6
