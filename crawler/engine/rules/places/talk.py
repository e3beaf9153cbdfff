"""What can be learned and taken on at a keyed place: rumours, work, and the key's own words."""

from msgspec.structs import replace

from crawler.base.errors import Illegal
from crawler.base.hexes import Cell
from crawler.content.goods import money
from crawler.engine.journey import Journey, refuse
from crawler.engine.rules.party import growth, pack
from crawler.engine.rules.scenes import pursuit, threads
from crawler.engine.rules.story import arcs, people
from crawler.engine.rules.travel import clock, ground
from crawler.engine.rules.travel.ground import dealings, remember
from crawler.state import events
from crawler.state.records import Job
from crawler.world.key import KeyEntry, Saying


def has_news(journey: Journey) -> bool:
    entry = ground.place_here(journey)
    heard = dealings(journey, journey.state.at).heard
    return entry is not None and heard < max(len(entry.people), len(entry.rumours))


def listen(journey: Journey) -> None:
    """Meet a place's next person, and hear its next rumour, which may open a thread."""
    refuse(pursuit.why_not_stop(journey))
    if (entry := ground.place_here(journey)) is None or not has_news(journey):
        raise Illegal("There is no more news to be had here.")
    heard = dealings(journey, entry.at).heard
    remember(journey, entry.at, heard=heard + 1)
    for person in entry.people[heard : heard + 1]:
        journey.emit(events.Place("person", entry.name, person.told, person.note))
        if (parts := people.described(person.told)) and parts[0][0].isupper():
            people.know(journey, *parts)
            if news := arcs.news_of(journey, parts[0]):
                journey.emit(events.Place("person", entry.name, news))
    for rumour in entry.rumours[heard : heard + 1]:
        journey.emit(events.Place("rumour", entry.name, rumour.told, rumour.note))
        if rumour.about is not None:
            nothing = "" if rumour.is_false else None  # is all that a false lead holds
            threads.begin(journey, "rumour", rumour.told.rstrip("."), rumour.about, secret=nothing)
    clock.pass_time(journey, journey.house.places.listen_marks)


def next_work(journey: Journey) -> Saying | None:
    entry = ground.place_here(journey)
    return next(iter(entry.work[dealings(journey, entry.at).hired :]), None) if entry else None


def take_work(journey: Journey) -> None:
    refuse(pursuit.why_not_stop(journey))
    if (work := next_work(journey)) is None:
        raise Illegal("There is no work to be had here.")
    at = journey.state.at
    remember(journey, at, hired=dealings(journey, at).hired + 1)
    journey.emit(events.Place("work", _name(journey, at), work.told, work.note))
    for person in entry.people if (entry := ground.place_here(journey)) else ():
        if (parts := people.described(person.told)) and parts[0] in work.told:
            people.know(journey, parts[0], parts[1])
    if work.about is not None:
        threads.begin(journey, "errand", work.told.rstrip("."), work.about, job=Job(at, work.pay))
        see_to_jobs(journey)


def _is_done(journey: Journey, place: Cell) -> bool:
    """Work at a place is to clear its lair, or else to find what it hides, or else to get there."""
    entry, so_far = ground.entry_at(journey, place), dealings(journey, place)
    if entry and entry.lair:
        return so_far.cleared
    if entry and (entry.hidden or entry.treasure) and not entry.people:
        return so_far.searched
    return journey.state.at == place


def see_to_jobs(journey: Journey) -> None:
    """Close each job that is done. Its pay waits where it was offered."""
    for thread in journey.state.threads.copy():
        if (job := thread.job) is None or thread.place is None:
            continue
        if not (journey.state.at == job.home if job.done else _is_done(journey, thread.place)):
            continue
        threads.close(journey, thread)
        if not job.done:
            growth.earn(journey, "promise")
            for name in [name for name in journey.land.people if name in thread.title]:
                people.regard(journey, name, people.FRIEND, "you did as they asked")
        if journey.state.at == job.home:
            pack.earn(journey, job.pay)
        elif job.pay:
            title = f"Collect {money(job.pay)} at {_name(journey, job.home)}"
            threads.begin(journey, "errand", title, job.home, job=replace(job, done=True))


def _name(journey: Journey, cell: Cell) -> str:
    return str(ground.site_at(journey, cell) or journey.atlas.grid.address(cell))


def unread(journey: Journey) -> KeyEntry | None:
    """This hex's entry, if it has unlabelled text that a solo player has yet to read."""
    entry = ground.entry_here(journey)
    if entry is None or not entry.text:
        return None
    site = journey.atlas.sites.get(entry.at)
    if site and (site.kind or entry.hidden) and ground.is_hidden(journey, entry.at):
        return None  # the offer would give away that there is something to find
    return None if dealings(journey, entry.at).read else entry


def read(journey: Journey) -> None:
    if (entry := unread(journey)) is None:
        raise Illegal("The key has nothing more to be read here.")
    remember(journey, entry.at, read=True, shown=True)
    journey.emit(events.Place("read", entry.name, entry.text))


def reveal_secret(journey: Journey, entry: KeyEntry) -> None:
    remember(journey, entry.at, revealed=True)
    journey.emit(events.Place("secret", entry.name, entry.secret))
