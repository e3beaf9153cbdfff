"""Writing each event up as a journal entry, at the moment that it happens."""

from collections import Counter
from collections.abc import Callable, Mapping, MutableMapping, Sequence
from functools import lru_cache
from itertools import takewhile
from sys import intern
from typing import Any, Final, cast

from msgspec.structs import replace

from crawler.base.dice import Roll, TableDice
from crawler.base.hexes import Cell
from crawler.engine.journey import Journey
from crawler.engine.rules.travel import ground
from crawler.state import events
from crawler.state.entries import Entry, Layout, Sighting
from crawler.state.hours import day_of, hour_of
from crawler.story import captions, outlines
from crawler.story.narrator import Narrator
from crawler.world.key import KeyEntry

Quiet = (
    events.Move
    | events.Danger
    | events.Still
    | events.Wilds
    | events.Throw
    | events.Weather
    | events.Light
    | events.Fatigue
)
"""The events of which a quiet stretch is made."""
_MILD: Final = ("clear", "overcast", "drizzle")
_IDLE_STILLS: Final = ("True quiet", "Old passage", "Shifting sky", "Watched", "Too still")
_NO_ROLLS: Final[list[Roll]] = []
_NO_SIGHT: Final[dict[int, Sighting]] = {}
"""Most entries share these, and a long log has a hundred thousand entries. Never change them."""
STRETCH: Final = 2
"""So many quiet steps in a row get a sentence that can stand for them all."""


class Writer:
    def __init__(
        self,
        journey: Journey,
        prose: Mapping[str, Sequence[str]],
        memory: MutableMapping[str, Any],
        fog_changes: Callable[[], list[Cell]],
    ) -> None:
        """`memory` is saved with the journey. `fog_changes` gives those since it was last asked."""
        self.journey, self.memory, self._fog_changes = journey, memory, fog_changes
        self.narrator = Narrator(journey, prose, memory)
        self.briefs_referee = False
        """Whether each scene's entry gets an outline of its choices."""
        self._address = lru_cache(maxsize=4096)(journey.atlas.grid.address)
        self._dice = cast(TableDice, journey.dice), cast(TableDice, journey.oracle_dice)
        self._entries: list[Entry] = []

    def record(self, event: events.AnyEvent) -> None:
        journey, state, land = self.journey, self.journey.state, self.journey.land
        is_hidden = events.is_hidden(event)  # then it must take nothing from those that are shown
        terrain, rolls = (
            ground.terrain_at(journey, state.at).name,
            [] if is_hidden else self._rolls(),
        )
        place = getattr(event, "place", None)
        entry = Entry(
            event=event,
            day=day_of(state.clock),
            hour=hour_of(state.clock),
            minute=state.minutes,
            at=self._address(state.at),
            terrain=terrain,
            weather=state.weather,
            text=intern(self.narrator.tell(event, terrain)),
            detail=intern(captions.of(journey, event, rolls)),
            rolls=rolls,
            sight={}
            if is_hidden
            else self._sight(place if isinstance(event, events.Landmark) else None),
            in_scene=bool(state.scenes),
            filler=self._is_filler(event),
            place="" if place is None else self._address(place),
        )
        match event:
            case events.Weather() if self._entries and self._entries[-1].kind == "beat":
                entry.text = ""  # the scene that changed it has said so
            case events.Move() | events.Begin() if keyed := self._newly_keyed():
                entry.event = replace(event, secret=captions.keyed(keyed))
            case events.Goods("found"):
                entry.text = self._with_earlier_finds(event) or entry.text
            case events.Recursion("remade" | "reshaped"):
                entry.layout = Layout(land.fold, dict(land.kept), dict(land.reshaped))
        if self.briefs_referee:
            entry.choices = outlines.of(journey, event)
            if secret := outlines.secret_of(journey, event):
                entry.event = replace(event, secret=secret)
        if not is_hidden:
            self._note_quiet(entry)
        self._entries.append(entry)

    def _is_filler(self, event: events.AnyEvent) -> bool:
        match event:
            case events.Move():
                return self.narrator.is_plain_step
            case events.Still():
                return event.name in _IDLE_STILLS
            case events.Weather():
                return event.weather in _MILD
            case events.Rest():
                return event.what in ("resume", "done", "full")
            case events.Light():
                return event.what == "torch"
        return isinstance(event, events.Nightfall | events.Wilds)

    def _newly_keyed(self) -> KeyEntry | None:
        """The entry for the party's hex, if this is its first visit."""
        entry = ground.entry_here(self.journey)
        return entry if entry and not ground.dealings(self.journey, entry.at).entered else None

    def so_far(self) -> list[str]:
        """The captions of the turn that is being played."""
        return [entry.detail for entry in self._entries if entry.detail]

    def take(self) -> list[Entry]:
        """The entries of the turn that has just ended."""
        entries, self._entries, rolls = self._entries, [], self._rolls()
        if last := next((e for e in reversed(entries) if not events.is_hidden(e.event)), None):
            last.rolls = last.rolls + rolls if rolls else last.rolls
            last.sight = last.sight | sight if (sight := self._sight(None)) else last.sight
        return entries

    def _with_earlier_finds(self, event: events.Goods) -> str:
        """A find that follows others takes over their sentence."""
        haul = takewhile(lambda entry: entry.kind in ("goods", "coin"), reversed(self._entries))
        found = Counter[str]()
        for entry in reversed(list(haul)):
            if isinstance(entry.event, events.Goods) and entry.event.what == "found":
                entry.text = ""
                found[entry.event.item] += entry.event.number
        return self.narrator.finds(found + Counter({event.item: event.number})) if found else ""

    def _note_quiet(self, entry: Entry) -> None:
        steps = self.memory.get("quiet", 0)
        if isinstance(entry.event, events.Move):
            entry.site = str(ground.site_at(self.journey, entry.event.place) or "")
            self.memory["quiet"] = steps + 1
            if steps + 1 == STRETCH:
                entry.stretch = self.narrator.say("stretch")
        elif steps and not isinstance(entry.event, Quiet | events.Aside):
            self.memory["quiet"] = 0

    def _rolls(self) -> list[Roll]:
        rules, oracle = self._dice
        if not rules.rolls and not oracle.rolls:
            return _NO_ROLLS
        rolls, rules.rolls, oracle.rolls = rules.rolls + oracle.rolls, [], []
        return rolls

    def _sight(self, also: Cell | None) -> dict[int, Sighting]:
        known, cells = self.journey.land.known, self._fog_changes()
        cells += [] if also is None else [also]
        seen = {cell: self._sighting(cell) if cell in known else None for cell in cells}
        return seen or _NO_SIGHT

    def _sighting(self, cell: int) -> Sighting:
        site = ground.site_at(self.journey, cell)
        terrain = ground.terrain_at(self.journey, cell).name
        return (terrain, site.kind, site.name) if site else (terrain, "", "")
