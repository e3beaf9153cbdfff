"""What the narrator remembers, and when it comes back to mind."""

from collections.abc import Callable, MutableMapping
from typing import Any, Final

from crawler.engine.journey import Journey
from crawler.state.hours import DAY, WATCH, day_of
from crawler.story import english

_PARTINGS: Final = {
    "won": ".fought",
    "struck": ".fought",
    "escaped": ".fled",
    "talked": ".talked",
}
_OWED: Final = {
    "debt": "debt",
    "bargain": "debt",
    "errand": "errand",
    "favour": "favour",
    "vow": "vow",
}


class Recall:
    def __init__(self, journey: Journey, memory: MutableMapping[str, Any], say: Callable[..., str]):
        self.journey, self.memory, self.say = journey, memory, say

    def note(self, topic: str, words: str) -> None:
        self.memory[f"recall/{topic}"] = [self.journey.state.clock, words]

    def _noted(self, topic: str) -> tuple[int, str, str] | None:
        """How many Marks ago it was, when that was in words, and what was noted."""
        noted, now = self.memory.get(f"recall/{topic}"), self.journey.state.clock
        return (now - noted[0], english.when(noted[0], now), noted[1]) if noted else None

    def _forget(self, topic: str) -> None:
        del self.memory[f"recall/{topic}"]

    def on_the_way(self) -> str:
        """A sound heard a while ago comes again, or the party walks ground that was spared."""
        if (sound := self._noted("sound")) and sound[0] > WATCH:
            self._forget("sound")
            if sound[0] < 3 * DAY:
                return self.say("recall.sound", sound=sound[2], when=sound[1])
        journey = self.journey
        if (
            self._noted("recursion")
            and journey.atlas.grid.hex_of(journey.state.at) in journey.land.anchors
        ):
            self._forget("recursion")
            return self.say("recall.spared")
        return ""

    def at_dawn(self) -> str:
        """Every other morning, something owed is on the party's mind, and on the others
        something of the player's own."""
        state = self.journey.state
        owed = [t for t in state.threads if t.kind in _OWED and (t.due or DAY**9) > state.clock]
        day = day_of(state.clock)
        if day % 2:
            own = [name for name, person in self.journey.land.people.items() if person.is_own]
            own += [name for name in state.clocks if name not in self.journey.campaign.clocks]
            return self.say("recall.omen", name=own[day // 2 % len(own)]) if own else ""
        if not owed:
            return ""
        thread = owed[day // 2 % len(owed)]
        return self.say(f"recall.{_OWED[thread.kind]}", title=thread.title)

    def after_recursion(self) -> str:
        self.note("recursion", "")
        wonder = self._noted("wonder")
        return self.say("recursion.spared", wonder=wonder[2], when=wonder[1]) if wonder else ""

    def creature(self, name: str) -> tuple[str, str] | None:
        """The key of a line on the last meeting with this kind, and when that was, if it
        was fresh or eventful enough to come to mind."""
        last = self._noted(f"met/{name}")
        self.note(f"met/{name}", "")
        if last and last[0] < (10 if last[2] else 3) * DAY:
            return f"recall.creature{last[2]}", last[1]
        return None

    def parted(self, name: str, outcome: str) -> None:
        if outcome in _PARTINGS:
            self.note(f"met/{name}", _PARTINGS[outcome])
