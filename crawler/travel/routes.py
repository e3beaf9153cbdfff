"""Planning a route with only what the party knows."""

from collections.abc import Callable
from functools import cache
from heapq import nsmallest
from itertools import pairwise
from typing import Final, NamedTuple

from crawler import hexes
from crawler.content.house import Terrain
from crawler.hexes import STEPS, Cell
from crawler.rules import health, pool, wilds
from crawler.state import WATCH
from crawler.view import View
from crawler.world.sheet import Region

_EXACT_WITHIN: Final = 60
"""Steps. A longer route is searched greedily: it is good, but may not be the best."""
_LANDINGS: Final = 30
_UNLIKELY: Final = 10
"""How much dearer an unseen sub-hex is, in a hex that is mainly water."""
_TIE: Final = 0.001


class Risk(NamedTuple):
    """The expected number of encounters, by day and in fair weather."""

    common: float = 0
    uncommon: float = 0
    rare: float = 0

    @property
    def encounters(self) -> float:
        return sum(self)

    @property
    def peril(self) -> float:
        """What the safest route keeps low: each rarity weighs twice the one before."""
        return self.common + 2 * self.uncommon + 4 * self.rare


class Route(NamedTuple):
    cells: list[Cell]
    """From the start to the end."""
    marks: int
    risk: Risk
    unknown: int
    """Steps into the fog, whose cost is a guess."""
    portals: int


@cache
def _sigil_risk(danger: int, evasion: int) -> Risk:
    odds = pool.odds(pool.gather("terrain", danger, evasion=evasion).size)
    return Risk(float(odds["common"]), float(odds["uncommon"]), float(odds["rare"]))


@cache
def _wilds_risk(region: Region) -> Risk:
    """For one Mark. A Dangerous Encounter counts as Uncommon."""
    odds = wilds.odds(region)
    return Risk(float(odds["encounter"] / WATCH), float(odds["dangerous-encounter"] / WATCH))


class Planner:
    """Prices steps as the party now sees them. Make a new one when anything changes."""

    def __init__(self, view: View, safest: bool = False) -> None:
        self.view, self.safest = view, safest
        self._evasion = health.evasion(view.state)
        self._terrain: Callable[[Cell], Terrain] = cache(view.likely_terrain)
        self._may_enter: Callable[[Cell], bool] = cache(view.may_enter)
        self._price = cache(self._work_out_price)

    def _risk(self, danger: int, region: Region, marks: int) -> Risk:
        risk = _sigil_risk(danger, self._evasion) if self.view.sigil else Risk()
        if not self.view.wilds:
            return risk
        return Risk(*(a + b * marks for a, b in zip(risk, _wilds_risk(region), strict=True)))

    def _work_out_price(self, danger: int, region: Region, marks: int) -> float:
        peril = self._risk(danger, region, marks).peril
        return peril + _TIE * marks if self.safest else marks + _TIE * peril

    def _step(self, cell: Cell, way: int | None, to: Cell) -> tuple[int, Region, int]:
        """A step's Danger, region and Marks. A Portal's has no direction."""
        view, terrain = self.view, self._terrain(to)
        if way is None:
            return terrain.danger, terrain.region, 0
        region = view.region(to, view.is_road_step(cell, way)) if view.wilds else terrain.region
        return terrain.danger, region, view.marks(cell, way, terrain)

    def cost(self, cell: Cell, way: int) -> float:
        to = cell + STEPS[way]
        cost = self._price(*self._step(cell, way, to))
        return cost * _UNLIKELY if self._terrain(to).barrier and not self.view.knows(to) else cost

    def exits(self, cell: Cell) -> dict[Cell, float]:
        return {
            cell + step: self.cost(cell, way)
            for way, step in enumerate(STEPS)
            if self._may_enter(cell + step) and not self.view.is_shut(cell, way)
        }

    def entries(self, cell: Cell) -> dict[Cell, float]:
        return {
            cell + step: self.cost(cell + step, (way + 3) % 6)
            for way, step in enumerate(STEPS)
            if self._may_enter(cell + step) and not self.view.is_shut(cell, way)
        }

    def _portal_exits(self, end: Cell) -> dict[Cell, dict[Cell, float]]:
        """From each known Portal, the landings nearest the end."""
        view = self.view
        if not (portals := view.portals()):
            return {}
        ground = filter(self._may_enter, view.cells())
        landings = nsmallest(_LANDINGS, ground, key=lambda c: (hexes.distance(c, end), c))
        return {
            portal: {
                to: self._price(*self._step(portal, None, to))
                for to in landings
                if view.grid.hex_of(to) != view.grid.hex_of(portal) and to - portal not in STEPS
            }
            for portal in portals
        }

    def path(self, start: Cell, end: Cell, by_portal: bool = True) -> list[Cell] | None:
        """The best way that the party knows of, or None if it knows that there is none."""
        from crawler.world.graph import cheapest_path

        if not self._may_enter(end):
            return None
        portals = self._portal_exits(end) if by_portal else {}
        terrains = self.view.book.terrains
        if hexes.distance(start, end) <= _EXACT_WITHIN:
            a_step = self._price(min(terrain.danger for terrain in terrains.values()), "safe", 1)
        else:
            usual = terrains[self.view.book.house.travel.unknown_terrain]
            a_step = self._price(usual.danger, usual.region, usual.marks) * 1.05
        beyond = {
            portal: min(hexes.distance(to, end) for to in landings)
            for portal, landings in portals.items()
            if landings
        }

        def exits(cell: Cell) -> dict[Cell, float]:
            return self.exits(cell) | portals[cell] if cell in portals else self.exits(cell)

        def estimate(cell: Cell) -> float:
            steps = hexes.distance(cell, end)
            for portal, rest in beyond.items():
                steps = min(steps, hexes.distance(cell, portal) + rest)
            return a_step * steps

        return cheapest_path(start, end, exits, estimate)

    def route(self, end: Cell) -> Route | None:
        """The best way from where the party stands, with its time and risk."""
        cells = self.path(self.view.state.at, end)
        if cells is None:
            return None
        steps = [
            self._step(cell, STEPS.index(to - cell) if to - cell in STEPS else None, to)
            for cell, to in pairwise(cells)
        ]
        risks = [self._risk(*step) for step in steps]
        return Route(
            cells,
            marks=sum(marks for *_, marks in steps),
            risk=Risk(*map(sum, zip(*risks, strict=True))),
            unknown=sum(not self.view.knows(cell) for cell in cells),
            portals=sum(not marks for *_, marks in steps),
        )
