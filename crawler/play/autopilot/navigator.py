"""How an autopilot finds its way, cheaply enough to do it millions of times."""

from collections.abc import Collection
from typing import Final

from crawler.base import hexes
from crawler.base.hexes import STEPS, Cell
from crawler.engine.actions import Action, Go, Move, Portal
from crawler.engine.routes.planner import Planner
from crawler.engine.view import View
from crawler.state.known import Skirt

_UNKNOWN_HARDSHIP: Final = 3
_LONGEST_SKIRT: Final = 80
_PORTAL_SAVES: Final = 4
"""The fewest steps that make a Portal worth taking."""
_ROAM: Final = 9
"""The most steps to a place picked for the sake of walking."""


class Navigator:
    """It follows its chart where it has one, and else a bearing, skirting whatever bars that.
    Only when skirting gets it nowhere does it plan a whole route."""

    def __init__(self, outset: View, cells: Collection[Cell], safest: bool) -> None:
        """`outset` is a view of the campaign before any step, which is the same in every run."""
        self._outset, self._cells, self._safest = outset, cells, safest
        self._charts: dict[Cell, dict[Cell, int]] = {}
        self._moves = [Move(direction) for direction in outset.grid.directions]
        knows_something = len(outset.cells()) > outset.grid.size
        self._charted = {outset.goal, *outset.challenge_places} if knows_something else set()

    def by_route(self, view: View, target: Cell) -> Action | None:
        return Go("step", view.address(target), "safest" if self._safest else None)

    def toward(self, view: View, target: Cell) -> Action | None:
        state = view.state
        plan = state.plan
        if state.route and state.route[0] == target:
            return self.by_route(view, target)
        if plan.skirt is None or plan.skirt.target != target:
            if target in self._charted and target != plan.off_chart:
                way = (self._charts.get(target) or self._chart(target)).get(state.at)
                if way is not None and view.is_open(way):
                    return self._moves[way]
                plan.off_chart = target
            if move := self.by_bearing(view, target):
                return move
            plan.skirt = Skirt(target, hexes.distance(state.at, target))
        return self._skirt(view, plan.skirt)

    def _chart(self, target: Cell) -> dict[Cell, int]:
        """The way that `travel` would plan to a place from everywhere, at the outset."""
        cost = Planner(self._outset, self._safest).cost
        onward = self._outset.graph().next_steps(target, self._cells, cost)
        self._charts[target] = {cell: STEPS.index(to - cell) for cell, to in onward.items()}
        return self._charts[target]

    def _skirt(self, view: View, skirt: Skirt) -> Action | None:
        """Keep one hand on the obstacle, until nearer than where it was met."""
        state = view.state
        at, target = state.at, skirt.target
        if hexes.distance(at, target) < skirt.met_at:
            state.plan.skirt = None
            return self.toward(view, target)
        ahead = hexes.headings(target - at)[0]
        if skirt.hand:
            first = state.facing - 2 * skirt.hand
        else:
            turns = (turn for turn in (1, -1, 2, -2) if view.is_open((ahead + turn) % 6))
            first, skirt.hand = ahead, 1 if next(turns, 1) > 0 else -1
        skirt.steps += 1
        for way in ((first + turn * skirt.hand) % 6 for turn in range(6)):
            if skirt.steps > _LONGEST_SKIRT:
                break
            if view.is_open(way):
                return self._moves[way]
            if not view.in_frame(at + STEPS[way]) and not skirt.turned and skirt.steps > 1:
                skirt.hand, skirt.turned = -skirt.hand, True  # no way round by the map's edge
                if view.is_open(back := (state.facing + 3) % 6):
                    return self._moves[back]
        state.plan.skirt = None
        return self.by_route(view, target)

    def by_bearing(self, view: View, target: Cell) -> Action | None:
        """The easier of the one or two steps that lead nearer, if either is open."""
        at, best, least = view.state.at, None, 99
        for way in hexes.headings(target - at):
            cell = at + STEPS[way]
            if terrain := view.terrain(cell):
                hardship = terrain.danger + (1 if view.has_road(cell) else terrain.marks)
            else:
                hardship = _UNKNOWN_HARDSHIP
            if hardship < least and view.is_open(way):
                best, least = self._moves[way], hardship
        return best

    def by_portal(self, view: View, target: Cell) -> Action | None:
        """Step through to the known ground nearest a place, if that saves enough."""
        at = view.state.at
        furthest = hexes.distance(at, target) - _PORTAL_SAVES
        near = [(n, c) for c in view.cells() if (n := hexes.distance(c, target)) <= furthest]
        landing = next((cell for _, cell in sorted(near) if view.may_enter(cell)), at)
        elsewhere = view.grid.hex_of(landing) != view.grid.hex_of(at)
        return Portal(view.address(landing)) if elsewhere else None

    def roam(self, view: View) -> Action | None:
        """Walk from one waypoint to the next, preferring the unknown and shunning the dread."""
        state = view.state
        plan = state.plan
        if state.headway and view.is_open(state.headway[0]):
            return self._moves[state.headway[0]]
        for _ in range(4):
            if plan.waypoint is not None and plan.waypoint != state.at:
                if move := self.by_bearing(view, plan.waypoint):
                    return move
            plan.waypoint = self._waypoint(view)
        ways = [way for way in range(6) if view.is_open(way)]
        return self._moves[view.dice.pick(ways, "way")] if ways else None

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
