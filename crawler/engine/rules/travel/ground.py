"""The ground as it truly is: terrain, sites, and which steps can be taken at what cost."""

from typing import Final

from msgspec.structs import replace

from crawler.base import hexes
from crawler.base.hexes import STEPS, Cell
from crawler.content.house import Terrain
from crawler.engine.journey import Journey
from crawler.engine.rules.travel import modes
from crawler.state.records import Dealings
from crawler.world import lines
from crawler.world.drawn_map import Site
from crawler.world.key import KeyEntry

_NONE_YET: Final = Dealings()


def fold_of(journey: Journey, cell: Cell) -> int:
    """Which recursion last remade a cell's hex, as its fold: 0 if none has."""
    land = journey.land
    if not land.fold:
        return 0
    centre = journey.atlas.grid.hex_of(cell)
    return 0 if centre in journey.atlas.named else land.kept.get(centre, land.fold)


def truly(journey: Journey) -> Cell:
    """Where the party is, which is not `State.at` if it has gone astray."""
    return journey.state.at + journey.land.drift


def terrain_at(journey: Journey, cell: Cell) -> Terrain:
    """A cell's terrain or, where a lost party has believed itself to be, what it found."""
    land = journey.land
    if not (land.veer or land.fold or land.reshaped):
        return journey.rulebook.terrains[journey.atlas.terrain[cell]]
    if cell in land.mistaken:
        return journey.rulebook.terrains[land.mistaken[cell]]
    return true_terrain(journey, cell)


def true_terrain(journey: Journey, cell: Cell) -> Terrain:
    if cell in journey.land.reshaped:
        return journey.rulebook.terrains[journey.land.reshaped[cell]]
    if journey.land.fold:
        return journey.rulebook.terrains[journey.atlas.terrain_at(cell, fold_of(journey, cell))]
    return journey.rulebook.terrains[journey.atlas.terrain[cell]]


def main_terrain(journey: Journey, centre: Cell) -> Terrain:
    return journey.rulebook.terrains[journey.atlas.main_terrain(centre, fold_of(journey, centre))]


def site_at(journey: Journey, cell: Cell, even_hidden: bool = False) -> Site | None:
    if landmark := journey.land.landmarks.get(cell):
        kind, _, name = landmark.rpartition(":")
        return Site(kind.strip() or "ruin", name.strip())
    site = journey.atlas.sites.get(cell)
    if site and site.hidden and not (even_hidden or dealings(journey, cell).shown):
        return None
    return site if site and not fold_of(journey, cell) else None


def entry_at(journey: Journey, cell: Cell) -> KeyEntry | None:
    """The key's entry for the hex that holds a cell, unless a recursion has remade that."""
    key = journey.atlas.key
    entry = key.get(journey.atlas.grid.hex_of(cell)) if key else None
    return None if entry is None or fold_of(journey, cell) else entry


def entry_here(journey: Journey) -> KeyEntry | None:
    """The entry for the party's hex. None is of any use to a party that is astray."""
    return None if journey.land.drift else entry_at(journey, journey.state.at)


def place_here(journey: Journey) -> KeyEntry | None:
    """The entry of the very place at which the party stands, if it knows that it does."""
    entry, at = entry_here(journey), journey.state.at
    return entry if entry and entry.at == at and not is_hidden(journey, at) else None


def is_hidden(journey: Journey, cell: Cell) -> bool:
    """Whether a cell has a hidden site that is still to be found."""
    site = journey.atlas.sites.get(cell)
    return (
        site is not None
        and site.hidden
        and not (dealings(journey, cell).shown or fold_of(journey, cell))
    )


def dealings(journey: Journey, cell: Cell) -> Dealings:
    return journey.land.places.get(cell, _NONE_YET)


def remember(journey: Journey, cell: Cell, **changes: object) -> None:
    journey.land.places[cell] = replace(dealings(journey, cell), **changes)


def is_spent(journey: Journey, chance: int) -> bool:
    """Whether the party's sub-hex has been SEARCHED or FORAGED."""
    return bool(journey.land.spent.get(truly(journey), 0) & chance)


def use_up(journey: Journey, chance: int) -> None:
    spent, at = journey.land.spent, truly(journey)
    spent[at] = spent.get(at, 0) | chance


def is_walkable(journey: Journey, cell: Cell) -> bool:
    return cell in journey.atlas.walkable or cell in journey.land.fords


def is_navigable(journey: Journey, cell: Cell) -> bool:
    """Whether a cell is open water, and the party has a boat or is adrift without one."""
    if cell not in journey.atlas.barred or terrain_at(journey, cell).kind != "water":
        return False
    return bool(modes.afloat(journey)) or not is_walkable(journey, journey.state.at)


def is_shut(journey: Journey, cell: Cell, way: int) -> bool:
    return lines.has(journey.land.shut, cell, way)


def is_over_a_river(journey: Journey, cell: Cell, way: int) -> bool:
    """Whether a river bars a step: there is no crossing there, and the party has no boat."""
    return lines.has(journey.atlas.banks, cell, way) and not (
        lines.has(journey.land.opened, cell, way) or modes.afloat(journey)
    )


def can_step(journey: Journey, cell: Cell, way: int) -> bool:
    """Whether nothing bars the step from a cell in a direction."""
    to, land, atlas = cell + STEPS[way], journey.land, journey.atlas
    if not (to in atlas.walkable or to in land.fords or is_navigable(journey, to)):
        return False
    if cell in atlas.banks and is_over_a_river(journey, cell, way):
        return False
    return cell not in land.shut or not is_shut(journey, cell, way)


def can_pass(journey: Journey, cell: Cell, to: Cell) -> bool:
    """Like `can_step`, for two neighbouring cells."""
    return can_step(journey, cell, STEPS.index(to - cell))


def way_ahead(journey: Journey) -> int:
    """The direction of the route's next step, or else straight on."""
    state = journey.state
    if state.route and state.route[-1] - state.at in STEPS:
        return STEPS.index(state.route[-1] - state.at)
    return state.facing


def clockwise_from(way: int) -> list[int]:
    return [(way + turn) % 6 for turn in range(6)]


def walk(journey: Journey, way: int, steps: int, toward: Cell | None = None) -> list[Cell]:
    """Walk from the party's sub-hex, holding a direction (or making for a cell) and turning
    aside only when barred. Every cell of the walk can be reached, and none comes twice."""
    cells = [journey.state.at]
    while len(cells) <= steps and cells[-1] != toward:
        here = cells[-1]
        if toward is not None:
            way = hexes.headings(toward - here)[0]
        for turn in (0, 1, -1, 2, -2, 3):
            aside = (way + turn) % 6
            if can_step(journey, here, aside) and here + STEPS[aside] not in cells:
                cells.append(here + STEPS[aside])
                break
        else:
            break
    return cells[1:]


def somewhere(journey: Journey, steps: int) -> Cell | None:
    """A place in the wilds, about so many steps off, and more often than not on the way."""
    goal, at = journey.campaign.goal, journey.state.at
    way = journey.world_dice.die(12, "bearing") - 1
    if way >= 6 and goal is not None and goal != at:
        way = hexes.headings(goal - at)[0] + way % 3 - 1
    for cell in reversed(walk(journey, way % 6, steps)):
        if (
            cell != journey.goal
            and is_walkable(journey, cell)
            and not terrain_at(journey, cell).haven
        ):
            return cell
    return None
