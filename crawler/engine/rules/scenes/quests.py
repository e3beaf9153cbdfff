"""Challenges and Ordeals: their Fragments, and the Omens that begin them."""

from typing import Final

from crawler.content.challenges import Challenge, Fragment
from crawler.engine.journey import Journey
from crawler.engine.rules.party import growth, health
from crawler.engine.rules.scenes import threads
from crawler.engine.rules.travel import ground
from crawler.state import Tale, events
from crawler.state.hours import DAY, NIGHTFALL
from crawler.state.known import Quest, Thread
from crawler.state.land import SEARCHED

_OMEN_MARKS: Final = {"dawn": 0, "nightfall": NIGHTFALL}


def _unprepared(journey: Journey) -> tuple[Challenge, Quest] | None:
    """The Challenge being sought: the one hinted at, or else the first that lacks a Fragment."""
    first = None
    for name, quest in journey.state.quests.items():
        challenge = journey.campaign.challenges[name]
        if quest.hinted:
            return challenge, quest
        if first is None and quest.found < len(challenge.fragments):
            first = challenge, quest
    return first


def missing(journey: Journey) -> Fragment | None:
    """The next Fragment to be found."""
    sought = _unprepared(journey)
    return sought[0].fragments[sought[1].found] if sought else None


def is_ready(journey: Journey, name: str) -> bool:
    """Whether a Challenge is Prepared, and has neither begun nor been overcome."""
    quest = journey.state.quests[name]
    if quest.done or quest.found < len(journey.campaign.challenges[name].fragments):
        return False
    playing = [*journey.state.scenes, *journey.land.waiting]
    return not any(isinstance(tale, Tale) and tale.script == name for tale in playing)


def _thread(journey: Journey) -> Thread | None:
    for thread in journey.state.threads:
        if thread.kind == "fragment":
            return thread
    return None


def is_hinted_here(journey: Journey) -> bool:
    thread = _thread(journey)
    return thread is not None and thread.place == journey.state.at


def hint(journey: Journey) -> None:
    """Learn the type of the next missing Fragment, and where to look. With none, get a lead."""
    sought = _unprepared(journey)
    if sought is None:
        threads.any_lead(journey)
        return
    challenge, quest = sought
    quest.hinted = True
    kind = challenge.fragments[quest.found].type
    if journey.is_told:
        journey.emit(events.Quest("hinted", challenge.name, kind))
    if _thread(journey) is None:
        _point(journey, f"a {kind} for {challenge.name}")


def _point(journey: Journey, title: str) -> None:
    place = ground.somewhere(
        journey, journey.world_dice.total(journey.house.leads.steps, "distance")
    )
    if place is not None:
        if journey.land.spent.get(place, 0) & SEARCHED:
            journey.land.spent[place] &= ~SEARCHED
        threads.begin(journey, "fragment", title, place)


def find(journey: Journey) -> None:
    """Find the next missing Fragment. With none, get a lead."""
    sought = _unprepared(journey)
    if sought is None:
        journey.emit(events.Gone("unneeded"))
        threads.any_lead(journey)
        return
    challenge, quest = sought
    journey.emit(events.Quest("found", challenge.name, challenge.fragments[quest.found].name))
    quest.found, quest.hinted = quest.found + 1, False
    if thread := _thread(journey):
        threads.close(journey, thread)
    growth.earn(journey, "discovery")
    if quest.found == len(challenge.fragments):
        journey.emit(events.Quest("prepared", challenge.name))


def search(journey: Journey, success: bool) -> bool:
    """What exploring the party's sub-hex does for the next Fragment. Returns if it is found."""
    sought, thread, at = _unprepared(journey), _thread(journey), journey.state.at
    if sought is None:
        return False
    if thread and thread.place == at:
        if not success:
            threads.close(journey, thread, "false")
            _point(journey, thread.title)
    elif success:
        success = journey.dice.die(6, "Fragment") <= chance_here(journey)
    if success:
        find(journey)
    return success


def chance_here(journey: Journey) -> int:
    """The chance in six that a successful Explore here turns up a Fragment by luck."""
    sought, odds, at = _unprepared(journey), journey.house.fragments, journey.state.at
    if sought is None:
        return 0
    challenge, quest = sought
    likely = odds.types[challenge.fragments[quest.found].type].terrains
    if quest.hinted and (
        ground.site_at(journey, at)
        or not {(here := ground.terrain_at(journey, at)).name, here.kind}.isdisjoint(likely)
    ):
        return odds.known_in_six
    return odds.in_six


def sisters(journey: Journey) -> None:
    """A Prepared Challenge begins, when its Omen says. With none, the Sisters give a hint."""
    for name, quest in journey.state.quests.items():
        if quest.begins is None and is_ready(journey, name):
            omen, now = journey.campaign.challenges[name].omen, journey.state.clock
            if omen == "at-once":
                begin(journey, name)
            else:
                quest.begins = now + ((_OMEN_MARKS[omen] - now) % DAY or DAY)
                journey.emit(events.Quest("fated", name, omen))
            return
    hint(journey)


def keep_omens(journey: Journey) -> None:
    for name, quest in journey.state.quests.items():
        if quest.begins is not None and quest.begins <= journey.state.clock:
            begin(journey, name)


def visit(journey: Journey, name: str) -> None:
    """At its own place a Prepared Challenge begins, and an unprepared one gives a hint.

    An Ordeal waits to be faced, since there is no withdrawing from it.
    """
    challenge, quest = journey.campaign.challenges[name], journey.state.quests[name]
    if quest.found < len(challenge.fragments):
        if not quest.hinted and (other := _thread(journey)):
            threads.close(journey, other)
        for each in journey.state.quests.values():
            each.hinted = each is quest
        hint(journey)
    elif is_ready(journey, name) and not (challenge.ordeal or journey.state.pursuit):
        begin(journey, name)


def ready_here(journey: Journey) -> str | None:
    """The Prepared Challenge whose place the party is at, with nothing at its heels."""
    name = journey.campaign.challenge_places.get(journey.state.at)
    return name if name and is_ready(journey, name) and not journey.state.pursuit else None


def begin(journey: Journey, name: str) -> None:
    journey.state.quests[name].begins = None
    journey.land.waiting.append(Tale(name, "start", 0))


def announce(journey: Journey, tale: Tale) -> None:
    """A scene's turn has come. If it is a Challenge, that has now begun."""
    if tale.script in journey.campaign.challenges:
        journey.emit(events.Quest("begun", tale.script))


def overcome(journey: Journey, name: str) -> None:
    journey.state.quests[name].done = True
    if journey.campaign.challenge_places.get(next(iter(journey.state.route), -1)) == name:
        journey.state.route = []  # an Omen has brought it to the party
    journey.emit(events.Quest("overcome", name))
    growth.earn(journey, "challenge")
    if journey.campaign.challenges[name].ends and not journey.endless:
        health.end_journey(journey, "victory", name)
