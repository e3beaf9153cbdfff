"""The circumstances of a step or a moment, by which tables, speeds and checks are chosen."""

from collections.abc import Iterable
from functools import lru_cache

from crawler.base.circumstances import SEASONS, Circumstances, word
from crawler.base.hexes import STEPS, Cell
from crawler.content.house import Terrain
from crawler.content.rulebook import Rulebook
from crawler.content.terms import PACES
from crawler.engine.journey import Journey, Step
from crawler.engine.rules.travel import ground, modes
from crawler.state.hours import day_of, is_night
from crawler.world import lines
from crawler.world.drawn_map import REGIONS


def known(rulebook: Rulebook, more: Iterable[str]) -> list[str]:
    """Every word that can be a circumstance, given `more`: a campaign's seasons and the like."""
    return [
        *rulebook.terrains, "road", "trail", "river", "ford", "ferry", *REGIONS, *SEASONS,
        "full moon", "new moon", "waxing moon", "waning moon", "day", "night", "foot",
        *rulebook.house.modes, *PACES, "marching", "resting", *more,
    ]  # fmt: skip


def here(journey: Journey) -> Circumstances:
    """Those of the party as it stands or, while a check's effects are played, as it was rolled."""
    if journey.cause:
        return journey.cause.circumstances
    return _standing(journey, journey.state.clock, "resting" if journey.state.rest else "")


def for_tables(journey: Journey) -> Circumstances:
    return here(journey) if journey.tables.have_variants else ()


def of(journey: Journey, step: Step, clock: int) -> Circumstances:
    """Those of a step, by the ground that it leads into."""
    place = step.to if step.seen else None
    return _at(journey, place, step.terrain, _line_of(journey, step), step.mode, clock, "marching")


def on_leaving(journey: Journey, step: Step) -> Circumstances:
    """Those of a step, by the ground that it starts from."""
    at, clock = journey.state.at, journey.state.clock
    terrain = ground.terrain_at(journey, at)
    return _at(journey, at, terrain, _line_of(journey, step), step.mode, clock, "marching")


def of_watch(journey: Journey, step: Step | None) -> Circumstances:
    """Those of the Watch that has just ended."""
    state = journey.state
    if step:
        return of(journey, step, state.clock - 1)
    has_marched = state.afoot_until > state.clock - journey.watch
    return _standing(journey, state.clock - 1, "marching" if has_marched else "resting")


def _standing(journey: Journey, clock: int, doing: str) -> Circumstances:
    atlas, at, came_from = journey.atlas, journey.state.at, journey.state.came_from
    terrain, on_road = ground.terrain_at(journey, at), at in atlas.roads
    if on_road and not atlas.grid.radius and came_from is not None and came_from - at in STEPS:
        on_road = lines.has(atlas.paved, at, STEPS.index(came_from - at))
    line = ("trail" if at in atlas.trails else "", "road") if on_road else ()
    line_or_river = (*line, "river") if at in atlas.rivers else line
    mode = modes.afloat(journey) if terrain.barrier else modes.overland(journey)
    return _at(journey, at, terrain, line_or_river, mode, clock, doing)


def _line_of(journey: Journey, step: Step) -> tuple[str, ...]:
    is_trail = step.along == "road" and (step.by != "road" or step.to in journey.atlas.trails)
    crossing = step.by if step.by in ("ford", "ferry") else ""
    return crossing, "trail" if is_trail and not crossing else "", step.along


def _at(
    journey: Journey,
    cell: Cell | None,
    terrain: Terrain,
    line: tuple[str, ...],
    mode: str,
    clock: int,
    doing: str,
) -> Circumstances:
    """Nothing is known of a place's region if there is no `cell`, as in the fog."""
    campaign, state, region = journey.campaign, journey.state, terrain.region
    named: tuple[str, ...] = ()
    if cell is not None:
        cell += journey.land.drift if cell == state.at else 0
        named, drawn = campaign.regions.get(cell, ()), journey.atlas.regions
        region = drawn.get(cell) or drawn.get(journey.atlas.grid.hex_of(cell)) or region
    today = campaign.almanac.day(day_of(clock))[1:] if campaign.almanac else ()
    return _words(
        *line, *named, terrain.name, terrain.kind, campaign.settings.region or region,
        state.weather, *today, "night" if is_night(clock) else "day", mode or "foot",
        state.party.pace, doing,
    )  # fmt: skip


@lru_cache(maxsize=4096)
def _words(*names: str) -> Circumstances:
    return tuple(dict.fromkeys(word(name) for name in names if name))
