"""The Wilds roll: 2d6 at the end of each Watch of travel or exploring."""

from collections import Counter
from fractions import Fraction
from functools import cache, partial
from itertools import product
from typing import ClassVar, Final

from crawler.base.errors import Refusal
from crawler.content.house import Terrain
from crawler.content.terms import PERIL, WILDS_RESULTS, Pace, WildsResult
from crawler.engine.journey import Journey, Odds, Procedure, Situation, Step
from crawler.engine.rules.party import health
from crawler.engine.rules.scenes import rows
from crawler.engine.rules.travel import ground, steps
from crawler.state import Source, events
from crawler.state.hours import WATCH, day_of, is_night
from crawler.state.party import Party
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

_TABLES: Final = {result: result.replace("-", " ").title() for result in WILDS_RESULTS}
_SOURCES: Final[dict[WildsResult, Source]] = {
    "dangerous-encounter": "threat", "encounter": "encounter", "shift": "shift",
}  # fmt: skip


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
    ways = Counter(MOVES.get(pace, {}).get(result, result) for result in results)
    return {result: Fraction(ways[result], 36) for result in WILDS_RESULTS}


class Wilds(Procedure):
    title = "Wilds"
    paces: ClassVar[tuple[Pace, ...]] = tuple(MOVES)
    calls: ClassVar[tuple[str, ...]] = ("skip", "better", "worse", *WILDS_RESULTS)

    def on_tick(self, journey: Journey, step: Step | None) -> None:
        """Roll for a Watch that had travel in it. What comes of that waits for the arrival."""
        state, roads = journey.state, journey.atlas.roads
        if state.clock % WATCH or state.afoot_until <= state.clock - WATCH:
            return
        step = step or steps.leap(
            journey, state.at, "road" if {state.at, state.came_from} <= roads else "foot"
        )
        region = read_as = _region_of(journey, step)
        call, journey.land.wilds_call = journey.land.wilds_call, ""
        if call == "skip":
            journey.emit(events.Wilds([], "uneventful", region, ["referee"], skipped=True))
            return
        if region == "safe" and journey.campaign.settings.safe_regions == "skip":
            if not (call or state.pursuit or is_night(state.clock) or health.at_risk(state.party)):
                return
            read_as = "ordinary"
        if (result := _throw(journey, region, read_as, call)) != "uneventful":
            journey.agenda.append(partial(_play, journey, result, region))

    def peril(self, journey: Journey, step: Step) -> float:
        return _peril(_region_of(journey, step)) * step.minutes / 60

    def odds(self, journey: Journey, situation: Situation) -> Odds:
        region = situation.region or situation.terrain.region
        chances = odds(region, situation.pace)
        return Odds({result: chances[result] for result in chances}, 36, region=region)

    def consult(self, journey: Journey, situation: Situation) -> str:
        if situation.modifier:
            raise Refusal("The Wilds roll takes no modifier. Use --region or --pace.")
        region = situation.region or situation.terrain.region
        journey.state.clock, journey.party.load, journey.party.pace = WATCH, 0, situation.pace
        result = _throw(journey, region, region)
        return "Uneventful" if result == "uneventful" else _draw(journey, result, region)

    def spare(self, journey: Journey, terrain: Terrain) -> None:
        _play(journey, "encounter", terrain.region)


def _region_of(journey: Journey, step: Step) -> Region:
    if region := journey.campaign.settings.region:
        return region
    if step.by == "road":
        return "safe"
    named = journey.atlas.regions if step.seen else None
    if named and (region := named.get(step.to) or named.get(journey.atlas.grid.hex_of(step.to))):
        return region
    return step.terrain.region


@cache
def _peril(region: Region) -> float:
    """For one Mark. A Dangerous Encounter counts as Uncommon."""
    chances = odds(region)
    return float(chances["encounter"] + PERIL["uncommon"] * chances["dangerous-encounter"]) / WATCH


def is_noisy(party: Party) -> bool:
    """By choice, or under a pack with one slot left or none."""
    return party.pace == "noisy" or party.slots_used >= party.slots - 1


def _throw(journey: Journey, region: Region, read_as: Region, call: str = "") -> WildsResult:
    """Roll the dice, and move their result by the party's manner and the Referee's call."""
    faces = journey.dice.faces(2, 6, "Wilds")
    result, moved_by = _by_manner(journey, read(sum(faces), read_as))
    if call:
        result, moved_by = _by_referee(result, call), [*moved_by, "referee"]
    journey.emit(events.Wilds(faces, result, region, moved_by))
    return result


def _draw(journey: Journey, result: WildsResult, region: Region) -> str:
    """Roll on a result's table. Haunted land, and a campaign's terrains, have their own."""
    table = _TABLES[result]
    if result in ("dangerous-encounter", "encounter"):
        return rows.draw_encounter(journey, f"Haunted {table}" if region == "haunted" else table)
    return rows.draw(journey, table)


def _play(journey: Journey, result: WildsResult, region: Region) -> None:
    if ground.terrain_at(journey, journey.state.at).haven:
        journey.emit(events.Gone("outside"))
    else:
        rows.bring(journey, _draw(journey, result, region), _SOURCES.get(result, "chance"))


def _by_manner(journey: Journey, result: WildsResult) -> tuple[WildsResult, list[str]]:
    """Scouting and noise each move one result a day. Together they cancel."""
    state, today = journey.state, day_of(journey.state.clock - 1)
    scouted, noisy = state.party.pace == "scouted", is_noisy(state.party)
    if scouted and not noisy and result in MOVES["scouted"] and state.wilds.scouted_on != today:
        state.wilds.scouted_on = today
        return MOVES["scouted"][result], ["scouted"]
    if noisy and not scouted and result in MOVES["noisy"] and state.wilds.noisy_on != today:
        state.wilds.noisy_on = today
        return MOVES["noisy"][result], ["noisy"]
    return result, []


def _by_referee(result: WildsResult, call: str) -> WildsResult:
    if call in ("better", "worse"):
        place = WILDS_RESULTS.index(result) + (1 if call == "better" else -1)
        return WILDS_RESULTS[max(0, min(place, len(WILDS_RESULTS) - 1))]
    return next(each for each in WILDS_RESULTS if each == call)
