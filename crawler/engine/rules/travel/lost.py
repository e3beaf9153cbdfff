"""Being lost, and not knowing it.

`State.at` stays where the party believes that it is, so nothing that it is shown can give the
truth away. It can be astray only while that place, and the one where it truly is, are both
featureless: so only their terrain differs, and `Land.mistaken` holds that.
"""

from crawler.base.hexes import STEPS, Cell
from crawler.engine.journey import Journey, Step
from crawler.engine.rules.travel import fog, ground, steps
from crawler.state import events
from crawler.state.land import VISITED


def stray(journey: Journey, veer: int = 0) -> None:
    """From now on each step turns to one side: by default, either."""
    journey.land.veer = veer or journey.world_dice.pick((-1, 1), "veer")
    journey.emit(events.Lost("right" if journey.land.veer > 0 else "left", hidden=True))


def plan(journey: Journey, way: int) -> Step:
    """The step that a lost party truly takes. It keeps to a road or a river, if it is on one."""
    at, aside = ground.truly(journey), (way + journey.land.veer) % 6
    keeps_on = steps.plan(journey, at, way).along or not ground.can_step(journey, at, aside)
    taken = way if keeps_on else aside
    terrain = ground.true_terrain(journey, at + STEPS[taken])
    return steps.plan(journey, at, taken, guess=terrain, meant=way)


def stays_lost(journey: Journey, step: Step, believed: Cell) -> bool:
    """Whether nothing at the end of a step tells the party that it is not where it believes."""
    if fog.sees_around(journey.state):
        return False
    if not (_is_featureless(journey, step.to) and _is_featureless(journey, believed)):
        return False
    return not fog.knows(journey, believed) or ground.terrain_at(journey, believed) is step.terrain


def _is_featureless(journey: Journey, cell: Cell) -> bool:
    atlas, land, campaign = journey.atlas, journey.land, journey.campaign
    marked = (
        atlas.roads,
        atlas.rivers,
        land.opened,
        land.portals,
        land.left,
        campaign.challenge_places,
    )
    if cell not in atlas.terrain or cell == campaign.goal or any(cell in each for each in marked):
        return False
    entry = ground.entry_at(journey, cell)
    if entry and (entry.landmark or (entry.at == cell and not ground.is_hidden(journey, cell))):
        return False
    return (
        not ground.site_at(journey, cell)
        and not ground.true_terrain(journey, cell).haven
        and all(thread.place != cell for thread in journey.state.threads)
        and all(ground.can_step(journey, cell, way) for way in range(6))
    )


def go_astray(journey: Journey, step: Step, believed: Cell) -> None:
    """Make a step end, for the party and on its map, where it believes that it does."""
    land, state = journey.land, journey.state
    if state.ground:
        land.left[ground.truly(journey)], state.ground = state.ground, {}
    if not fog.knows(journey, believed):
        land.mistaken[believed] = step.terrain.name
    land.strayed[step.to] = 1
    land.drift, step.to = step.to - believed, believed


def mend(journey: Journey) -> None:
    """Put the party, and all that it has seen since it strayed, where they belong."""
    land, state = journey.land, journey.state
    state.at = ground.truly(journey)
    state.route = state.route[:1]
    land.veer = land.drift = 0
    for cell in list(land.mistaken):
        del land.mistaken[cell]
        if cell in land.known:
            del land.known[cell]
    for cell in list(land.strayed):
        del land.strayed[cell]
        land.known[cell] = VISITED


def set_right(journey: Journey) -> None:
    """The party learns where it is. If that is where it believed, nothing is said."""
    if journey.land.veer:
        state, believed = journey.state, journey.state.at
        mend(journey)
        fog.look_around(journey)
        if state.route == [state.at]:
            state.route = []
        tell(journey, believed)


def tell(journey: Journey, believed: Cell) -> None:
    if believed != journey.state.at:
        journey.emit(events.Lost("found", journey.atlas.grid.address(believed)))
