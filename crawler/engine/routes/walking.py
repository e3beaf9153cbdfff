"""Walking a route: a step at a time, camping at night, until a decision is needed."""

from itertools import pairwise
from typing import Final

from crawler.base.errors import Illegal
from crawler.base.hexes import STEPS, Cell
from crawler.engine.actions import Rest
from crawler.engine.journey import Journey, refuse
from crawler.engine.routes import orders
from crawler.engine.routes.planner import Planner
from crawler.engine.rules.places import talk
from crawler.engine.rules.travel import ground, movement, rest
from crawler.engine.view import View
from crawler.state import events
from crawler.state.hours import DAY, NIGHTFALL
from crawler.state.party import Member

_NEAR: Final = 6
"""A small discovery has only this many steps planned again, since it cannot bear on the rest."""
_SMALL_DISCOVERY: Final = 7
_USUAL_STEP: Final = 2
MOST_HALTS: Final = 40
"""In a row. Under house rules by which no rest is enough, the party would camp for ever."""


REST: Final = Rest("rest")
CAMP: Final = Rest("camp")


def days_end(view: View) -> Rest | None:
    """The rest or the camp that ends the day, if it is time for one."""
    state, days_march = view.state, view.rulebook.days_march
    since_dawn = state.clock % DAY
    tired = state.party.marched + _USUAL_STEP > days_march + 1
    is_timed = view.rulebook.by_miles  # then a step can be left part of the way
    last = max(NIGHTFALL, days_march) if is_timed else NIGHTFALL - _USUAL_STEP
    if not tired and since_dawn < last:
        return None
    if not view.can_rest():
        return None
    return REST if is_early(view) else CAMP


def is_early(view: View) -> bool:
    """Whether a camp made now would be longer than the longest rest, and a rest would do."""
    if view.rulebook.by_miles:  # then only the dawn renews the day's march
        return False
    return DAY - view.state.clock % DAY > view.rulebook.house.rest.longest


def _plan(view: View, end: Cell, safest: bool, on_foot: bool) -> list[Cell] | None:
    """The steps to take, last first: the route in hand, mended or planned anew as need be."""
    state = view.state
    route, known = state.route, len(view.cells())
    whole = None
    in_hand = route and route[0] == end and safest == state.safest
    if in_hand and _can_begin(view, route[-1]) and not (on_foot and _has_a_leap(route)):
        learnt = abs(known - state.planned_on)
        if not learnt:
            return route
        near = route[-_NEAR:]
        by_portal = state.at in view.portals() or not set(near).isdisjoint(view.portals())
        if learnt <= _SMALL_DISCOVERY and not by_portal and _is_unbarred(view, near):
            mended = Planner(view, safest).path(state.at, near[0], by_portal=False)
            whole = mended and route[:-_NEAR] + mended[:0:-1]
    if not whole:
        path = Planner(view, safest).path(state.at, end, by_portal=not on_foot)
        whole = path and path[:0:-1]
    return whole


def _has_a_leap(route: list[Cell]) -> bool:
    return any(a - b not in STEPS for a, b in pairwise(route))


def _is_unbarred(view: View, cells: list[Cell]) -> bool:
    return all(view.may_enter(cell) and not view.likely_terrain(cell).barrier for cell in cells)


def _can_begin(view: View, first: Cell) -> bool:
    at = view.state.at
    return first - at in STEPS and view.is_open(STEPS.index(first - at))


def _set_course(journey: Journey, view: View, route: list[Cell], safest: bool) -> None:
    state = journey.state
    state.route, state.safest, state.no_way_to = route, safest, None
    state.planned_on = len(view.cells())


def no_way(view: View, end: Cell) -> Illegal:
    return Illegal(f"You know of no way to {view.address(end)}. Choose a place on your shore.")


def _check_start(journey: Journey, end: Cell) -> None:
    if end == journey.state.at:
        raise Illegal("You are there already.")
    if journey.party.immobile:
        refuse(movement.why_not_move(journey, 0))


def step(journey: Journey, end: Cell, safest: bool, view: View | None = None) -> None:
    """Take the next step of the best known way to a place, or find that there is none."""
    _check_start(journey, end)
    view, state = view or View(journey), journey.state
    route = _plan(view, end, safest, on_foot=journey.sheltered)
    if not route:
        state.route, state.no_way_to = [], end
        journey.emit(events.Halt("no-way"))
        return
    _set_course(journey, view, route, safest)
    if route[-1] - state.at in STEPS:
        movement.move(journey, STEPS.index(route[-1] - state.at))
    else:
        movement.portal(journey, route[-1], exact=True)


def travel(journey: Journey, end: Cell, safest: bool) -> None:
    """Walk on toward a place, by the standing orders, until there or until a choice is due."""
    _check_start(journey, end)
    view = View(journey)
    route = _plan(view, end, safest, on_foot=journey.sheltered)
    if not route:
        raise no_way(view, end)
    _set_course(journey, view, route, safest)
    _walk_on(journey, view, end)


def resume(journey: Journey, before: set[object]) -> None:
    """After a turn in a scene that has interrupted `travel`, go on once the way is clear.

    `before` is what was `worth_a_stop` as the turn began.
    """
    state = journey.state
    orders.follow(journey)
    if state.scenes:
        return
    state.travelling = False
    is_free = not (journey.party.immobile or worth_a_stop(journey) - before)
    if state.route and is_free and orders.of(journey, "onward") == "on":
        _walk_on(journey, View(journey), state.route[0])


def _walk_on(journey: Journey, view: View, end: Cell) -> None:
    state, halts = journey.state, 0
    while state.at != end and state.no_way_to != end and halts <= MOST_HALTS:
        before, at = worth_a_stop(journey), (state.at, state.headway)
        go_on(journey, view, end, state.safest)
        orders.follow(journey)
        halts = halts + 1 if (state.at, state.headway) == at else 0
        news = worth_a_stop(journey) - before
        if state.scenes or journey.party.immobile or news:
            state.travelling = bool(state.scenes) and not news
            return
    if state.at == end:
        journey.emit(events.Halt("arrived"))


def go_on(journey: Journey, view: View, end: Cell, safest: bool) -> None:
    """Do the next thing that the way to a place calls for: a step, or else a rest or a camp."""
    halt = REST if journey.state.rest and not journey.state.pursuit else days_end(view)
    if halt == CAMP:
        rest.camp(journey)
    elif halt:
        rest.rest(journey)
    else:
        step(journey, end, safest, view)


def worth_a_stop(journey: Journey) -> set[object]:
    """What the player would want to stop and think about, when it is new."""
    state, party, item = journey.state, journey.party, journey.rulebook.item
    is_worn = party.fatigue > party.ceiling
    is_unmet = ground.terrain_at(journey, state.at).haven and talk.has_news(journey)
    return {
        *((name, n) for name, n in state.ground.items() if item(name).price != 1),
        *journey.land.portals,
        *(("place of", thread.number) for thread in state.threads if thread.place == state.at),
        *(("thread", t.number) for t in state.threads if t.kind in ("errand", "fragment")),
        *([("town", state.at)] if is_unmet else []),
        *([("worn to", party.vitality)] if is_worn else []),
        *(("hurt", member.name) for member in party.members if _is_hurt(member)),
        *([] if party.has_food else ["no food"]),
        ("members", len(party.members)),
    }


def _is_hurt(member: Member) -> bool:
    return member.vitality * 2 <= member.most_vitality
