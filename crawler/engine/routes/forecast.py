"""What a route is likely to bring, found by walking it many times under the rules of play.

The walking is done in lands made up from what the party knows, with dice of their own, so a
forecast gives away neither the fog nor the next roll.
"""

from collections import Counter
from copy import copy
from dataclasses import replace
from random import Random
from statistics import fmean, quantiles
from typing import Final, NamedTuple

import msgspec

from crawler.base.dice import Dice
from crawler.base.errors import Illegal
from crawler.base.hexes import Cell
from crawler.content.terms import RARITIES, Rarity
from crawler.engine.journey import Journey, JourneyOver
from crawler.engine.routes import walking
from crawler.engine.routes.planner import Planner, Route
from crawler.engine.rules import agenda
from crawler.engine.view import View
from crawler.state import events
from crawler.state.campaign import Campaign
from crawler.state.hours import day_of
from crawler.state.known import State
from crawler.state.land import Land
from crawler.world.atlas import Atlas
from crawler.world.drawn_map import DrawnMap, Line, Site

_STEPS: Final = 4_000
"""How many are walked in all. That puts the mean within about a twentieth of the true one."""
_FEWEST_WALKS: Final = 12
_MOST_WALKS: Final = 1_500
_ROOM_TO_STRAY: Final = 3
"""Hexes, to either side."""
_LANDS: Final = 24
"""How many guesses are made at what lies in the fog."""


class Forecast(NamedTuple):
    """The means of many walks, in which each scene is settled with no harm or delay."""

    by_rarity: dict[Rarity, float]
    days: float
    low: int
    high: int
    """Four walks in five have from `low` to `high` encounters."""

    @property
    def encounters(self) -> float:
        return sum(self.by_rarity.values())


class Way(NamedTuple):
    route: Route
    forecast: Forecast


def compare(journey: Journey, end: Cell) -> dict[str, Way]:
    """The `quickest` and the `safest` way to a place. Raises Illegal if there is none."""
    view = View(journey)
    if end == view.state.at:
        raise Illegal("You are there already.")
    quickest, safest = Planner(view).route(end), Planner(view, safest=True).route(end)
    if quickest is None or safest is None:
        raise walking.no_way(view, end)
    quick = Way(quickest, _forecast(journey, quickest, False))
    safe = quick if safest == quickest else Way(safest, _forecast(journey, safest, True))
    return {"quickest": quick, "safest": safe}


def _forecast(journey: Journey, route: Route, safest: bool) -> Forecast:
    view, random = View(journey), Random(0)
    lands = [_imagine(journey, view, route, random) for _ in range(_LANDS if route.unknown else 1)]
    outset = replace(journey.state, scenes=[], threads=[], route=route.cells[:0:-1])
    stored = msgspec.msgpack.encode(outset)
    dice, walks, days = Dice("forecast"), list[list[Rarity]](), []
    for number in range(min(max(_STEPS // len(route.cells), _FEWEST_WALKS), _MOST_WALKS)):
        happened: list[events.Event] = []
        state = msgspec.msgpack.decode(stored, type=State)
        campaign = lands[number % len(lands)]
        walk = Journey(campaign, journey.procedures, f"forecast {number}", state, happened.append)
        walk.land = _known_land(journey.land, view)
        walk.dice = walk.world_dice = dice
        _walk(walk, safest)
        walks.append([event.rarity for event in happened if isinstance(event, events.Encounter)])
        days.append(day_of(state.clock) - day_of(journey.state.clock) + 1)
    met = Counter(rarity for walk in walks for rarity in walk)
    low, *_, high = quantiles(map(len, walks), n=10, method="inclusive")
    return Forecast(
        {r: met[r] / len(walks) for r in RARITIES}, fmean(days), round(low), round(high)
    )


def _known_land(land: Land, view: View) -> Land:
    """The party has seen each of these paths made or shut."""
    portals = dict.fromkeys(view.portals(), 1)
    return Land(portals=portals, shut={**land.shut}, opened={**land.opened}, fords={**land.fords})


def _walk(journey: Journey, safest: bool) -> None:
    state, party, view = journey.state, journey.party, View(journey)
    end, state.safest, state.planned_on = state.route[0], safest, len(view.cells())
    for member in party.members:  # the figure is for the whole way
        member.vitality = member.most_vitality = 10**6
    party.slots = max(party.slots, party.slots_used + 1)
    turns_a_step = 40 if journey.rulebook.by_miles else 4
    try:
        for _ in range(turns_a_step * len(state.route) + walking.MOST_HALTS):
            if state.at == end or state.no_way_to == end:
                return
            walking.go_on(journey, view, end, safest)
            agenda.settle(journey)
            while state.scenes:
                state.scenes.pop(0)
                agenda.settle(journey)
    except (JourneyOver, Illegal):
        return


def _imagine(journey: Journey, view: View, route: Route, random: Random) -> Campaign:
    """The campaign, on a map of just the hexes along a route, with the unseen ones guessed.

    A party that can get lost is given room to, and on whole hexes any party has room to turn aside.
    """
    grid, true = view.grid, journey.atlas.drawn
    drawn = DrawnMap(sub_hexes=grid.size, hex_miles=true.hex_miles, rivers=true.rivers)
    regions, centres = true.regions, dict.fromkeys(map(grid.hex_of, route.cells))
    can_stray = any(check.is_hidden for check in journey.rulebook.checks.values())
    for _ in range(_ROOM_TO_STRAY if can_stray else not grid.radius):
        around = (near for centre in centres for near in grid.hexes_around(centre))
        centres = centres | dict.fromkeys(filter(view.may_enter, around))
    for centre in centres:
        main = view.main_terrain(centre)
        terrains, chances = zip(*view.guesses(centre), strict=True)
        main = main or random.choices(terrains, chances)[0]
        drawn.hexes[centre] = next(iter(view.mix)) if main.barrier else main.name
        for cell in grid.cells_of(centre):
            if terrain := view.terrain(cell):
                drawn.patches[cell] = terrain.name
                if region := regions.get(cell) or regions.get(centre):
                    drawn.regions[cell] = region
            if site := view.site(cell):
                drawn.sites[cell] = Site(site.kind)
    drawn.lines = [Line(line.kind, cells) for line, cells in view.lines() if not line.hidden]
    campaign = copy(journey.campaign)
    campaign.atlas, campaign.every_days = Atlas(drawn, journey.rulebook.barriers, view.graph()), 0
    campaign.settings = msgspec.structs.replace(campaign.settings, fog=False)
    return campaign
