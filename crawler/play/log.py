"""Rolling a journey in advance, for a Referee."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Final, NamedTuple

from crawler.base.errors import Refusal
from crawler.base.hexes import Cell
from crawler.content.terms import Pace
from crawler.engine.actions import Action, SetPace
from crawler.engine.journey import Cause, JourneyOver, Situation
from crawler.engine.rules.scenes import rows
from crawler.engine.view import View
from crawler.play.autopilot.pilots import Autopilot, Policy, Walker, decisions
from crawler.play.autopilot.temper import TEMPERS
from crawler.play.saved_game import SavedGame
from crawler.state import Drawn
from crawler.state.campaign import Campaign
from crawler.state.entries import Entry

_SPARES: Final = 3


class Itinerary(NamedTuple):
    stops: Sequence[Cell]
    """With none, the party roams."""
    last_day: int
    pace: Pace | None = None
    safest: bool = False
    resolve: str = ""
    """The autopilot that plays the scenes out. With none, they are left for the players."""


def roll(game: SavedGame, itinerary: Itinerary) -> None:
    """Play on, saving nothing, until the last stop is reached or the last day is over."""
    journey, state = game.journey, game.journey.state
    pilot: Policy
    if itinerary.resolve:
        temper = TEMPERS[itinerary.resolve]._replace(safest=itinerary.safest)
        # Sent only to the goal, it plays the campaign as it sees fit, to its ending.
        journey.endless = list(itinerary.stops) != [journey.campaign.goal]
        stops = itinerary.stops if journey.endless else ()
        pilot = Autopilot(journey.campaign, temper, stops, roams=journey.endless)
    else:
        pilot = Walker(journey.campaign, itinerary.stops, itinerary.safest)
        journey.endless = journey.sheltered = game.writer.briefs_referee = True
    if tuple(state.plan.stops) != tuple(itinerary.stops):
        state.plan.stops, state.plan.stops_made = list(itinerary.stops), 0

    def at_pace(view: View) -> Action | str | None:
        if itinerary.pace and itinerary.pace != state.party.pace and not state.scenes:
            return SetPace(itinerary.pace)
        return pilot(view)

    for action in decisions(at_pace, game.view, itinerary.last_day):
        game.play(action)
        if state.no_way_to is not None and state.no_way_to in itinerary.stops:
            where = game.view.address(state.no_way_to)
            raise Refusal(f"There is no way to {where} from the start. Choose another stop.")


def spare_encounters(
    campaign: Campaign, seed: str, entries: Sequence[Entry]
) -> dict[str, list[Entry]]:
    """A few meetings for each terrain that the log crosses or skirts, ready for a detour."""
    atlas, places = campaign.atlas, dict[str, Cell]()
    for cell in dict.fromkeys(atlas.grid.parse(at) for at in dict.fromkeys(e.at for e in entries)):
        centre = atlas.grid.hex_of(cell)
        for near in (cell, *atlas.grid.hexes_around(centre)):
            if near in atlas.walkable and near not in atlas.barred:
                places.setdefault(atlas.terrain[near], near)
    return {
        name: _spares(campaign, f"{seed}/spare/{name}", places[name])
        for name, terrain in campaign.rulebook.terrains.items()
        if name in places and not terrain.haven
    }


def _spares(campaign: Campaign, seed: str, cell: Cell) -> list[Entry]:
    game = SavedGame(campaign, seed, keeps=False)
    game.writer.briefs_referee = True
    journey, state = game.journey, game.journey.state
    state.at, state.clock = cell, 0
    terrain = game.view.here()
    season = (today.season,) if (today := game.view.today()) else ()
    journey.cause = Cause(Situation(terrain, more=season).circumstances(), 0)  # off any road
    spares: list[Entry] = []
    for _ in range(_SPARES * 40):
        state.clock = 0
        game.writer.narrator.recall.memory = {}  # so that no spare is told as if met before
        for member in state.party.members:
            member.vitality = member.most_vitality
        with suppress(JourneyOver):  # a user's scene may kill outright
            if campaign.procedures:
                journey.procedures[0].spare(journey, terrain)
            else:
                rows.bring(journey, rows.draw_wanderer(journey), "encounter")
            for drawn in [each for each in journey.land.waiting if isinstance(each, Drawn)]:
                state.scenes.clear()  # a row may say to roll twice
                rows.play(journey, drawn.row, drawn.source, drawn.rarity)
        rolled = game.writer.take()
        kinds = [entry.kind for entry in rolled]
        if "encounter" in kinds and "special" not in kinds and "still" not in kinds:
            spares += rolled[kinds.index("encounter") :]
        state.scenes.clear()
        journey.land.waiting.clear()
        state.met.clear()
        if sum(entry.kind == "encounter" for entry in spares) >= _SPARES:
            break
    return spares
