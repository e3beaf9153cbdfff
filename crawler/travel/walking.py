"""Walking a route: a step at a time, camping at night, until a decision is needed."""

from typing import Final

from crawler import events
from crawler.content.goods import RATION
from crawler.errors import Illegal
from crawler.hexes import STEPS, Cell
from crawler.rules import agenda, meetings, movement, rest
from crawler.rules.crawl import Crawl, refuse
from crawler.state import DAY, NIGHTFALL
from crawler.travel.routes import Planner
from crawler.view import View

_NEAR: Final = 6
"""A small discovery has only this many steps planned again, since it cannot bear on the rest."""
_SMALL_DISCOVERY: Final = 7
_USUAL_STEP: Final = 2
_MOST_HALTS: Final = 40
"""In a row. Under house rules by which no rest is enough, the party would camp for ever."""


def days_end(view: View) -> str:
    """The action that ends the day, if it is time for one: "camp", "rest", or nothing."""
    state, house = view.state, view.book.house
    since_dawn = state.clock % DAY
    tired = state.party.marched + _USUAL_STEP > house.travel.days_march + 1
    if not tired and since_dawn + _USUAL_STEP < NIGHTFALL:
        return ""
    if not view.can_rest():
        return ""
    return "rest" if is_early(view) else "camp"


def is_early(view: View) -> bool:
    """Whether a camp made now would be longer than the longest rest."""
    return DAY - view.state.clock % DAY > view.book.house.rest.longest


def _plan(view: View, end: Cell, safest: bool) -> list[Cell] | None:
    """The steps to take, last first: the route in hand, mended or planned anew as need be."""
    state = view.state
    route, known = state.route, len(view.cells())
    planner, whole = Planner(view, safest), None
    if route and route[0] == end and safest == state.safest and _can_begin(view, route[-1]):
        learnt = abs(known - state.planned_on)
        if not learnt:
            return route
        near = route[-_NEAR:]
        by_portal = state.at in view.portals() or not set(near).isdisjoint(view.portals())
        if learnt <= _SMALL_DISCOVERY and not by_portal and _is_unbarred(view, near):
            mended = planner.path(state.at, near[0], by_portal=False)
            whole = mended and route[:-_NEAR] + mended[:0:-1]
    if not whole:
        path = planner.path(state.at, end)
        whole = path and path[:0:-1]
    return whole


def _is_unbarred(view: View, cells: list[Cell]) -> bool:
    return all(view.may_enter(cell) and not view.likely_terrain(cell).barrier for cell in cells)


def _can_begin(view: View, first: Cell) -> bool:
    at = view.state.at
    return first - at in STEPS and view.is_open(STEPS.index(first - at))


def _set_course(crawl: Crawl, view: View, route: list[Cell], safest: bool) -> None:
    state = crawl.state
    state.route, state.safest, state.no_way_to = route, safest, None
    state.planned_on = len(view.cells())


def _check_start(crawl: Crawl, end: Cell) -> None:
    if end == crawl.state.at:
        raise Illegal("You are there already.")
    if crawl.party.immobile:
        refuse(movement.why_not_move(crawl, 0))


def step(crawl: Crawl, end: Cell, safest: bool) -> None:
    """Take the next step of the best known way to a place, or find that there is none."""
    _check_start(crawl, end)
    view, state = View(crawl), crawl.state
    route = _plan(view, end, safest)
    if not route:
        state.route, state.no_way_to = [], end
        crawl.emit(events.Halt("no-way"))
        return
    _set_course(crawl, view, route, safest)
    if route[-1] - state.at in STEPS:
        movement.move(crawl, STEPS.index(route[-1] - state.at))
    else:
        movement.portal(crawl, route[-1], exact=True)


def travel(crawl: Crawl, end: Cell, safest: bool) -> None:
    """Walk on toward a place, passing what is harmless, until there or until a choice is due."""
    _check_start(crawl, end)
    view, state = View(crawl), crawl.state
    route = _plan(view, end, safest)
    if not route:
        raise Illegal(f"You know of no way to {view.address(end)}. Choose a place on your shore.")
    _set_course(crawl, view, route, safest)
    halts = 0
    while state.at != end and state.no_way_to != end and halts <= _MOST_HALTS:
        before, at = _worth_a_stop(crawl), state.at
        if state.rest and not state.pursuit:
            rest.rest(crawl)
        elif (halt := days_end(view)) == "camp":
            rest.camp(crawl)
        elif halt:
            rest.rest(crawl)
        else:
            step(crawl, end, safest)
        agenda.end_turn(crawl)
        meetings.pass_the_harmless(crawl)
        agenda.end_turn(crawl)
        halts = halts + 1 if state.at == at else 0
        if state.scenes or crawl.party.immobile or _worth_a_stop(crawl) - before:
            return
    if state.at == end:
        crawl.emit(events.Halt("arrived"))


def _worth_a_stop(crawl: Crawl) -> set[object]:
    """What the player would want to stop and think about, when it is new."""
    state = crawl.state
    return {
        *state.ground.items(),
        *crawl.land.portals,
        *(("place of", thread.number) for thread in state.threads if thread.place == state.at),
        ("threads", state.threads_opened),
        *([] if RATION in crawl.party.pack else ["no food"]),
    }
