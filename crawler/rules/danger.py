"""Rolling the Danger Die."""

from crawler import events
from crawler.content.house import Terrain
from crawler.rules import encounters, health, pool, special_events, still_watch, tales
from crawler.rules.crawl import Crawl
from crawler.state import is_night


def pool_at(
    crawl: Crawl,
    terrain: Terrain,
    clock: int,
    at_risk: bool = False,
    pursued: bool = False,
    unguarded: bool = False,
) -> pool.Pool:
    """The party's pool at a time and place. `at_risk` adds a cause to those on its sheet."""
    state = crawl.state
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


def roll(crawl: Crawl, dice: pool.Pool) -> None:
    state = crawl.state
    faces = crawl.dice.faces(dice.size, 6, "Danger")
    result = read = pool.read(faces)
    if state.carried:
        result = pool.promote(read, state.carried == still_watch.TOO_STILL)
        state.carried = ""
    crawl.emit(events.Danger(dice.size, faces, dice.modifiers, result, read))
    if result == "still":
        still_watch.roll(crawl)
        return
    state.still_count = 0
    if result == "special":
        special_events.roll(crawl, dice.size)
    else:
        tales.encounter(crawl, encounters.draw(crawl, result), result)
