"""Challenges and Ordeals: their Fragments, and the Omens that begin them."""

from typing import Final

from crawler import events
from crawler.campaign import Challenge, Fragment
from crawler.rules import ground, health, threads
from crawler.rules.crawl import Crawl
from crawler.state import DAY, NIGHTFALL, SEARCHED, Quest, Tale, Thread

_OMEN_MARKS: Final = {"dawn": 0, "nightfall": NIGHTFALL}


def _unprepared(crawl: Crawl) -> tuple[Challenge, Quest] | None:
    """The Challenge being sought: the one hinted at, or else the first that lacks a Fragment."""
    first = None
    for name, quest in crawl.state.quests.items():
        challenge = crawl.campaign.challenges[name]
        if quest.hinted:
            return challenge, quest
        if first is None and quest.found < len(challenge.fragments):
            first = challenge, quest
    return first


def missing(crawl: Crawl) -> Fragment | None:
    """The next Fragment to be found."""
    sought = _unprepared(crawl)
    return sought[0].fragments[sought[1].found] if sought else None


def is_ready(crawl: Crawl, name: str) -> bool:
    """Whether a Challenge is Prepared, and has neither begun nor been overcome."""
    quest = crawl.state.quests[name]
    if quest.done or quest.found < len(crawl.campaign.challenges[name].fragments):
        return False
    playing = [*crawl.state.scenes, *crawl.land.waiting]
    return not any(isinstance(tale, Tale) and tale.script == name for tale in playing)


def _thread(crawl: Crawl) -> Thread | None:
    return next((thread for thread in crawl.state.threads if thread.kind == "fragment"), None)


def is_hinted_here(crawl: Crawl) -> bool:
    thread = _thread(crawl)
    return thread is not None and thread.place == crawl.state.at


def hint(crawl: Crawl) -> None:
    """Learn the type of the next missing Fragment, and where to look. With none, get a lead."""
    sought = _unprepared(crawl)
    if sought is None:
        threads.any_lead(crawl)
        return
    challenge, quest = sought
    quest.hinted = True
    kind = challenge.fragments[quest.found].type
    crawl.emit(events.Quest("hinted", challenge.name, kind))
    if _thread(crawl) is None:
        _point(crawl, f"a {kind} for {challenge.name}")


def _point(crawl: Crawl, title: str) -> None:
    place = ground.somewhere(crawl, crawl.world_dice.total(crawl.house.leads.steps, "distance"))
    if place is not None:
        if crawl.land.spent.get(place, 0) & SEARCHED:
            crawl.land.spent[place] &= ~SEARCHED
        threads.begin(crawl, "fragment", title, place)


def find(crawl: Crawl) -> None:
    """Find the next missing Fragment. With none, get a lead."""
    sought = _unprepared(crawl)
    if sought is None:
        crawl.emit(events.Gone("unneeded"))
        threads.any_lead(crawl)
        return
    challenge, quest = sought
    crawl.emit(events.Quest("found", challenge.name, challenge.fragments[quest.found].name))
    quest.found, quest.hinted = quest.found + 1, False
    if thread := _thread(crawl):
        threads.close(crawl, thread)
    if quest.found == len(challenge.fragments):
        crawl.emit(events.Quest("prepared", challenge.name))


def search(crawl: Crawl, success: bool) -> bool:
    """What exploring the party's sub-hex does for the next Fragment. Returns if it is found."""
    sought, thread, at = _unprepared(crawl), _thread(crawl), crawl.state.at
    if sought is None:
        return False
    if thread and thread.place == at:
        if not success:
            threads.close(crawl, thread, "false")
            _point(crawl, thread.title)
    elif success:
        success = crawl.dice.die(6, "Fragment") <= chance_here(crawl)
    if success:
        find(crawl)
    return success


def chance_here(crawl: Crawl) -> int:
    """The chance in six that a successful Explore here turns up a Fragment by luck."""
    sought, odds, at = _unprepared(crawl), crawl.house.fragments, crawl.state.at
    if sought is None:
        return 0
    challenge, quest = sought
    likely = odds.types[challenge.fragments[quest.found].type].terrains
    if quest.hinted and (ground.site_at(crawl, at) or ground.terrain_at(crawl, at).name in likely):
        return odds.known_in_six
    return odds.in_six


def sisters(crawl: Crawl) -> None:
    """A Prepared Challenge begins, when its Omen says. With none, the Sisters give a hint."""
    for name, quest in crawl.state.quests.items():
        if quest.begins is None and is_ready(crawl, name):
            omen, now = crawl.campaign.challenges[name].omen, crawl.state.clock
            if omen == "at-once":
                begin(crawl, name)
            else:
                quest.begins = now + ((_OMEN_MARKS[omen] - now) % DAY or DAY)
                crawl.emit(events.Quest("fated", name, omen))
            return
    hint(crawl)


def keep_omens(crawl: Crawl) -> None:
    for name, quest in crawl.state.quests.items():
        if quest.begins is not None and quest.begins <= crawl.state.clock:
            begin(crawl, name)


def visit(crawl: Crawl, name: str) -> None:
    """At its own place a Prepared Challenge begins, and an unprepared one gives a hint.

    An Ordeal waits to be faced, since there is no withdrawing from it.
    """
    challenge, quest = crawl.campaign.challenges[name], crawl.state.quests[name]
    if quest.found < len(challenge.fragments):
        if not quest.hinted and (other := _thread(crawl)):
            threads.close(crawl, other)
        for each in crawl.state.quests.values():
            each.hinted = each is quest
        hint(crawl)
    elif is_ready(crawl, name) and not (challenge.ordeal or crawl.state.pursuit):
        begin(crawl, name)


def ready_here(crawl: Crawl) -> str | None:
    """The Prepared Challenge whose place the party is at, with nothing at its heels."""
    name = crawl.campaign.challenge_places.get(crawl.state.at)
    return name if name and is_ready(crawl, name) and not crawl.state.pursuit else None


def begin(crawl: Crawl, name: str) -> None:
    crawl.state.quests[name].begins = None
    crawl.land.waiting.append(Tale(name, "start", 0))


def announce(crawl: Crawl, tale: Tale) -> None:
    """A scene's turn has come. If it is a Challenge, that has now begun."""
    if tale.script in crawl.campaign.challenges:
        crawl.emit(events.Quest("begun", tale.script))


def overcome(crawl: Crawl, name: str) -> None:
    crawl.state.quests[name].done = True
    crawl.emit(events.Quest("overcome", name))
    if crawl.campaign.challenges[name].ends and not crawl.endless:
        health.end_journey(crawl, "victory", name)
