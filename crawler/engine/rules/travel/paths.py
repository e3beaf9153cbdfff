"""Paths that a scene opens or shuts."""

from functools import partial

from crawler.base.hexes import STEPS, Cell
from crawler.engine.journey import Journey
from crawler.engine.rules.travel import fog, ground, steps
from crawler.state import events
from crawler.world import lines


def _first_open_way(journey: Journey, way: int) -> int | None:
    at = journey.state.at
    return next((w for w in ground.clockwise_from(way) if ground.can_step(journey, at, w)), None)


def open_ahead(journey: Journey) -> None:
    """A quick path opens where there was none, and the party sees where it leads."""
    at = journey.state.at
    for way in ground.clockwise_from(ground.way_ahead(journey)):
        if ground.can_step(journey, at, way) and not steps.is_quick(journey, at, way):
            _open(journey, way)
            return


def unbar(journey: Journey) -> None:
    """A way opens over a barrier, or else where one was shut. Failing both, a quick path does."""
    at = journey.state.at
    ways = ground.clockwise_from(ground.way_ahead(journey))
    on_map = [way for way in ways if at + STEPS[way] in journey.atlas.terrain]
    barred = [way for way in on_map if not ground.can_step(journey, at, way)]
    if not barred:
        open_ahead(journey)
        return
    way = min(barred, key=lambda way: ground.is_shut(journey, at, way))
    if not ground.is_walkable(journey, at + STEPS[way]):
        journey.land.fords[at + STEPS[way]] = 1
    lines.mark(journey.land.shut, at, way, on=False)
    _open(journey, way)


def lay(journey: Journey, cell: Cell, way: int) -> None:
    """Make a step as quick as a road's, even over water."""
    lines.mark(journey.land.opened, cell, way)
    for end in {cell, cell + STEPS[way]} - journey.atlas.walkable:
        journey.land.fords[end] = 1


def _open(journey: Journey, way: int) -> None:
    lines.mark(journey.land.opened, journey.state.at, way)
    fog.uncover(journey, [journey.state.at + STEPS[way]])
    journey.emit(events.Path("opened", journey.atlas.grid.directions[way]))


def shut_ahead(journey: Journey) -> None:
    _shut(journey, ground.way_ahead(journey))


def shut_behind(journey: Journey) -> None:
    _shut(journey, (journey.state.facing + 3) % 6)


def _shut(journey: Journey, wanted: int) -> None:
    """Shut a path for good. If that parts its two ends, another way opens beside it."""
    way, at = _first_open_way(journey, wanted), journey.state.at
    if way is None:
        return
    # Each way round is two steps, through a cell that touches both ends.
    ways_round = [
        (out, back)
        for out, back in (((way + 1) % 6, (way - 1) % 6), ((way - 1) % 6, (way + 1) % 6))
        if at + STEPS[out] in journey.atlas.terrain
    ]
    if not ways_round:  # the map is one step wide here
        return
    lines.mark(journey.land.shut, at, way)
    journey.emit(events.Path("shut", journey.atlas.grid.directions[way]))
    if _still_joined(journey, way, ways_round):
        return
    out, back = min(ways_round, key=lambda turns: ground.is_shut(journey, at, turns[0]))
    beside = at + STEPS[out]
    if not ground.is_walkable(journey, beside):
        journey.land.fords[beside] = 1
    lines.mark(journey.land.shut, at, out, on=False)
    lines.mark(journey.land.shut, beside, back, on=False)
    fog.uncover(journey, [beside])
    journey.emit(events.Path("ford", journey.atlas.grid.directions[out]))


def _still_joined(journey: Journey, way: int, ways_round: list[tuple[int, int]]) -> bool:
    at = journey.state.at
    for out, back in ways_round:
        if ground.can_step(journey, at, out) and ground.can_step(journey, at + STEPS[out], back):
            return True
    return journey.atlas.joins(at, at + STEPS[way], partial(ground.can_pass, journey))
