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
    """A quick path opens, and the party sees where it leads."""
    way = _first_open_way(crawl, ground.way_ahead(crawl))
    if way is not None:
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
