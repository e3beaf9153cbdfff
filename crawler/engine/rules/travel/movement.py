"""Entering a sub-hex: on foot, through a Portal, or against the party's will."""

from itertools import product

from crawler.base import hexes
from crawler.base.errors import Illegal
from crawler.base.hexes import STEPS, Cell
from crawler.content.terms import Pace
from crawler.engine.journey import Journey, Step, refuse
from crawler.engine.rules.party import health, pack
from crawler.engine.rules.places import finding
from crawler.engine.rules.scenes import pursuit, quests
from crawler.engine.rules.travel import clock, fog, ground, light, lost, steps
from crawler.state import events
from crawler.state.hours import DAY
from crawler.state.land import VISITED

_IMMOBILE = "Your pack is full, and you cannot move under it. Drop something."


def why_not_move(journey: Journey, way: int) -> str | None:
    at = journey.state.at
    if journey.party.immobile:
        return _IMMOBILE
    if ground.can_step(journey, at, way):
        return None
    direction = journey.atlas.grid.directions[way]
    if ground.is_shut(journey, at, way):
        return f"The way {direction} is shut for good. Go round."
    if at + STEPS[way] not in journey.atlas.terrain:
        return f"The map ends to the {direction}. Go another way."
    if ground.is_walkable(journey, at + STEPS[way]):
        return f"A river bars the way {direction}. Find a bridge, a ford or a ferry."
    terrain = ground.terrain_at(journey, at + STEPS[way]).name
    return f"There is {terrain} to the {direction}, which you cannot enter. Go round."


def move(journey: Journey, way: int) -> None:
    """Take one step: time passes, and the party arrives. Raises Illegal if the way is barred."""
    state, party = journey.state, journey.party
    if party.immobile or not ground.can_step(journey, state.at, way):
        refuse(why_not_move(journey, way))
    believed = state.at + STEPS[way]
    for procedure in journey.procedures:
        procedure.on_setting_out(journey, way)
    if state.scenes or state.at + STEPS[way] != believed:  # then the party must think again
        return
    step = lost.plan(journey, way) if journey.land.veer else steps.plan(journey, state.at, way)
    _march(journey, step)
    state.facing = way
    if step.short:
        done = state.headway[1] if state.headway and state.headway[0] == way else 0
        state.headway = way, done + (1 - done) * step.minutes / (step.minutes + step.short)
        journey.emit(events.Headway(journey.atlas.grid.directions[way], *divmod(step.minutes, 60)))
        return
    if journey.land.fold:  # a recursion on the way may have changed the ground
        step.terrain = ground.true_terrain(journey, step.to)
        step.unlit = light.fails(journey, step.terrain, step.arrival, step.marks)
    if step.by == "ferry":
        pack.pay(journey, min(party.purse, party.size * journey.house.travel.ferry_fare))
    if not journey.land.veer:
        _arrive(journey, step)
    elif lost.stays_lost(journey, step, believed):
        lost.go_astray(journey, step, believed)
        _arrive(journey, step)
    else:
        lost.mend(journey)
        _arrive(journey, step, believed)


def _march(journey: Journey, step: Step) -> None:
    """Let a step's time pass, and count it against the day's march."""
    state, party = journey.state, journey.party
    left = (journey.rulebook.days_march - party.marched) * 60 - party.marched_minutes
    past_the_mark, state.minutes = (state.minutes + step.minutes) % 60, 0
    clock.spend_afoot(journey, step.marks, step)
    state.minutes = past_the_mark
    if step.tiring and journey.rulebook.has_overtime:
        so_far = max(0, party.marched - journey.rulebook.days_march)
        for hour, procedure in product(range(step.tiring), journey.procedures):
            procedure.on_overtime(journey, step, so_far + hour)
    elif step.tiring:
        health.tire(journey, step.tiring)
    if journey.rulebook.by_miles and step.marks and state.clock % DAY == 0:
        return  # it belongs to the day gone
    minutes = party.marched_minutes + step.minutes
    party.marched, party.marched_minutes = party.marched + minutes // 60, minutes % 60
    if journey.rulebook.by_miles and 0 < left < step.minutes:
        party.overrun = step.minutes - left


def enter(journey: Journey, step: Step, believed: Cell | None = None) -> None:
    """Put the party in a sub-hex, with nothing rolled. At the goal, that ends the journey.

    Give the place where it had `believed` that it would be, if it has been lost until now.
    """
    state, cell = journey.state, step.to
    again = journey.land.known.get(cell) == VISITED
    left = journey.land.left
    if state.ground:
        left[state.at] = state.ground
    state.came_from, state.at, state.rest, state.headway = state.at, cell, None, None
    if state.here or state.ground or cell in left:
        state.here, state.ground = [], dict(left.get(cell, {}))
        if state.ground:
            del left[cell]
    if state.route:
        onward = state.route[:-1] if state.route[-1] == cell else state.route[:1]
        state.route = [] if state.route[0] == cell else onward
    fog.look_around(journey)
    grid, marks = journey.atlas.grid, step.minutes // 60
    journey.emit(
        events.Move(
            cell, step.terrain.name, step.by, grid.directions[state.facing] if step.minutes else "",
            marks, again, "", step.minutes - 60 * marks, step.mode,
            grid.address(ground.truly(journey)) if journey.land.drift else "",
        )
    )  # fmt: skip
    if believed is not None:
        lost.tell(journey, believed)
    finding.come(journey)
    if cell == journey.goal and not journey.endless:
        health.end_journey(journey, "arrival")


def _arrive(journey: Journey, step: Step, believed: Cell | None = None) -> None:
    """An entry, with all that follows from it."""
    state, terrain, cell = journey.state, step.terrain, step.to
    enter(journey, step, believed)
    light.burn(journey, step)
    chase = state.pursuit
    for procedure in journey.procedures:
        procedure.on_entry(journey, step)
    if chase and state.pursuit is chase:
        if terrain.haven:  # nothing follows the party in among houses
            pursuit.end(journey)
        else:
            pursuit.run(journey, chase)
    if cell in journey.campaign.challenge_places:
        quests.visit(journey, journey.campaign.challenge_places[cell])


def why_not_pace(journey: Journey, pace: Pace) -> str | None:
    if pace in journey.rulebook.paces or (
        journey.rulebook.is_sigil and pace not in ("slow", "fast")
    ):
        return None
    return f"This journey's procedure has no {pace} pace."


def set_pace(journey: Journey, pace: Pace) -> None:
    refuse(why_not_pace(journey, pace))
    journey.party.pace = pace
    journey.emit(events.Pace(pace))


def why_not_portal(journey: Journey) -> str | None:
    if journey.state.at not in journey.land.portals:
        return "There is no Portal here."
    return _IMMOBILE if journey.party.immobile else None


def landing(journey: Journey, centre: Cell) -> Cell | None:
    """The revealed, walkable sub-hex nearest a hex's centre."""
    cells = journey.atlas.grid.cells_of(centre)
    return next(
        (c for c in cells if fog.knows(journey, c) and ground.is_walkable(journey, c)), None
    )


def portal(journey: Journey, place: Cell, exact: bool) -> None:
    """Step through to a revealed hex: to the very sub-hex if `exact`."""
    refuse(why_not_portal(journey))
    grid = journey.atlas.grid
    centre = grid.hex_of(place)
    if centre == grid.hex_of(journey.state.at):
        raise Illegal("A Portal leads to a different hex. Name another.")
    to = place if exact else landing(journey, centre)
    if to is None or not fog.knows(journey, to) or not ground.is_walkable(journey, to):
        where = grid.address(place) if exact else grid.locate(place)
        raise Illegal(f"You know of no ground to land on at {where}. Name a revealed place.")
    bear(journey, to, "portal")


def bear(journey: Journey, cell: Cell, by: events.Means) -> None:
    """Arrive in no time, facing the way that the party was borne."""
    lost.set_right(journey)
    if cell != journey.state.at:
        journey.state.facing = hexes.headings(cell - journey.state.at)[0]
    _arrive(journey, steps.leap(journey, cell, by))
