"""The ground as it truly is: terrain, sites, and which steps can be taken at what cost."""

from crawler import hexes
from crawler.content.house import Terrain
from crawler.hexes import STEPS, Cell
from crawler.rules.crawl import Crawl
from crawler.rules.health import boons_on
from crawler.world.sheet import Site


def fold_of(crawl: Crawl, cell: Cell) -> int:
    """Which recursion last remade a cell's hex, as its fold: 0 if none has."""
    land = crawl.land
    if not land.fold:
        return 0
    centre = crawl.atlas.grid.hex_of(cell)
    return 0 if centre in crawl.atlas.named else land.kept.get(centre, land.fold)


def terrain_at(crawl: Crawl, cell: Cell) -> Terrain:
    if cell in crawl.land.reshaped:
        return crawl.book.terrains[crawl.land.reshaped[cell]]
    if crawl.land.fold:
        return crawl.book.terrains[crawl.atlas.terrain_at(cell, fold_of(crawl, cell))]
    return crawl.book.terrains[crawl.atlas.terrain[cell]]


def main_terrain(crawl: Crawl, centre: Cell) -> Terrain:
    return crawl.book.terrains[crawl.atlas.main_terrain(centre, fold_of(crawl, centre))]


def site_at(crawl: Crawl, cell: Cell) -> Site | None:
    if landmark := crawl.land.landmarks.get(cell):
        kind, _, name = landmark.rpartition(":")
        return Site(kind.strip() or "ruin", name.strip())
    site = crawl.atlas.sheet.sites.get(cell)
    return site if site and not fold_of(crawl, cell) else None


def is_spent(crawl: Crawl, chance: int) -> bool:
    """Whether the party's sub-hex has been SEARCHED or FORAGED."""
    return bool(crawl.land.spent.get(crawl.state.at, 0) & chance)


def use_up(crawl: Crawl, chance: int) -> None:
    spent, at = crawl.land.spent, crawl.state.at
    spent[at] = spent.get(at, 0) | chance


def is_walkable(crawl: Crawl, cell: Cell) -> bool:
    return cell in crawl.atlas.walkable or cell in crawl.land.fords


def is_shut(crawl: Crawl, cell: Cell, way: int) -> bool:
    return bool(crawl.land.shut.get(cell, 0) >> way & 1)


def can_step(crawl: Crawl, cell: Cell, way: int) -> bool:
    """Whether nothing bars the step from a cell in a direction."""
    to, land = cell + STEPS[way], crawl.land
    if to in crawl.atlas.walkable or to in land.fords:
        return cell not in land.shut or not is_shut(crawl, cell, way)
    return False


def exits(crawl: Crawl, cell: Cell) -> dict[Cell, float]:
    return {cell + STEPS[way]: 1 for way in range(6) if can_step(crawl, cell, way)}


def step_marks(crawl: Crawl, terrain: Terrain, quick: bool, river: bool) -> int:
    """The Marks that the party, as it now is, takes over a step.

    A step is `quick` along a road, or along a path that has opened.
    """
    travel, party = crawl.house.travel, crawl.party
    if quick:
        marks = travel.road_marks
    else:
        marks = terrain.marks + travel.river_marks if river else terrain.marks
    if party.pace == "scouted":
        marks += travel.scouting_marks
    if crawl.state.boons:
        marks = max(1, marks + boons_on(crawl.state, "marks"))
    return marks * 2 if party.fatigue > party.ceiling else marks


def is_opened(crawl: Crawl, cell: Cell, way: int) -> bool:
    return bool(crawl.land.opened.get(cell, 0) >> way & 1)


def is_quick(crawl: Crawl, cell: Cell, way: int) -> bool:
    """Whether a step lies along a road, or along a path that has opened."""
    roads = crawl.atlas.roads
    return (cell in roads and cell + STEPS[way] in roads) or is_opened(crawl, cell, way)


def way_ahead(crawl: Crawl) -> int:
    """The direction of the route's next step, or else straight on."""
    state = crawl.state
    if state.route and state.route[-1] - state.at in STEPS:
        return STEPS.index(state.route[-1] - state.at)
    return state.facing


def clockwise_from(way: int) -> list[int]:
    return [(way + turn) % 6 for turn in range(6)]


def walk(crawl: Crawl, way: int, steps: int, toward: Cell | None = None) -> list[Cell]:
    """Walk from the party's sub-hex, holding a direction (or making for a cell) and turning
    aside only when barred. Every cell of the walk can be reached, and none comes twice."""
    cells = [crawl.state.at]
    while len(cells) <= steps and cells[-1] != toward:
        here = cells[-1]
        if toward is not None:
            way = hexes.headings(toward - here)[0]
        for turn in (0, 1, -1, 2, -2, 3):
            aside = (way + turn) % 6
            if can_step(crawl, here, aside) and here + STEPS[aside] not in cells:
                cells.append(here + STEPS[aside])
                break
        else:
            break
    return cells[1:]


def somewhere(crawl: Crawl, steps: int) -> Cell | None:
    """A place in the wilds, about so many steps off, and more often than not on the way."""
    goal, at = crawl.campaign.goal, crawl.state.at
    way = crawl.world_dice.die(12, "bearing") - 1
    if way >= 6 and goal is not None and goal != at:
        way = hexes.headings(goal - at)[0] + way % 3 - 1
    for cell in reversed(walk(crawl, way % 6, steps)):
        if cell != crawl.goal and not terrain_at(crawl, cell).haven:
            return cell
    return None
