"""What the party has been shown."""

from collections.abc import Iterable

from crawler.base import hexes
from crawler.base.hexes import STEPS, Cell
from crawler.engine.journey import Journey
from crawler.engine.rules.party.health import boons_on
from crawler.engine.rules.travel import ground, lost
from crawler.state import events
from crawler.state.known import State
from crawler.state.land import REVEALED, VISITED


def knows(journey: Journey, cell: Cell) -> bool:
    """Whether a cell is on the map and out of the fog."""
    if cell in journey.land.known:
        return True
    return not journey.campaign.settings.fog and cell in journey.atlas.terrain


def look_around(journey: Journey) -> None:
    """Take in the party's own sub-hex, and whatever is always seen from it."""
    state, known = journey.state, journey.land.known
    known[state.at] = VISITED
    for cell in journey.atlas.in_sight(state.at):
        if cell not in known:
            known[cell] = REVEALED
    if sees_around(state):
        uncover(journey, hexes.neighbours(state.at))


def sees_around(state: State) -> bool:
    return state.party.pace == "scouted" or (bool(state.boons) and boons_on(state, "sight") > 0)


def uncover(journey: Journey, cells: Iterable[Cell]) -> list[Cell]:
    """Lift the fog from such of these cells as exist. Returns those that are new."""
    known, terrain, new = journey.land.known, journey.atlas.terrain, []
    for cell in cells:
        if cell not in known and cell in terrain:
            known[cell] = REVEALED
            new.append(cell)
    return new if journey.campaign.settings.fog else []


def reveal(journey: Journey, cells: Iterable[Cell]) -> None:
    new = uncover(journey, cells)
    if journey.is_told:
        journey.emit(events.Reveal(len(new), new[0] if len(new) == 1 else None))


def glimpse(journey: Journey) -> None:
    """Show the next sub-hex or, if there is nothing to learn, the next one clockwise."""
    lost.set_right(journey)
    at = journey.state.at
    around = (at + STEPS[way] for way in ground.clockwise_from(ground.way_ahead(journey)))
    unknown = [
        cell for cell in around if cell in journey.atlas.terrain and not knows(journey, cell)
    ]
    reveal(journey, unknown[:1])


def oracle(journey: Journey) -> None:
    """Show the party's hex and the six around it, whole."""
    lost.set_right(journey)
    grid = journey.atlas.grid
    centre = grid.hex_of(journey.state.at)
    centres = [centre, *grid.hexes_around(centre)]
    reveal(journey, [each + offset for each in centres for offset in grid.offsets])
