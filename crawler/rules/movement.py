"""Entering a sub-hex: on foot, through a Portal, or against the party's will."""

from crawler import events, hexes
from crawler.content.house import Terrain
from crawler.content.terms import Pace
from crawler.errors import Illegal
from crawler.hexes import DIRECTIONS, STEPS, Cell
from crawler.rules import clock, danger, fog, ground, health, light, pursuit, quests, wilds
from crawler.rules.crawl import Crawl, refuse
from crawler.state import VISITED, is_night

_IMMOBILE = "Your pack is full, and you cannot move under it. Drop something."


def why_not_move(crawl: Crawl, way: int) -> str:
    at = crawl.state.at
    if crawl.party.immobile:
        return _IMMOBILE
    if ground.can_step(crawl, at, way):
        return ""
    if ground.is_shut(crawl, at, way):
        return f"The way {DIRECTIONS[way]} is shut for good. Go round."
    if at + STEPS[way] not in crawl.atlas.terrain:
        return f"The map ends to the {DIRECTIONS[way]}. Go another way."
    terrain = ground.terrain_at(crawl, at + STEPS[way]).name
    return f"There is {terrain} to the {DIRECTIONS[way]}, which you cannot enter. Go round."


def move(crawl: Crawl, way: int) -> None:
    """Take one step: time passes, the party arrives, and the Danger Die is rolled."""
    state, atlas, party = crawl.state, crawl.atlas, crawl.party
    at = state.at
    if party.immobile or not ground.can_step(crawl, at, way):
        raise Illegal(why_not_move(crawl, way))
    to = at + STEPS[way]
    on_road = to in atlas.roads and at in atlas.roads
    quick = on_road or (at in crawl.land.opened and ground.is_opened(crawl, at, way))
    river = to in atlas.rivers
    marks = ground.step_marks(crawl, ground.terrain_at(crawl, to), quick, river)

    region = wilds.region_of(crawl, to, on_road) if crawl.campaign.wilds else None
    clock.spend_afoot(crawl, marks, region)
    if fatigue := fatigue_from(crawl, marks):
        health.tire(crawl, fatigue, "exhaustion")
    party.marched += marks
    state.facing = way
    arrive(crawl, to, "road" if on_road else "ford" if river else "foot", marks)


def fatigue_from(crawl: Crawl, marks: int) -> int:
    """One for each of so many more Marks of travel that lies beyond a day's march."""
    beyond = crawl.party.marched + marks - crawl.house.travel.days_march
    return min(marks, beyond) if beyond > 0 else 0


def enter(crawl: Crawl, cell: Cell, by: events.Means, marks: int = 0) -> Terrain:
    """Put the party in a sub-hex, with nothing rolled. Returns its terrain."""
    state = crawl.state
    terrain = ground.terrain_at(crawl, cell)
    again = crawl.land.known.get(cell) == VISITED
    state.came_from, state.at, state.rest = state.at, cell, None
    if state.here or state.ground:
        state.here, state.ground = [], {}
    if state.route:
        onward = state.route[:-1] if state.route[-1] == cell else state.route[:1]
        state.route = [] if state.route[0] == cell else onward
    fog.look_around(crawl)
    direction = DIRECTIONS[state.facing] if marks else ""
    crawl.emit(events.Move(cell, terrain.name, by, direction, marks, again))
    if cell == crawl.goal and not crawl.endless:
        health.end_journey(crawl, "arrival")
    return terrain


def arrive(crawl: Crawl, cell: Cell, by: events.Means, marks: int = 0) -> None:
    """An entry, with all that follows from it."""
    state, terrain = crawl.state, enter(crawl, cell, by, marks)
    unlit = False
    if terrain.dark or is_night(state.clock):
        unlit = not light.burn(crawl, light.dark_marks(terrain, state.clock, marks))
    elif marks > 1 and is_night(state.clock - marks + 1):  # it set out before dawn
        light.burn(crawl, light.dark_marks(terrain, state.clock, marks))
    chase = state.pursuit
    if crawl.campaign.sigil:
        dice = danger.pool_at(crawl, terrain, state.clock, unlit, chase is not None)
        danger.roll(crawl, dice, terrain.haven)
    if chase and state.pursuit is chase:
        if terrain.haven:  # nothing follows the party in among houses
            pursuit.end(crawl)
        else:
            pursuit.run(crawl, chase)
    if cell in crawl.campaign.challenge_places:
        quests.visit(crawl, crawl.campaign.challenge_places[cell])


def set_pace(crawl: Crawl, pace: Pace) -> None:
    crawl.party.pace = pace
    crawl.emit(events.Pace(pace))


def why_not_portal(crawl: Crawl) -> str:
    if crawl.state.at not in crawl.land.portals:
        return "There is no Portal here."
    return _IMMOBILE if crawl.party.immobile else ""


def landing(crawl: Crawl, centre: Cell) -> Cell | None:
    """The revealed, walkable sub-hex nearest a hex's centre."""
    cells = crawl.atlas.grid.cells_of(centre)
    return next((c for c in cells if fog.knows(crawl, c) and ground.is_walkable(crawl, c)), None)


def portal(crawl: Crawl, place: Cell, exact: bool) -> None:
    """Step through to a revealed hex: to the very sub-hex if `exact`."""
    refuse(why_not_portal(crawl))
    grid = crawl.atlas.grid
    centre = grid.hex_of(place)
    if centre == grid.hex_of(crawl.state.at):
        raise Illegal("A Portal leads to a different hex. Name another.")
    to = place if exact else landing(crawl, centre)
    if to is None or not fog.knows(crawl, to) or not ground.is_walkable(crawl, to):
        where = grid.address(place) if exact else grid.locate(place)
        raise Illegal(f"You know of no ground to land on at {where}. Name a revealed place.")
    bear(crawl, to, "portal")


def bear(crawl: Crawl, cell: Cell, by: events.Means) -> None:
    """Arrive in no time, facing the way that the party was borne."""
    if cell != crawl.state.at:
        crawl.state.facing = hexes.headings(cell - crawl.state.at)[0]
    arrive(crawl, cell, by)
