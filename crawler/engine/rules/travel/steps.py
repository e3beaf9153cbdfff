"""Planning a step. The move that is made, a menu's hint and a route all read the one plan."""

from collections.abc import Callable

from crawler.base.hexes import STEPS, Cell
from crawler.content.goods import RATION
from crawler.content.house import Terrain
from crawler.engine.journey import Journey, Step
from crawler.engine.rules.party.health import boons_on
from crawler.engine.rules.travel import ground, light
from crawler.state import DAY, events


def is_quick(journey: Journey, cell: Cell, way: int) -> bool:
    """Whether a step lies along a road, or along a path that has opened."""
    roads = journey.atlas.roads
    return (cell in roads and cell + STEPS[way] in roads) or _is_opened(journey, cell, way)


def _is_opened(journey: Journey, cell: Cell, way: int) -> bool:
    return bool(journey.land.opened.get(cell, 0) >> way & 1)


def plan(
    journey: Journey,
    cell: Cell,
    way: int,
    knows: Callable[[Cell], bool] | None = None,
    guess: Terrain | None = None,
) -> Step:
    """The step from a cell in a direction, for the party as it now is.

    To plan it by what somebody `knows`, give the terrain that they `guess` it ends in.
    """
    atlas, party, travel, to = journey.atlas, journey.party, journey.house.travel, cell + STEPS[way]
    seen = knows is None or knows(to)
    terrain = guess or ground.terrain_at(journey, to)
    by: events.Means = "foot"
    if seen and to in atlas.roads and cell in atlas.roads and (knows is None or knows(cell)):
        by = "road"
    elif seen and to in atlas.rivers:
        by = "ford"
    if by == "road" or (cell in journey.land.opened and _is_opened(journey, cell, way)):
        marks = travel.road_marks
    else:
        marks = terrain.marks + travel.river_marks if by == "ford" else terrain.marks
    if party.pace == "scouted":
        marks += travel.scouting_marks
    if journey.state.boons:
        marks = max(1, marks + boons_on(journey.state, "marks"))
    if party.fatigue > party.ceiling:
        marks *= 2
    beyond = party.marched + marks - travel.days_march  # each Mark past a day's march tires
    tiring, now = min(marks, beyond) if beyond > 0 else 0, journey.state.clock
    arrival, fatigue = now + marks, party.fatigue + tiring
    if arrival // DAY > now // DAY and RATION not in party.pack and not journey.sheltered:
        fatigue += 1
    unlit = light.fails(journey, terrain, arrival, marks)
    return Step(to, terrain, by, marks, arrival, fatigue, unlit, seen, tiring)


def leap(journey: Journey, to: Cell, by: events.Means) -> Step:
    """An entry that takes no time, as through a Portal."""
    terrain, now = ground.terrain_at(journey, to), journey.state.clock
    return Step(
        to, terrain, by, 0, now, journey.party.fatigue, light.fails(journey, terrain, now, 0)
    )
