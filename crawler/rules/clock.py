"""The passing of time, and all that comes with a change of Watch."""

from crawler import events
from crawler.content.goods import RATION
from crawler.rules import health, pack, quests, recursion, threads, weather, wilds
from crawler.rules.crawl import Crawl
from crawler.state import DAY, NIGHTFALL, WATCH
from crawler.world.sheet import Region


def pass_time(crawl: Crawl, marks: int, entering: Region | None = None) -> None:
    """Let Marks go by. On a move, `entering` is the region for any Wilds roll."""
    state = crawl.state
    end = state.clock + marks
    change = state.clock - state.clock % WATCH + WATCH
    while change <= end:
        state.clock = change
        _change_watch(crawl, entering)
        change += WATCH
    state.clock = end
    for boon in state.boons:
        if boon.until is not None and boon.until < end:
            state.boons = [b for b in state.boons if b.until is None or b.until >= end]
            break


def spend_afoot(crawl: Crawl, marks: int, entering: Region | None = None) -> None:
    """Let Marks go by in travel or exploring, which breaks off a rest and earns a Wilds roll."""
    state = crawl.state
    state.rest = None
    state.afoot_until = state.clock + marks
    pass_time(crawl, marks, entering)


def _change_watch(crawl: Crawl, entering: Region | None) -> None:
    state = crawl.state
    if crawl.campaign.wilds and state.afoot_until > state.clock - WATCH:
        on_road = state.at in crawl.atlas.roads and state.came_from in crawl.atlas.roads
        wilds.roll(crawl, entering or wilds.region_of(crawl, state.at, on_road))
    weather.roll(crawl)
    marks_since_dawn = state.clock % DAY
    if marks_since_dawn == 0:
        _dawn(crawl)
    elif marks_since_dawn == NIGHTFALL:
        crawl.emit(events.Nightfall())
        quests.keep_omens(crawl)


def _dawn(crawl: Crawl) -> None:
    party = crawl.party
    fed = pack.use_supply(crawl, RATION)
    crawl.emit(events.Dawn(fed))
    party.hunger = 0 if fed else party.hunger + 1
    if not fed:
        health.tire(crawl, 1, "hunger")
    if crawl.campaign.every_days:
        recursion.dawn(crawl)
    if crawl.state.threads:
        threads.dawn(crawl)
    quests.keep_omens(crawl)
