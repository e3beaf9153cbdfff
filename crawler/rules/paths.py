"""Paths that a scene opens or shuts."""

from functools import partial

from crawler import events, hexes
from crawler.hexes import DIRECTIONS, STEPS, Cell
from crawler.rules import fog, ground
from crawler.rules.crawl import Crawl


def _mark(paths: dict[Cell, int], cell: Cell, way: int, on: bool = True) -> None:
    """Set or clear a path's bit at both of its ends."""
    for end, bit in ((cell, 1 << way), (cell + STEPS[way], 1 << (way + 3) % 6)):
        before = paths.get(end, 0)
        if (after := before | bit if on else before & ~bit) != before:
            paths[end] = after


def _first_open_way(crawl: Crawl, way: int) -> int | None:
    at = crawl.state.at
    return next((w for w in ground.clockwise_from(way) if ground.can_step(crawl, at, w)), None)


def open_ahead(crawl: Crawl) -> None:
    """A quick path opens where there was none, and the party sees where it leads."""
    at = crawl.state.at
    for way in ground.clockwise_from(ground.way_ahead(crawl)):
        if ground.can_step(crawl, at, way) and not ground.is_quick(crawl, at, way):
            _open(crawl, way)
            return


def unbar(crawl: Crawl) -> None:
    """A way opens over a barrier, or else where one was shut. Failing both, a quick path does."""
    at = crawl.state.at
    ways = ground.clockwise_from(ground.way_ahead(crawl))
    on_map = [way for way in ways if at + STEPS[way] in crawl.atlas.terrain]
    barred = [way for way in on_map if not ground.can_step(crawl, at, way)]
    if not barred:
        open_ahead(crawl)
        return
    way = min(barred, key=lambda way: ground.is_shut(crawl, at, way))
    if not ground.is_walkable(crawl, at + STEPS[way]):
        crawl.land.fords[at + STEPS[way]] = 1
    _mark(crawl.land.shut, at, way, on=False)
    _open(crawl, way)


def _open(crawl: Crawl, way: int) -> None:
    _mark(crawl.land.opened, crawl.state.at, way)
    fog.uncover(crawl, [crawl.state.at + STEPS[way]])
    crawl.emit(events.Path("opened", DIRECTIONS[way]))


def shut_ahead(crawl: Crawl) -> None:
    _shut(crawl, ground.way_ahead(crawl))


def shut_behind(crawl: Crawl) -> None:
    _shut(crawl, (crawl.state.facing + 3) % 6)


def _shut(crawl: Crawl, wanted: int) -> None:
    """Shut a path for good. If that parts its two ends, another way opens beside it."""
    way, at = _first_open_way(crawl, wanted), crawl.state.at
    if way is None:
        return
    _mark(crawl.land.shut, at, way)
    crawl.emit(events.Path("shut", DIRECTIONS[way]))
    # Each way round is two steps, through a cell that touches both ends.
    ways_round = [
        (out, back)
        for out, back in (((way + 1) % 6, (way - 1) % 6), ((way - 1) % 6, (way + 1) % 6))
        if at + STEPS[out] in crawl.atlas.terrain
    ]
    if _still_joined(crawl, way, ways_round):
        return
    out, back = min(ways_round, key=lambda steps: ground.is_shut(crawl, at, steps[0]))
    beside = at + STEPS[out]
    if not ground.is_walkable(crawl, beside):
        crawl.land.fords[beside] = 1
    _mark(crawl.land.shut, at, out, on=False)
    _mark(crawl.land.shut, beside, back, on=False)
    fog.uncover(crawl, [beside])
    crawl.emit(events.Path("ford", DIRECTIONS[out]))


def _still_joined(crawl: Crawl, way: int, ways_round: list[tuple[int, int]]) -> bool:
    at = crawl.state.at
    for out, back in ways_round:
        if ground.can_step(crawl, at, out) and ground.can_step(crawl, at + STEPS[out], back):
            return True
    from crawler.world.graph import cheapest_path

    far_end = at + STEPS[way]
    exits, estimate = partial(ground.exits, crawl), partial(hexes.distance, far_end)
    return cheapest_path(at, far_end, exits, estimate) is not None
