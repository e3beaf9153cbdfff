"""Rolling the Danger Die."""

from crawler import events
from crawler.content.house import Terrain
from crawler.content.terms import DangerResult
from crawler.rules import encounters, health, pool, rows, special_events, still_watch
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


def roll(crawl: Crawl, dice: pool.Pool, in_haven: bool = False) -> None:
    """Roll the pool, and play what it brings, unless that has to stay outside a settlement."""
    result = throw(crawl, dice).result
    if in_haven:
        crawl.state.still_count = crawl.state.still_count + 1 if result == "still" else 0
        if result != "still":
            crawl.emit(events.Gone("outside"))
    elif result == "still":
        still_watch.play(crawl, still_watch.draw(crawl))
    else:
        crawl.state.still_count = 0
        rolled = draw(crawl, result, dice.size)
        if result == "special":
            special_events.play(crawl, rolled, special_events.TIER_BY_POOL[dice.size])
        else:
            rows.bring(crawl, rolled, "danger", result)


def draw(crawl: Crawl, result: DangerResult, size: int) -> str:
    """Roll on the table that a pool of some size has called for."""
    if result == "still":
        return still_watch.draw(crawl).text
    if result == "special":
        return rows.draw(crawl, special_events.TABLES[special_events.TIER_BY_POOL[size]])
    return rows.draw(crawl, encounters.table_for(crawl, result))


def throw(crawl: Crawl, dice: pool.Pool) -> events.Danger:
    """Roll the pool and read it. That spends whatever the last Still Watch left."""
    state = crawl.state
    faces = crawl.dice.faces(dice.size, 6, "Danger")
    result = read = pool.read(faces)
    if state.carried:
        result = pool.promote(read, state.carried == still_watch.TOO_STILL)
        state.carried = ""
    thrown = events.Danger(dice.size, faces, dice.modifiers, result, read)
    crawl.emit(thrown)
    return thrown
