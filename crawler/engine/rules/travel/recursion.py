"""The land remakes itself, and spares what is anchored."""

from collections.abc import Sequence
from typing import Any

from crawler.base.hexes import Cell
from crawler.engine.journey import Journey
from crawler.engine.rules.scenes import threads
from crawler.engine.rules.travel import fog, ground, lost
from crawler.state import events
from crawler.state.hours import day_of


def anchor(journey: Journey, with_neighbours: bool) -> None:
    """Make the party's hex, and perhaps the six around it, proof against every recursion."""
    lost.set_right(journey)
    grid = journey.atlas.grid
    centre = grid.hex_of(journey.state.at)
    centres = [centre, *grid.hexes_around(centre)] if with_neighbours else [centre]
    centres = [each for each in centres if journey.atlas.in_frame(each)]
    for each in centres:
        journey.land.anchors[each] = 1
    journey.emit(events.Anchor(centre, len(centres)))


def dawn(journey: Journey) -> None:
    """A timed recursion comes after every so many days, with omens on the day before."""
    every, days_gone = journey.campaign.every_days, day_of(journey.state.clock) - 1
    if days_gone and days_gone % every == 0:
        remake(journey)
    if (days_gone + 1) % every == 0:
        journey.emit(events.Recursion("omen"))


def remake(journey: Journey) -> None:
    lost.set_right(journey)
    land, atlas, dice = journey.land, journey.atlas, journey.world_dice
    grid, at = atlas.grid, journey.state.at
    kept = {each: ground.fold_of(journey, each) for each in (*land.anchors, grid.hex_of(at))}
    spared = kept.keys() | atlas.named

    # Turning the land every time keeps it from settling where it lay before.
    width, height = atlas.size
    land.fold = atlas.fold(dice.die(width, "east"), dice.die(height, "south"), land.fold >= 0)
    for centre in [centre for centre in land.kept if centre not in kept]:
        del land.kept[centre]
    for centre, fold in kept.items():
        if land.kept.get(centre) != fold:
            land.kept[centre] = fold

    forgotten: list[dict[Cell, Any]] = [
        land.known, land.spent, land.portals, land.landmarks, land.wards, land.reshaped,
        land.left, land.places,
    ]  # fmt: skip
    for by_cell in forgotten:
        for cell in [cell for cell in by_cell if grid.hex_of(cell) not in spared]:
            del by_cell[cell]
    fog.look_around(journey)
    journey.state.route = journey.state.route[:1]  # its end stands, but the way must be found again
    journey.emit(events.Recursion("remade", len(land.anchors)))

    for thread in [thread for thread in journey.state.threads if thread.kind in ("lead", "trail")]:
        if thread.place is not None and grid.hex_of(thread.place) not in spared:
            threads.close(journey, thread, "lost")


def reshape(journey: Journey, terrains: Sequence[str]) -> None:
    """The wild ground of the party's hex changes places, and some of it turns to one of
    `terrains`. The party must see it, and may search it, anew. Its own sub-hex stays."""
    land, grid, dice, at = journey.land, journey.atlas.grid, journey.world_dice, journey.state.at
    before = {
        cell: name
        for cell in grid.cells_of(grid.hex_of(at))
        if cell != at
        and (name := ground.terrain_at(journey, cell).name) in journey.rulebook.wild_terrains
    }
    pile = list(before.values())
    after = {cell: pile.pop(dice.die(len(pile), "ground") - 1) for cell in before}
    turns = [(cell, name) for cell in before for name in terrains if name != before[cell]]
    if turns:
        after.update([dice.pick(turns, "new ground")])
    for cell, name in after.items():
        land.reshaped[cell] = name
        for by_cell in land.known, land.spent:
            if cell in by_cell:
                del by_cell[cell]
    fog.look_around(journey)
    journey.state.route = journey.state.route[:1]
    journey.emit(events.Recursion("reshaped"))
