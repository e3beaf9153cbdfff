"""The passing of time, and all that comes with a change of Watch."""

from crawler.content.goods import RATION
from crawler.engine.journey import Journey
from crawler.engine.procedures import wilds
from crawler.engine.rules.party import health, pack
from crawler.engine.rules.scenes import quests, threads
from crawler.engine.rules.travel import recursion, weather
from crawler.state import DAY, NIGHTFALL, WATCH, events
from crawler.world.drawn_map import Region


def pass_time(journey: Journey, marks: int, entering: Region | None = None) -> None:
    """Let Marks go by. On a move, `entering` is the region for any Wilds roll."""
    state = journey.state
    end = state.clock + marks
    change = state.clock - state.clock % WATCH + WATCH
    while change <= end:
        state.clock = change
        _change_watch(journey, entering)
        change += WATCH
    state.clock = end
    for boon in state.boons:
        if boon.until is not None and boon.until < end:
            state.boons = [b for b in state.boons if b.until is None or b.until >= end]
            break


def spend_afoot(journey: Journey, marks: int, entering: Region | None = None) -> None:
    """Let Marks go by in travel or exploring, which breaks off a rest and earns a Wilds roll."""
    state = journey.state
    state.rest = None
    state.afoot_until = state.clock + marks
    pass_time(journey, marks, entering)


def _change_watch(journey: Journey, entering: Region | None) -> None:
    state = journey.state
    if journey.campaign.wilds and state.afoot_until > state.clock - WATCH:
        on_road = state.at in journey.atlas.roads and state.came_from in journey.atlas.roads
        wilds.roll(journey, entering or wilds.region_of(journey, state.at, on_road))
    weather.roll(journey)
    marks_since_dawn = state.clock % DAY
    if marks_since_dawn == 0:
        _dawn(journey)
    elif marks_since_dawn == NIGHTFALL:
        journey.emit(events.Nightfall())
        quests.keep_omens(journey)


def _dawn(journey: Journey) -> None:
    party = journey.party
    fed = pack.use_supply(journey, RATION)
    journey.emit(events.Dawn(fed))
    party.hunger = 0 if fed else party.hunger + 1
    if not fed:
        health.tire(journey, 1, "hunger")
    if journey.campaign.every_days:
        recursion.dawn(journey)
    if journey.state.threads:
        threads.dawn(journey)
    quests.keep_omens(journey)
