"""The player's own vows, people and clocks, which sit beside the engine's."""

from msgspec.structs import replace

from crawler.base import names
from crawler.base.errors import Illegal, Malformed
from crawler.engine.journey import Journey
from crawler.engine.rules.party import growth
from crawler.engine.rules.scenes import threads
from crawler.engine.rules.story import arcs, people
from crawler.state import events
from crawler.state.known import Progress


def vow(journey: Journey, title: str) -> None:
    threads.begin(journey, "vow", title, None)


def end_vow(journey: Journey, number: int | None, is_kept: bool) -> None:
    """By default, the oldest."""
    vows = [thread for thread in journey.state.threads if thread.kind == "vow"]
    if not vows:
        raise Illegal("You have made no vow. Make one with: vow Find my brother")
    thread = next((each for each in vows if number in (None, each.number)), None)
    if thread is None:
        raise Illegal(f"Thread {number} is no vow. The oldest is {vows[0].number}.")
    threads.close(journey, thread, "kept" if is_kept else "forsaken")
    if is_kept:
        growth.earn(journey, "promise")


def add_person(journey: Journey, words: str) -> None:
    if (parts := people.described(words)) is None:
        raise Malformed("Give a name first, as in: person Wat, a miller, wants rain")
    name, about, want = parts
    name = names.find(name, journey.land.people) or name
    people.know(journey, name)
    known = journey.land.people[name]
    known = replace(known, about=about or known.about, want=want or known.want, is_own=True)
    journey.land.people[name] = known
    journey.emit(events.Person("noted", name, 0, known.regard, words))


def add_clock(journey: Journey, name: str, segments: int) -> None:
    if names.find(name, journey.state.clocks):
        raise Illegal(f"There is a clock called {name} already. Move it with: tick {name}")
    journey.state.clocks[name] = Progress(0, segments)
    journey.emit(events.Clock("set", name, 0, segments))


def tick(journey: Journey, name: str, amount: int) -> None:
    progress = journey.state.clocks[name]
    if progress.filled == (progress.segments if amount > 0 else 0):
        raise Illegal(f"{name} can go no further that way.")
    arcs.tick(journey, name, amount)


def concerns(journey: Journey, only_own: bool = False) -> list[str]:
    """What a twist or an omen may be about."""
    state = journey.state
    running = (name for name, clock in state.clocks.items() if clock.filled < clock.segments)
    return [
        *(f"“{t.title}”" for t in state.threads if t.kind == "vow" or not only_own),
        *(name for name, person in journey.land.people.items() if person.is_own or not only_own),
        *(name for name in running if not (only_own and name in journey.campaign.clocks)),
    ]
