"""Rolling the Danger Die."""

from crawler.content.house import Terrain
from crawler.content.terms import DangerResult
from crawler.engine.journey import Journey
from crawler.engine.procedures import pool, special_events, still_watch
from crawler.engine.rules.party import health
from crawler.engine.rules.scenes import encounters, rows
from crawler.state import events, is_night


def pool_at(
    journey: Journey,
    terrain: Terrain,
    clock: int,
    at_risk: bool = False,
    pursued: bool = False,
    unguarded: bool = False,
) -> pool.Pool:
    """The party's pool at a time and place. `at_risk` adds a cause to those on its sheet."""
    state = journey.state
    return pool.gather(
        terrain.name,
        terrain.danger,
        state.weather,
        is_night(clock),
        at_risk or health.at_risk(state.party),
        pursued,
        unguarded,
        health.evasion(state),
        state.carried,
        health.boons_on(state, "danger") if state.boons else 0,
    )


def roll(journey: Journey, dice: pool.Pool, in_haven: bool = False) -> None:
    """Roll the pool, and play what it brings, unless that has to stay outside a settlement."""
    result = throw(journey, dice).result
    if in_haven:
        journey.state.still_count = journey.state.still_count + 1 if result == "still" else 0
        if result != "still":
            journey.emit(events.Gone("outside"))
    elif result == "still":
        still_watch.play(journey, still_watch.draw(journey))
    else:
        journey.state.still_count = 0
        rolled = draw(journey, result, dice.size)
        if result == "special":
            special_events.play(journey, rolled, special_events.TIER_BY_POOL[dice.size])
        else:
            rows.bring(journey, rolled, "danger", result)


def draw(journey: Journey, result: DangerResult, size: int) -> str:
    """Roll on the table that a pool of some size has called for."""
    if result == "still":
        return still_watch.draw(journey).text
    if result == "special":
        return rows.draw(journey, special_events.TABLES[special_events.TIER_BY_POOL[size]])
    return rows.draw(journey, encounters.table_for(journey, result))


def throw(journey: Journey, dice: pool.Pool) -> events.Danger:
    """Roll the pool and read it. That spends whatever the last Still Watch left."""
    state = journey.state
    faces = journey.dice.faces(dice.size, 6, "Danger")
    result = read = pool.read(faces)
    if state.carried:
        result = pool.promote(read, state.carried == still_watch.TOO_STILL)
        state.carried = ""
    thrown = events.Danger(dice.size, faces, dice.modifiers, result, read)
    journey.emit(thrown)
    return thrown
