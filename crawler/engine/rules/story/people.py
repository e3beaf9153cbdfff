"""People with names: who they are, what they want, and what they make of the party."""

import re
from typing import Final

from msgspec.structs import replace

from crawler.content.creatures import Creature
from crawler.content.goods import RATION
from crawler.engine.journey import Journey
from crawler.engine.rules.party import pack
from crawler.engine.rules.story import arcs
from crawler.state import events
from crawler.state.hours import day_of
from crawler.state.records import Person

FRIEND: Final = 2
"""The regard at which somebody gives the party food when it calls."""
_DESCRIBED: Final = re.compile(
    r"(?P<name>[^,.(]{1,60}?)(?:, (?!wants )(?P<about>.*?))?(?:,? wants (?P<want>.*?))?\.?"
)


def know(journey: Journey, name: str, about: str = "", want: str = "", kind: str = "") -> None:
    """Meet somebody. If it is for the first time, their home is taken to be here."""
    was = journey.land.people.get(name) or Person()
    journey.land.people[name] = replace(
        was,
        about=was.about or about,
        want=was.want or want,
        home=journey.state.at if was.home is None else was.home,
        kind=was.kind or kind,
        seen_on=day_of(journey.state.clock),
    )


def described(words: str) -> tuple[str, str, str] | None:
    """The name, the trade and the want in words such as `Wat, a miller, wants rain`."""
    found = _DESCRIBED.fullmatch(words.strip())
    if not found or len(found["name"].split()) > 5:
        return None
    return found["name"], found["about"] or "", found["want"] or ""


def regard(journey: Journey, name: str, change: int, memory: str = "") -> None:
    """Change somebody's view of the party, within the bounds of standing."""
    person, most = journey.land.people.get(name) or Person(), journey.house.leads.most_standing
    now = max(-most, min(most, person.regard + change))
    journey.land.people[name] = replace(person, regard=now, memory=memory or person.memory)
    if now != person.regard:
        journey.emit(events.Person("regard", name, now - person.regard, now))


def of_kind(journey: Journey, kind: str) -> str:
    """The name of whoever is known as some scene or creature, if anybody is."""
    for name, person in journey.land.people.items():
        if person.kind == kind:
            return name
    return ""


def befriend(journey: Journey, creature: Creature) -> None:
    """After a good talk, one of some folk gives a name, and will be among them next time."""
    if not (name := of_kind(journey, creature.name)):
        if not creature.person or creature.rarity == "rare":
            return
        name, want = (journey.tables.draw(t, journey.world_dice) for t in ("Name", "Want"))
        if name in journey.land.people:
            return
        know(journey, name, creature.noun, want, creature.name)
        journey.emit(events.Person("met", name, told=want))
    regard(journey, name, 1, "you stopped to talk")


def meet_again(journey: Journey, name: str, told: str = "") -> None:
    know(journey, name)
    journey.emit(events.Person("again", name, 0, journey.land.people[name].regard, told))


def call_on(journey: Journey) -> None:
    """The party has come to a place. Of those who live there, whoever has news is met again, and
    so is whoever feels most strongly. A friend has food for it."""
    today, with_us = day_of(journey.state.clock), {m.name for m in journey.party.members}
    at_home = {
        name: person
        for name, person in journey.land.people.items()
        if person.home == journey.state.at and person.seen_on < today
        and not (person.kind or name in with_us)
    }  # fmt: skip
    keenest = max(at_home, key=lambda name: abs(at_home[name].regard), default=None)
    for name, person in at_home.items():
        if (news := arcs.news_of(journey, name)) or name == keenest:
            meet_again(journey, name, news)
            if person.regard >= FRIEND and today - person.seen_on > 1:
                pack.find(journey, RATION, person.regard)
