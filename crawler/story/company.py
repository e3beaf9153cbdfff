"""Words for the party's members and the people whom it knows, and for looking back."""

from collections.abc import Callable, Iterator, MutableMapping
from itertools import islice
from typing import Any, Final

from crawler.base.words import listed
from crawler.engine.journey import Journey
from crawler.state import events

_MOST_RECALLED: Final = 6


class Company:
    def __init__(self, journey: Journey, memory: MutableMapping[str, Any], say: Callable[..., str]):
        self.journey, self.memory, self.say = journey, memory, say

    def tell(self, event: events.Member | events.Growth | events.Person) -> str:
        if isinstance(event, events.Person):
            return self._person(event)
        if isinstance(event, events.Growth):
            is_due = event.now // (cost := self.journey.house.growth.an_advance)
            is_new = event.change > 0 and is_due > (event.now - event.change) // cost
            return self.say("growth.due") if is_new else ""
        if event.what == "dead":
            self._keep("dead", event.name)
        key = "member.scarred.all" if not event.name else f"member.{event.what}"
        return self.say(
            key,
            name=event.name,
            about=event.about if event.what == "scarred" else event.about.lower(),
        )

    def _person(self, event: events.Person) -> str:
        person = self.journey.land.people[event.name]
        if event.what != "again":
            return (
                self.say("person.met", name=event.name, want=event.told)
                if event.what == "met"
                else ""
            )
        if event.told:
            return event.told
        view = "friend" if event.now > 0 else "foe" if event.now else "stranger"
        told = self.say(f"person.{'among' if person.kind else 'home'}.{view}", name=event.name)
        if person.memory:
            return f"{told} {self.say('person.memory', memory=person.memory)}"
        return f"{told} {self.say('person.want', want=person.want)}" if person.want else told

    def note_vow(self, event: events.Thread) -> None:
        if event.what in ("kept", "forsaken"):
            self._keep(event.what, event.title)

    def _keep(self, topic: str, words: str) -> None:
        self.memory[f"mattered/{topic}"] = [*self.memory.get(f"mattered/{topic}", [])[-4:], words]

    def at_the_outset(self) -> str:
        members = self.journey.party.members
        reasons = [
            self.say("member.reason", name=m.name, reason=m.reason) for m in members if m.reason
        ]
        return " ".join(
            [self.say("veterans")] * bool(self.journey.campaign.extras.veterans) + reasons
        ).strip()

    def looking_back(self) -> str:
        return " ".join(islice(self._what_mattered(), _MOST_RECALLED))

    def _what_mattered(self) -> Iterator[str]:
        state, say = self.journey.state, self.say
        if dead := self.memory.get("mattered/dead"):
            yield say("back.dead", names=listed(dead))
        for what in "kept", "forsaken":
            for title in self.memory.get(f"mattered/{what}", [])[-1:]:
                yield say(f"back.{what}", title=title)
        won = [name for name, quest in state.quests.items() if quest.done and name != state.cause]
        if won:
            yield say(
                "back.overcome", names=listed([name.replace("The ", "the ", 1) for name in won])
            )
        # What a party has brought from another journey was recalled at the end of that.
        veterans = self.journey.campaign.extras.veterans
        remembered = (
            {(name, each.memory) for name, each in veterans.people.items()} if veterans else ()
        )
        scars = {scar for each in veterans.party.members for scar in each.scars} if veterans else ()
        known = [
            (name, each)
            for name, each in self.journey.land.people.items()
            if each.memory and (name, each.memory) not in remembered
        ]
        for name, person in sorted(known, key=lambda pair: -abs(pair[1].regard))[:2]:
            yield say("back.person", name=name, memory=person.memory)
        for member in [m for m in state.party.members if m.scars and m.scars[-1] not in scars][:1]:
            scar, name = member.scars[-1].partition(" (")[0], state.party.name_of(member)
            yield say("back.scar" if name else "back.scar.all", name=name, about=scar)
        for thread in [t for t in state.threads if t.kind in ("debt", "bargain", "vow")][:1]:
            yield say("back.owed", title=thread.title)
