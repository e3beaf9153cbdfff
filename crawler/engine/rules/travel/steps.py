"""Planning a step. The move that is made, a menu's hint and a route all read the one plan."""

from collections.abc import Callable
from math import prod, sqrt

from crawler.base.circumstances import Circumstances
from crawler.base.hexes import STEPS, Cell
from crawler.base.names import name_key
from crawler.content.house import Terrain
from crawler.engine.journey import Journey, Situation, Step
from crawler.engine.rules.party.health import boons_on
from crawler.engine.rules.travel import circumstances, ground, light, modes
from crawler.state import events
from crawler.state.hours import DAY, NIGHTFALL
from crawler.world import lines


def is_quick(journey: Journey, cell: Cell, way: int) -> bool:
    """Whether a step lies along a road, or along a path that has opened."""
    return lines.has(journey.atlas.paved, cell, way) or lines.has(journey.land.opened, cell, way)


def plan(
    journey: Journey,
    cell: Cell,
    way: int,
    knows: Callable[[Cell], bool] | None = None,
    guess: Terrain | None = None,
    meant: int | None = None,
) -> Step:
    """The step from a cell in a direction, for the party as it now is.

    To plan it by what somebody `knows`, give the terrain that they `guess` it ends in. For a
    lost party, give the way that it `meant` to go.
    """
    state, party, to = journey.state, journey.party, cell + STEPS[way]
    seen = knows is None or knows(to)
    step = Step(to, guess or ground.terrain_at(journey, to), "foot", seen)
    _find_the_going(journey, step, cell, way, seen and (knows is None or knows(cell)))
    minutes = _minutes(journey, step)
    so_far = party.marched * 60 + party.marched_minutes
    days_march = journey.rulebook.days_march * 60
    if journey.rulebook.by_miles:
        if state.headway and (cell == state.at or meant is not None):
            if state.headway[0] == (way if meant is None else meant):
                minutes = max(1, round(minutes * (1 - state.headway[1])))
        today = _stint(journey, minutes, days_march - so_far)
        minutes, step.short = today, minutes - today
    # Each Mark past a day's march tires, though a march by miles may finish the step it is on.
    if so_far + minutes > days_march and (so_far >= days_march or not journey.rulebook.by_miles):
        step.tiring = (so_far + minutes) // 60 - max(so_far, days_march) // 60
    step.minutes, step.marks, now = minutes, (state.minutes + minutes) // 60, state.clock
    step.arrival, step.fatigue = now + step.marks, party.fatigue + step.tiring
    if step.arrival // DAY > now // DAY and not journey.sheltered and not party.has_food:
        step.fatigue += 1
    step.unlit = light.fails(journey, step.terrain, step.arrival, step.marks)
    return step


def _find_the_going(journey: Journey, step: Step, cell: Cell, way: int, is_known: bool) -> None:
    """Settle what a step follows or crosses. Unless both ends are known, it follows nothing."""
    atlas, to = journey.atlas, step.to
    if is_known and cell in atlas.paved and lines.has(atlas.paved, cell, way):
        step.by = step.along = "road"
    elif cell in journey.land.opened and lines.has(journey.land.opened, cell, way):
        step.along = "road"
    elif is_known and to in atlas.rivers and lines.has(atlas.streams, cell, way):
        step.along = "river"
    if step.along == "river" or (not step.along and step.terrain.barrier):
        if step.terrain.kind == "water" or step.along:
            if modes.afloat(journey):
                step.by = "boat"
                return
    if atlas.needs_crossings:
        if is_known and (cell, to) in atlas.crossings:
            step.by = atlas.crossings[cell, to]
    elif step.seen and to in atlas.rivers and step.by != "road":
        if not (journey.rulebook.by_miles and cell in atlas.rivers):
            step.by = "ford"


def _minutes(journey: Journey, step: Step) -> int:
    """How long the whole of a step takes. This also settles its mode."""
    party, rules, march = journey.party, journey.house.travel, journey.rulebook.travel
    is_road, speed, hours = step.along == "road" or step.by == "boat", 1.0, 0.0
    now: Circumstances = ()
    if journey.rulebook.has_speeds or modes.has_any(journey):
        now = circumstances.of(journey, step, journey.state.clock)
        step.mode, speed = modes.quickest(journey, now, step.by == "boat")
        now = circumstances.of(journey, step, journey.state.clock) if step.mode else now
        speed *= march.faster(now)
        hours = march.delayed(now) / sqrt(journey.atlas.grid.size)
    if journey.rulebook.skies:
        speed *= _speed_in(journey, journey.state.weather)
    if journey.rulebook.by_miles:
        afloat = (name_key(step.mode), step.along or "water", "road")
        grid, going = journey.atlas.grid, afloat if step.by == "boat" else now
        a_hex = march.hours(going, grid.miles, journey.rulebook.days_march)
        hours += a_hex / sqrt(grid.size) / speed
    else:
        hours += (rules.road_marks if is_road else step.terrain.marks) / speed
        hours += rules.river_marks if step.by == "ford" and not is_road else 0
        hours += rules.scouting_marks if party.pace == "scouted" else 0
    if step.by == "ferry":
        hours += rules.ferry_marks
    if journey.state.boons and (more := boons_on(journey.state, "marks")):
        hours = max(min(hours, 1.0), hours + more)
    return round(hours * (120 if party.fatigue > party.ceiling else 60)) or 1


def _speed_in(journey: Journey, weather: str) -> float:
    sky = journey.rulebook.skies.get(name_key(weather))
    return sky.speed if sky else 1.0


def miles_a_day(journey: Journey, situation: Situation) -> float:
    """On foot, under a procedure that sets the pace."""
    rulebook, miles, now = journey.rulebook, journey.atlas.grid.miles, situation.circumstances()
    speed = rulebook.travel.faster(now) * _speed_in(journey, situation.weather)
    hours = rulebook.travel.hours(now, miles, rulebook.days_march) / speed
    return miles * rulebook.days_march / (hours + rulebook.travel.delayed(now))


def _stint(journey: Journey, minutes: int, left: int) -> int:
    """How much of a step is walked today, with so many minutes `left` of the day's march.

    It is all of it, unless that would run into the night or take more than a whole day's march.
    """
    state, a_day = journey.state, journey.rulebook.days_march * 60
    daylight = max(NIGHTFALL * 60, a_day) - state.clock % DAY * 60 - state.minutes
    if left <= 0 or daylight <= 0:
        return min(minutes, a_day)
    return minutes if minutes <= min(daylight, a_day) else min(left, daylight)


def least_minutes(journey: Journey) -> float:
    """No step takes less."""
    march, modes_had = journey.rulebook.travel, modes.owned(journey)
    speeds = [speed for name in modes_had for speed in journey.house.modes[name].speed.values()]
    speed = max([1.0, *speeds]) * prod(times for times in march.times.values() if times > 1)
    if not journey.rulebook.by_miles:
        return 60 / speed
    grid = journey.atlas.grid
    by_miles = (
        [grid.miles * journey.rulebook.days_march / march.miles_a_day] if march.miles_a_day else []
    )
    hours = min([*march.hours_a_hex.values(), *by_miles]) / sqrt(grid.size)
    return 60 * hours / speed / max([1.0, *march.speed.values()])


def leap(journey: Journey, to: Cell, means: events.Means) -> Step:
    """An entry that takes no time, as through a Portal."""
    step = Step(to, ground.terrain_at(journey, to), means)
    step.arrival, step.fatigue = journey.state.clock, journey.party.fatigue
    step.unlit = light.fails(journey, step.terrain, step.arrival, 0)
    return step
