"""Writing each event up as a journal entry, at the moment that it happens."""

from collections import Counter
from functools import lru_cache
from itertools import takewhile
from typing import Any, Final, cast

from msgspec.structs import asdict

from crawler.base.dice import Roll, TableDice
from crawler.engine.journey import Journey
from crawler.engine.rules.travel import ground
from crawler.saves.facts import Facts
from crawler.state import Meeting, Tale, day_of, events, hour_of
from crawler.state.entries import ASIDES, Entry, Layout, Sighting
from crawler.story import outlines
from crawler.story.captions import Captions
from crawler.story.narrator import Narrator

QUIET: Final = frozenset({"move", "danger", "still", "wilds", "weather", "light", "fatigue"})
"""The kinds of entry of which a quiet stretch is made."""
STRETCH: Final = 3
"""So many quiet steps in a row get a sentence that can stand for them all."""


class Writer:
    def __init__(self, journey: Journey, facts: Facts) -> None:
        self.journey, self.memory, self._facts = journey, facts.memory, facts
        self.narrator, self.captions = Narrator(journey, facts.memory), Captions(journey)
        self.briefs_referee = False
        """Whether each scene's entry gets an outline of its choices."""
        self._address = lru_cache(maxsize=4096)(journey.atlas.grid.address)
        self._dice = cast(TableDice, journey.dice), cast(TableDice, journey.oracle_dice)
        self._entries: list[Entry] = []

    def record(self, event: events.Event) -> None:
        journey, state = self.journey, self.journey.state
        kind = str(event.__struct_config__.tag)
        terrain = ground.terrain_at(journey, state.at).name
        rolls, data = self._rolls(), asdict(event)
        if data.get("place") is not None:
            data["place"] = self._address(data["place"])
        secret = {key: told for key in event.secrets if (told := data.pop(key, ""))}
        if self.briefs_referee:
            secret |= self._briefing(event)
        text = self.narrator.tell(kind, event, terrain)
        if kind == "weather" and self._entries and self._entries[-1].kind == "beat":
            text = ""  # the scene that changed it has said so
        if isinstance(event, events.Goods) and event.what == "found":
            text = self._with_earlier_finds(event) or text
        self._note_quiet(kind, data)
        self._entries.append(
            Entry(
                kind=kind,
                day=day_of(state.clock),
                hour=hour_of(state.clock),
                at=self._address(state.at),
                terrain=terrain,
                weather=state.weather,
                text=text,
                detail=self.captions.of(kind, event, rolls),
                data=data,
                secret=secret,
                rolls=rolls,
                sight=self._sight(event),
                layout=self._layout(event),
            )
        )

    def _layout(self, event: events.Event) -> Layout | None:
        land = self.journey.land
        if isinstance(event, events.Recursion) and event.what != "omen":
            return Layout(land.fold, dict(land.kept), dict(land.reshaped))
        return None

    def so_far(self) -> list[str]:
        """The captions of the turn that is being played."""
        return [entry.detail for entry in self._entries if entry.detail]

    def take(self) -> list[Entry]:
        """The entries of the turn that has just ended."""
        entries, self._entries, rolls = self._entries, [], self._rolls()
        if entries:
            entries[-1].rolls += rolls
            entries[-1].sight |= self._sight(None)
        return entries

    def _with_earlier_finds(self, event: events.Goods) -> str:
        """A find that follows others takes over their sentence."""
        haul = takewhile(lambda entry: entry.kind in ("goods", "coin"), reversed(self._entries))
        found = Counter[str]()
        for entry in reversed([entry for entry in haul if entry.data.get("what") == "found"]):
            entry.text = ""
            found[entry.data["item"]] += entry.data["number"]
        return self.narrator.finds(found + Counter({event.item: event.number})) if found else ""

    def _note_quiet(self, kind: str, data: dict[str, Any]) -> None:
        steps = self.memory.get("quiet", 0)
        if kind == "move":
            site = ground.site_at(self.journey, self.journey.state.at)
            data["site"] = str(site) if site else ""
            self.memory["quiet"] = steps + 1
            if steps + 1 == STRETCH:
                data["stretch"] = self.narrator.say("stretch")
        elif steps and kind not in QUIET and kind not in ASIDES:
            self.memory["quiet"] = 0

    def _rolls(self) -> list[Roll]:
        rules, oracle = self._dice
        if not rules.rolls and not oracle.rolls:
            return []
        rolls, rules.rolls, oracle.rolls = rules.rolls + oracle.rolls, [], []
        return rolls

    def _sight(self, event: events.Event | None) -> dict[int, Sighting]:
        known, cells = self.journey.land.known, self._facts.fog_changes()
        if isinstance(event, events.Landmark):
            cells.append(event.place)
        return {cell: self._sighting(cell) if cell in known else None for cell in cells}

    def _sighting(self, cell: int) -> Sighting:
        site = ground.site_at(self.journey, cell)
        terrain = ground.terrain_at(self.journey, cell).name
        return (terrain, site.kind, site.name) if site else (terrain, "", "")

    def _briefing(self, event: events.Event) -> dict[str, Any]:
        """What a Referee would otherwise have to roll or look up."""
        journey = self.journey
        if isinstance(event, events.Thread) and event.secret:
            return {"secret": outlines.in_brief(journey, event.secret)}
        if isinstance(event, events.Goods) and journey.rulebook.item(event.item).unidentified:
            return {"secret": outlines.true_nature(journey, event.item)}
        outline = self._outline(event)
        return {"choices": outline} if outline else {}

    def _outline(self, event: events.Event) -> outlines.Outline:
        journey = self.journey
        if isinstance(event, events.Encounter) and event.number:
            if isinstance(meeting := journey.state.scenes[0], Meeting):
                return outlines.of_meeting(journey, meeting)
        elif isinstance(event, events.Special) and event.name == "Portal":
            return outlines.of_portal(journey)
        elif isinstance(event, events.Beat) and event.stage:
            if journey.rulebook.scenes[event.name].stages[event.stage].choices:
                return outlines.of_tale(journey, Tale(event.name, event.stage, event.variant))
        return []
