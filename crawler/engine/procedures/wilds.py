"""The Wilds roll: 2d6 at the end of each Watch of travel or exploring."""

from collections import Counter
from fractions import Fraction
from itertools import product
from typing import Final

from crawler.base.hexes import Cell
from crawler.content.terms import WILDS_RESULTS, Pace, WildsResult
from crawler.engine.journey import Journey, Rolled
from crawler.engine.rules.party import health
from crawler.engine.rules.travel import ground
from crawler.state import Party, day_of, events, is_night
from crawler.world.drawn_map import Region

_BY_TOTAL: Final[dict[int, WildsResult]] = {
    2: "dangerous-encounter",
    3: "encounter",
    4: "encounter",
    5: "sign",
    6: "sign",
    7: "uneventful",
    8: "shift",
    9: "shift",
    10: "opportunity",
    11: "opportunity",
    12: "rare-opportunity",
}
MOVES: Final[dict[Pace, dict[WildsResult, WildsResult]]] = {
    "normal": {},
    "scouted": {"dangerous-encounter": "encounter", "encounter": "sign"},
    "noisy": {"uneventful": "sign", "sign": "encounter"},
}
"""Where each manner of travel moves a result."""


def read(total: int, region: Region) -> WildsResult:
    """What a total means in a region."""
    if region == "safe" and total == 2:
        return "uneventful"
    if region in ("dangerous", "haunted") and total <= 4:
        return "dangerous-encounter"
    return _BY_TOTAL[total]


def odds(region: Region, pace: Pace = "normal") -> dict[WildsResult, Fraction]:
    """The exact chance of each result. A pace counts as it does on the first roll that it moves."""
    results = (read(sum(faces), region) for faces in product(range(1, 7), repeat=2))
    ways = Counter(MOVES[pace].get(result, result) for result in results)
    return {result: Fraction(ways[result], 36) for result in WILDS_RESULTS}


def region_of(journey: Journey, cell: Cell, on_road: bool) -> Region:
    if region := journey.campaign.settings.region:
        return region
    if on_road:
        return "safe"
    named = journey.atlas.drawn.regions
    if named and (region := named.get(cell) or named.get(journey.atlas.grid.hex_of(cell))):
        return region
    return ground.terrain_at(journey, cell).region


def is_noisy(party: Party) -> bool:
    """By choice, or under a pack with one slot left or none."""
    return party.pace == "noisy" or party.slots_used >= party.slots - 1


def roll(journey: Journey, region: Region) -> None:
    """Roll for the Watch that has ended. What comes of it waits until the party has arrived."""
    state = journey.state
    call, journey.land.wilds_call = journey.land.wilds_call, ""
    if call == "skip":
        journey.emit(events.Wilds([], "uneventful", region, ["referee"], skipped=True))
        return
    read_as = region
    if region == "safe" and journey.campaign.settings.safe_regions == "skip":
        if not (call or state.pursuit or is_night(state.clock) or health.at_risk(state.party)):
            return
        read_as = "ordinary"
    result = throw(journey, region, read_as, call).result
    if result != "uneventful":
        journey.agenda.append(Rolled(result, region))


def throw(journey: Journey, region: Region, read_as: Region, call: str = "") -> events.Wilds:
    """Roll the dice, and move their result by the party's manner and the Referee's call."""
    faces = journey.dice.faces(2, 6, "Wilds")
    result, moved_by = _by_manner(journey, read(sum(faces), read_as))
    if call:
        result, moved_by = _by_referee(result, call), [*moved_by, "referee"]
    thrown = events.Wilds(faces, result, region, moved_by)
    journey.emit(thrown)
    return thrown


def _by_manner(journey: Journey, result: WildsResult) -> tuple[WildsResult, list[str]]:
    """Scouting and noise each move one result a day. Together they cancel."""
    state, today = journey.state, day_of(journey.state.clock - 1)
    scouted, noisy = state.party.pace == "scouted", is_noisy(state.party)
    if scouted and not noisy and result in MOVES["scouted"] and state.scouted_on != today:
        state.scouted_on = today
        return MOVES["scouted"][result], ["scouted"]
    if noisy and not scouted and result in MOVES["noisy"] and state.noisy_on != today:
        state.noisy_on = today
        return MOVES["noisy"][result], ["noisy"]
    return result, []


def _by_referee(result: WildsResult, call: str) -> WildsResult:
    if call in ("better", "worse"):
        place = WILDS_RESULTS.index(result) + (1 if call == "better" else -1)
        return WILDS_RESULTS[max(0, min(place, len(WILDS_RESULTS) - 1))]
    return next(each for each in WILDS_RESULTS if each == call)
