"""Planning a route with only what the party knows."""

from functools import cache
from heapq import nsmallest
from itertools import pairwise
from typing import Final, NamedTuple

from crawler.base import hexes
from crawler.base.hexes import STEPS, Cell
from crawler.content.house import Terrain
from crawler.engine.journey import Step
from crawler.engine.view import View

_EXACT_WITHIN: Final = 60
"""Steps. A longer route is searched greedily: it is good, but may not be the best."""
_LANDINGS: Final = 4
"""How many of the known places nearest the end are tried, for each Portal."""
_UNLIKELY: Final = 10
"""How much dearer an unseen sub-hex is, in a hex that is mainly water."""
_TIE: Final = 0.001
_NOWHERE: Final = hexes.cell_at(90_000, 0)


class Route(NamedTuple):
    cells: list[Cell]
    """From the start to the end."""
    marks: int
    unknown: int
    """Steps into the fog, whose cost is a guess."""
    portals: int


class Planner:
    """Prices steps as the party now sees them. Make a new one when anything changes."""

    def __init__(self, view: View, safest: bool = False) -> None:
        self.view, self.safest = view, safest
        self._of_hex, self._may_enter = cache(view.guesses), cache(view.may_enter)
        self._into_fog, self._into_unseen = cache(self._fog_cost), cache(self._unseen_cost)
        self.cost = cache(self._cost)
        """What the step between two cells costs, or None if the party knows that it is barred."""

    def _guesses(self, cell: Cell) -> list[tuple[Terrain, float]]:
        view = self.view
        if seen := view.terrain(cell):
            return [(seen, 1)]
        centre = view.grid.hex_of(cell)
        return view.guesses(cell) if view.knows(centre) else self._of_hex(centre)

    def _price(self, step: Step) -> float:
        peril, marks = self.view.peril(step), (step.minutes + step.short) / 60
        price = peril + _TIE * marks if self.safest else marks + _TIE * peril
        is_doubtful = step.terrain.barrier and not step.seen and step.by != "boat"
        return price * _UNLIKELY if is_doubtful else price

    def _cost(self, cell: Cell, to: Cell) -> float | None:
        view, way = self.view, STEPS.index(to - cell)
        if not (self._may_enter(to) and self._may_enter(cell)) or view.is_shut(cell, way):
            return None
        if view.is_over_a_river(cell, way):
            return None
        if view.is_blind(cell, way):
            return self._into_fog(to)
        cost = 0.0
        for terrain, chance in self._guesses(to):
            cost += chance * self._price(view.step(cell, way, terrain))
        return cost

    def _fog_cost(self, to: Cell) -> float:
        """It is the same from every side."""
        return sum([chance * self._into_unseen(each.name) for each, chance in self._guesses(to)])

    def _unseen_cost(self, terrain: str) -> float:
        return self._price(self.view.step(_NOWHERE, 0, self.view.rulebook.terrains[terrain]))

    def _walk(self, start: Cell, end: Cell) -> list[Cell] | None:
        terrains = self.view.rulebook.terrains
        if hexes.distance(start, end) <= _EXACT_WITHIN:
            mildest = min(terrains.values(), key=lambda terrain: (terrain.danger, terrain.barrier))
            easiest = Step(end, mildest, "road")
            easiest.along, easiest.minutes = "road", int(self.view.least_minutes())
            a_step = self._price(easiest)
        else:
            a_step = 1.05 * sum([self._into_unseen(t) * n for t, n in self.view.mix.items()])
        return self.view.graph().cheapest_path(
            start, end, self.cost, lambda cell: a_step * hexes.distance(cell, end)
        )

    def _total(self, cells: list[Cell]) -> float:
        def landing(to: Cell) -> float:
            return self._price(Step(to, self.view.likely_terrain(to), "portal"))

        return sum(
            (self.cost(a, b) or 0) if b - a in STEPS else landing(b) for a, b in pairwise(cells)
        )

    def path(self, start: Cell, end: Cell, by_portal: bool = True) -> list[Cell] | None:
        """The best way that the party knows of, or None if it knows that there is none."""
        view, hex_of = self.view, self.view.grid.hex_of
        if not self._may_enter(end):
            return None
        ways, onward = [self._walk(start, end)], cache(self._walk)
        for portal in view.portals() if by_portal else ():
            if ways[0] and hexes.distance(start, portal) > 2 * len(ways[0]):
                continue
            ground = (
                c for c in view.cells() if hex_of(c) != hex_of(portal) and c - portal not in STEPS
            )
            landings = nsmallest(
                _LANDINGS, filter(self._may_enter, ground), lambda c: (hexes.distance(c, end), c)
            )
            if there := self._walk(start, portal):
                ways += [there + rest for to in landings if (rest := onward(to, end))]
        return min(filter(None, ways), key=self._total, default=None)

    def route(self, end: Cell) -> Route | None:
        """The best way from where the party stands."""
        cells = self.path(self.view.state.at, end)
        if cells is None:
            return None
        walked = [(cell, to) for cell, to in pairwise(cells) if to - cell in STEPS]
        minutes = sum(
            chance * (step.minutes + step.short)
            for cell, to in walked
            for terrain, chance in self._guesses(to)
            for step in [self.view.step(cell, STEPS.index(to - cell), terrain)]
        )
        unknown = sum(not self.view.knows(cell) for cell in cells)
        return Route(cells, round(minutes / 60), unknown, portals=len(cells) - 1 - len(walked))
