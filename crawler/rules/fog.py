"""What the party has been shown."""

from collections.abc import Iterable

from crawler import events, hexes
from crawler.hexes import STEPS, Cell
from crawler.rules import ground
from crawler.rules.crawl import Crawl
from crawler.rules.health import boons_on
from crawler.state import REVEALED, VISITED


def knows(crawl: Crawl, cell: Cell) -> bool:
    """Whether a cell is on the map and out of the fog."""
    if cell in crawl.land.known:
        return True
    return not crawl.campaign.settings.fog and cell in crawl.atlas.terrain


def look_around(crawl: Crawl) -> None:
    """Take in the party's own sub-hex, and whatever is always seen from it."""
    state, known = crawl.state, crawl.land.known
    known[state.at] = VISITED
    for cell in crawl.atlas.in_sight(state.at):
        if cell not in known:
            known[cell] = REVEALED
    if state.party.pace == "scouted" or (state.boons and boons_on(state, "sight") > 0):
        uncover(crawl, hexes.neighbours(state.at))


def uncover(crawl: Crawl, cells: Iterable[Cell]) -> list[Cell]:
    """Lift the fog from such of these cells as exist. Returns those that are new."""
    known, terrain = crawl.land.known, crawl.atlas.terrain
    new = [cell for cell in cells if cell not in known and cell in terrain]
    for cell in new:
        known[cell] = REVEALED
    return new if crawl.campaign.settings.fog else []


def reveal(crawl: Crawl, cells: Iterable[Cell]) -> None:
    new = uncover(crawl, cells)
    crawl.emit(events.Reveal(len(new), new[0] if len(new) == 1 else None))


def glimpse(crawl: Crawl) -> None:
    """Show the next sub-hex or, if there is nothing to learn, the next one clockwise."""
    at = crawl.state.at
    around = (at + STEPS[way] for way in ground.clockwise_from(ground.way_ahead(crawl)))
    unknown = [cell for cell in around if cell in crawl.atlas.terrain and not knows(crawl, cell)]
    reveal(crawl, unknown[:1])


def oracle(crawl: Crawl) -> None:
    """Show the party's hex and the six around it, whole."""
    grid = crawl.atlas.grid
    centre = grid.hex_of(crawl.state.at)
    centres = [centre, *grid.hexes_around(centre)]
    reveal(crawl, [each + offset for each in centres for offset in grid.offsets])
