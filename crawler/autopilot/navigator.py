"""How an autopilot finds its way, cheaply enough to do it millions of times."""

from collections.abc import Callable
from typing import Final

from crawler import hexes
from crawler.hexes import DIRECTIONS, STEPS, Cell
from crawler.travel.routes import Planner
from crawler.view import View

MOVES: Final = [f"move {direction}" for direction in DIRECTIONS]
_ROAM: Final = 9
"""The most steps to a place picked for the sake of walking."""


class Navigator:
    """It follows its chart where it has one, and else a bearing. Only when that is barred, or
    there is a Portal to weigh, does it plan a whole route."""

    def __init__(self, outset: View, safest: bool) -> None:
        """`outset` is a view of the campaign before any step, which is the same in every run."""
        self._outset, self._safest = outset, safest
        self._manner = " safest" if safest else ""
        self._charts: dict[Cell, dict[Cell, Cell]] = {}
        self._charted = {outset.goal, *outset.challenge_places} if len(outset.cells()) > 7 else ()

    def by_route(self, view: View, target: Cell) -> str:
        return f"step {view.address(target)}{self._manner}"

    def toward(self, view: View, target: Cell) -> str:
        state = view.state
        if state.route and state.route[0] == target:
            return self.by_route(view, target)
        if target in self._charted:
            onward = self._chart(target).get(state.at)
            if onward is not None and view.is_open(way := STEPS.index(onward - state.at)):
                return MOVES[way]
            return self.by_route(view, target)
        return self.by_bearing(view, target) or self.by_route(view, target)

    def _chart(self, target: Cell) -> dict[Cell, Cell]:
        if target not in self._charts:
            from crawler.world.graph import next_steps

            self._charts[target] = next_steps(target, Planner(self._outset, self._safest).entries)
        return self._charts[target]

    def by_bearing(self, view: View, target: Cell) -> str:
        """The better of the one or two steps that lead nearer, if either is open."""
        at = view.state.at
        ways = hexes.headings(target - at)
        way = ways[0]
        if len(ways) > 1 and view.knows(at + STEPS[way]) + view.knows(at + STEPS[ways[1]]):
            way = min(ways, key=self._hardship(view))
        return (
            MOVES[way]
            if view.is_open(way)
            else next((MOVES[way] for way in ways if view.is_open(way)), "")
        )

    def _hardship(self, view: View) -> Callable[[int], float]:
        def hardship(way: int) -> float:
            cell = view.state.at + STEPS[way]
            terrain = view.terrain(cell)
            if terrain is None:
                return 3
            return terrain.danger + (1 if view.has_road(cell) else terrain.marks)

        return hardship

    def roam(self, view: View) -> str:
        """Walk from one waypoint to the next, preferring the unknown and shunning the dread."""
        state = view.state
        plan = state.plan
        for _ in range(4):
            if plan.waypoint is not None and plan.waypoint != state.at:
                if move := self.by_bearing(view, plan.waypoint):
                    return move
            plan.waypoint = self._waypoint(view)
        ways = [way for way in range(6) if view.is_open(way)]
        return MOVES[view.dice.pick(ways, "way")] if ways else ""

    def _waypoint(self, view: View) -> Cell | None:
        at, fallback = view.state.at, None
        for _ in range(6):
            way, steps = view.dice.die(6, "way") - 1, 3 + view.dice.die(_ROAM - 3, "steps")
            aside = view.dice.die(steps, "aside") - 1
            cell = at + STEPS[way] * (steps - aside) + STEPS[(way + 1) % 6] * aside
            if view.may_enter(cell):
                terrain = view.terrain(cell)
                if terrain is None:
                    return cell
                if not terrain.needs_guard:
                    fallback = cell
        return fallback
