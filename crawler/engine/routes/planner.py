"""Planning a route with only what the party knows."""

from collections.abc import Callable
from functools import cache
from heapq import nsmallest
from itertools import pairwise
from typing import Final, NamedTuple

from crawler.base import hexes
from crawler.base.hexes import STEPS, Cell
from crawler.content.house import Terrain
from crawler.engine.procedures import pool, wilds
from crawler.engine.rules.party import health
from crawler.engine.view import View
from crawler.state import WATCH
from crawler.world.drawn_map import Region

_EXACT_WITHIN: Final = 60
"""Steps. A longer route is searched greedily: it is good, but may not be the best."""
_LANDINGS: Final = 30
_UNLIKELY: Final = 10
"""How much dearer an unseen sub-hex is, in a hex that is mainly water."""
_TIE: Final = 0.001


PERIL: Final = {"common": 1, "uncommon": 2, "rare": 4}
"""What the safest route keeps low: each rarity of encounter weighs twice the one before."""


class Route(NamedTuple):
    cells: list[Cell]
    """From the start to the end."""
    marks: int
    unknown: int
    """Steps into the fog, whose cost is a guess."""
    portals: int


@cache
def _pool_peril(danger: int, weather: str, night: bool, evasion: int) -> float:
    odds = pool.odds(pool.gather("terrain", danger, weather, night, evasion=evasion).size)
    return float(sum(chance * PERIL.get(result, 0) for result, chance in odds.items()))


@cache
def _wilds_peril(region: Region) -> float:
    """For one Mark. A Dangerous Encounter counts as Uncommon."""
    odds = wilds.odds(region)
    return float(odds["encounter"] + PERIL["uncommon"] * odds["dangerous-encounter"]) / WATCH


class Planner:
    """Prices steps as the party now sees them. Make a new one when anything changes."""

    def __init__(self, view: View, safest: bool = False) -> None:
        self.view, self.safest = view, safest
        self._evasion = health.evasion(view.state)
        self._of_hex = cache(view.guesses)
        self._may_enter: Callable[[Cell], bool] = cache(view.may_enter)
        self._price = cache(self._work_out_price)

    def _guesses(self, cell: Cell) -> list[tuple[Terrain, float]]:
        view = self.view
        if seen := view.terrain(cell):
            return [(seen, 1)]
        if not view.knows(centre := view.grid.hex_of(cell)):
            return self._of_hex(centre)
        return view.guesses(cell)

    def _work_out_price(self, danger: int, region: Region, marks: int) -> float:
        """A step's peril is that of its own roll, in any weather, and of its share of a camp."""
        view, evasion = self.view, self._evasion
        peril = _wilds_peril(region) * marks if view.wilds else 0
        camps = marks / view.rulebook.house.travel.days_march
        for weather, share in view.weathers.items() if view.sigil else ():
            by_day, by_night = (
                _pool_peril(danger, weather, dark, evasion) for dark in (False, True)
            )
            peril += share * (by_day + camps * by_night)
        return peril + _TIE * marks if self.safest else marks + _TIE * peril

    def cost(self, cell: Cell, way: int) -> float:
        view, to, cost = self.view, cell + STEPS[way], 0.0
        is_known = view.knows(to)
        for terrain, chance in self._guesses(to):
            region = (
                view.region(to, view.is_road_step(cell, way), terrain) if view.wilds else "safe"
            )
            price = self._price(terrain.danger, region, view.marks(cell, way, terrain))
            cost += chance * (price * _UNLIKELY if terrain.barrier and not is_known else price)
        return cost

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
                to: self._price(view.likely_terrain(to).danger, "safe", 0)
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
        terrains = self.view.rulebook.terrains
        if hexes.distance(start, end) <= _EXACT_WITHIN:
            a_step = self._price(min(terrain.danger for terrain in terrains.values()), "safe", 1)
        else:
            usual = [(terrains[name], share) for name, share in self.view.mix.items()]
            a_step = 1.05 * sum(self._price(t.danger, t.region, t.marks) * n for t, n in usual)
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
        """The best way from where the party stands."""
        cells = self.path(self.view.state.at, end)
        if cells is None:
            return None
        steps = [
            (cell, STEPS.index(to - cell)) for cell, to in pairwise(cells) if to - cell in STEPS
        ]
        marks = sum(
            chance * self.view.marks(cell, way, terrain)
            for cell, way in steps
            for terrain, chance in self._guesses(cell + STEPS[way])
        )
        unknown = sum(not self.view.knows(cell) for cell in cells)
        return Route(cells, round(marks), unknown, portals=len(cells) - 1 - len(steps))
