"""Entering a sub-hex: on foot, through a Portal, or against the party's will."""

from crawler.base import hexes
from crawler.base.errors import Illegal
from crawler.base.hexes import DIRECTIONS, STEPS, Cell
from crawler.content.house import Terrain
from crawler.content.terms import Pace
from crawler.engine.journey import Journey, refuse
from crawler.engine.procedures import danger, wilds
from crawler.engine.rules.party import health
from crawler.engine.rules.scenes import pursuit, quests
from crawler.engine.rules.travel import clock, fog, ground, light
from crawler.state import VISITED, events, is_night

_IMMOBILE = "Your pack is full, and you cannot move under it. Drop something."


def why_not_move(journey: Journey, way: int) -> str:
    at = journey.state.at
    if journey.party.immobile:
        return _IMMOBILE
    if ground.can_step(journey, at, way):
        return ""
    if ground.is_shut(journey, at, way):
        return f"The way {DIRECTIONS[way]} is shut for good. Go round."
    if at + STEPS[way] not in journey.atlas.terrain:
        return f"The map ends to the {DIRECTIONS[way]}. Go another way."
    terrain = ground.terrain_at(journey, at + STEPS[way]).name
    return f"There is {terrain} to the {DIRECTIONS[way]}, which you cannot enter. Go round."


def move(journey: Journey, way: int) -> None:
    """Take one step: time passes, the party arrives, and the Danger Die is rolled."""
    state, atlas, party = journey.state, journey.atlas, journey.party
    at = state.at
    if party.immobile or not ground.can_step(journey, at, way):
        raise Illegal(why_not_move(journey, way))
    to = at + STEPS[way]
    on_road = to in atlas.roads and at in atlas.roads
    quick = on_road or (at in journey.land.opened and ground.is_opened(journey, at, way))
    river = to in atlas.rivers
    marks = ground.step_marks(journey, ground.terrain_at(journey, to), quick, river)

    region = wilds.region_of(journey, to, on_road) if journey.campaign.wilds else None
    clock.spend_afoot(journey, marks, region)
    if fatigue := fatigue_from(journey, marks):
        health.tire(journey, fatigue, "exhaustion")
    party.marched += marks
    state.facing = way
    arrive(journey, to, "road" if on_road else "ford" if river else "foot", marks)


def fatigue_from(journey: Journey, marks: int) -> int:
    """One for each of so many more Marks of travel that lies beyond a day's march."""
    beyond = journey.party.marched + marks - journey.house.travel.days_march
    return min(marks, beyond) if beyond > 0 else 0


def enter(journey: Journey, cell: Cell, by: events.Means, marks: int = 0) -> Terrain:
    """Put the party in a sub-hex, with nothing rolled. Returns its terrain."""
    state = journey.state
    terrain = ground.terrain_at(journey, cell)
    again = journey.land.known.get(cell) == VISITED
    state.came_from, state.at, state.rest = state.at, cell, None
    if state.here or state.ground:
        state.here, state.ground = [], {}
    if state.route:
        onward = state.route[:-1] if state.route[-1] == cell else state.route[:1]
        state.route = [] if state.route[0] == cell else onward
    fog.look_around(journey)
    direction = DIRECTIONS[state.facing] if marks else ""
    journey.emit(events.Move(cell, terrain.name, by, direction, marks, again))
    if cell == journey.goal and not journey.endless:
        health.end_journey(journey, "arrival")
    return terrain


def arrive(journey: Journey, cell: Cell, by: events.Means, marks: int = 0) -> None:
    """An entry, with all that follows from it."""
    state, terrain = journey.state, enter(journey, cell, by, marks)
    unlit = False
    if terrain.dark or is_night(state.clock):
        unlit = not light.burn(journey, light.dark_marks(terrain, state.clock, marks))
    elif marks > 1 and is_night(state.clock - marks + 1):  # it set out before dawn
        light.burn(journey, light.dark_marks(terrain, state.clock, marks))
    chase = state.pursuit
    if journey.campaign.sigil:
        dice = danger.pool_at(journey, terrain, state.clock, unlit, chase is not None)
        danger.roll(journey, dice, terrain.haven)
    if chase and state.pursuit is chase:
        if terrain.haven:  # nothing follows the party in among houses
            pursuit.end(journey)
        else:
            pursuit.run(journey, chase)
    if cell in journey.campaign.challenge_places:
        quests.visit(journey, journey.campaign.challenge_places[cell])


def set_pace(journey: Journey, pace: Pace) -> None:
    journey.party.pace = pace
    journey.emit(events.Pace(pace))


def why_not_portal(journey: Journey) -> str:
    if journey.state.at not in journey.land.portals:
        return "There is no Portal here."
    return _IMMOBILE if journey.party.immobile else ""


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
    if cell != journey.state.at:
        journey.state.facing = hexes.headings(cell - journey.state.at)[0]
    arrive(journey, cell, by)
