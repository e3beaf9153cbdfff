"""A campaign: the settings, map and rules that stay fixed for a whole journey."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import product, starmap
from typing import Final

from crawler.base import hexes, names
from crawler.base.dice import Dice
from crawler.base.errors import Malformed
from crawler.base.hexes import Cell
from crawler.content.calendar import Almanac, Calendar
from crawler.content.characters import Traveller
from crawler.content.rows import split_note
from crawler.content.rulebook import Rulebook
from crawler.content.terms import WEATHERS
from crawler.state.hours import DAY
from crawler.state.settings import Extras, Settings
from crawler.world.atlas import Atlas
from crawler.world.drawn_map import SETTLEMENT, DrawnMap

BUILT_IN: Final = {"sigil": ("sigil",), "wilds": ("wilds",), "both": ("sigil", "wilds")}
"""The procedures that are written in Python. Any other is a file."""
WEATHER: Final = "Weather"
RUMOURS: Final = "Rumours"
"""Tables that only a campaign's `replace` gives."""


@dataclass(eq=False)
class Campaign:
    settings: Settings
    atlas: Atlas
    rulebook: Rulebook
    extras: Extras
    warnings: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        settings = self.settings
        drawn = self.atlas.drawn
        self._named = {entry.name: entry.at for entry in drawn.key.values() if entry.name}
        self._named |= {site.name: at for at, site in reversed(drawn.sites.items()) if site.name}
        self.start = self._start()
        self.goal = self.ground(settings.goal, "goal") if settings.goal else None
        self.party = settings.party or Traveller()
        self.procedures = BUILT_IN.get(settings.procedure, ())
        self.almanac = (
            Almanac(settings.calendar or Calendar(), settings.date) if settings.date else None
        )
        self.has_own_weather = WEATHER in settings.replace
        rolled_at = self.rulebook.travel.weather or ("dawn" if self.has_own_weather else "watch")
        self.spell = DAY if rolled_at == "dawn" else self.rulebook.travel.watch_hours
        """The Marks from one roll for weather to the next."""
        self.kinds_of_weather = kinds_of_weather(self.rulebook, self.has_own_weather)
        self._weathers: tuple[tuple[str, float], ...] = ()
        self.regions: dict[Cell, tuple[str, ...]] = {}
        """The named regions that each sub-hex is in."""
        for name, places in settings.regions.items():
            for cell in {cell for place in places for cell in self.area(place)}:
                self.regions[cell] = (*self.regions.get(cell, ()), names.name_key(name))
        self.every_days = settings.recursion.every_days if settings.recursion else 0
        self.challenges = {challenge.name: challenge for challenge in settings.challenges}
        self.challenge_places = {
            self.ground(challenge.place, f"place of {challenge.name}"): challenge.name
            for challenge in settings.challenges
            if challenge.place
        }
        self.clocks = {clock.name: clock for clock in settings.clocks}
        self.felt_at: dict[Cell, list[tuple[str, int, str]]] = {}
        """For each place: a clock, a segment, and what is found there once that is reached."""
        for clock in settings.clocks:
            for phase in sorted(clock.phases, key=lambda phase: -phase.at):
                for place, text in phase.places.items():
                    self.felt_at.setdefault(self.place(place), []).append(
                        (clock.name, phase.at, text)
                    )
        self.ends_at_goal = not any(challenge.ends for challenge in settings.challenges)
        self.rulebook.add_scenes({c.name: c.script() for c in settings.challenges})
        self.factions = {
            self.rulebook.cast(member, "common").name: name
            for name, faction in settings.factions.items()
            for member in faction.members
        }
        self.revealed = [cell for place in settings.revealed for cell in self.area(place)]
        if self.goal == self.start and self.ends_at_goal:
            self.goal = None

    def parts(self) -> tuple[Settings, DrawnMap, Extras]:
        """All that it takes to make this campaign again."""
        return self.settings, self.atlas.drawn, self.extras

    def place(self, text: str) -> Cell:
        """The sub-hex at an address, of a name or `goal`, seen or not: a Referee's knowledge."""
        if self.settings.goal and names.name_key(text) == "goal" != names.name_key(
            self.settings.goal
        ):
            return self.place(self.settings.goal)
        if not hexes.is_address(text):
            if text in self._named:
                return self._named[text]
            name = names.find(f"The {text}", self._named) or names.match(text, self._named, "place")
            return self._named[names.find(text, self._named) or name]
        cell = self.atlas.grid.parse(text)
        if cell not in self.atlas.terrain:
            raise self.atlas.off_the_map(text)
        return cell

    def ground(self, text: str, what: str) -> Cell:
        """Like `place`, for somewhere that the party must be able to stand."""
        cell = self.place(text)
        if cell not in self.atlas.walkable:
            terrain = self.atlas.terrain[cell]
            raise Malformed(f"The {what}, {text}, is {terrain}. Choose a place on land.")
        return cell

    def area(self, text: str) -> list[Cell]:
        """The sub-hexes of `0304/2`, of a hex by address or name, of the hexes between two
        corners as in `0304 to 0508`, of a named line, or of all `roads`."""
        grid, corners = self.atlas.grid, text.lower().split(" to ")
        if len(corners) == 2 and all(map(hexes.is_address, corners)):
            columns, rows = zip(*(grid.locate(self.place(each)) for each in corners), strict=True)
            block = product(range(min(columns), max(columns) + 1), range(min(rows), max(rows) + 1))
            centres = filter(self.atlas.terrain.__contains__, starmap(grid.centre_at, block))
            return [cell for centre in centres for cell in grid.cells_of(centre)]
        wanted = names.name_key(text)
        runs = [run for line, run in self.atlas.runs if names.name_key(line.name) == wanted]
        if runs and text.strip() and not names.find(text, self._named):
            return [cell for run in runs for cell in run if cell in self.atlas.terrain]
        if wanted == "roads":
            return sorted(self.atlas.roads)
        cell = self.place(text)
        return [cell] if "/" in text else grid.cells_of(grid.hex_of(cell))

    def weathers(self) -> tuple[tuple[str, float], ...]:
        """The share of the time that each weather has, in a long sample."""
        self._weathers = self._weathers or self._sample_weather()
        return self._weathers

    def _sample_weather(self) -> tuple[tuple[str, float], ...]:
        if self.settings.weather:
            return ((self.settings.weather, 1.0),)
        dice, spells = Dice("weathers"), ["clear"]
        season = (self.almanac.day(1).season,) if self.almanac else ()
        for _ in range(600):
            table = WEATHER if self.has_own_weather else f"Weather after {spells[-1]}"
            spells.append(weather_in(self.rulebook.tables.draw(table, dice, 0, season)))
        return tuple((weather, n / len(spells)) for weather, n in Counter(spells).items())

    def _start(self) -> Cell:
        if self.settings.start:
            return self.ground(self.settings.start, "start")
        atlas = self.atlas
        towns = (cell for cell in atlas.sites if atlas.terrain[cell] == SETTLEMENT)
        centres = (cell for cell in atlas.drawn.hexes if cell in atlas.walkable)
        for cells in (towns, centres, sorted(atlas.walkable)):
            for cell in cells:
                return cell
        raise Malformed("The map has no land to start on. Add a hex such as: 0101 plains")


def weather_in(row: str) -> str:
    """The weather that a table's row names. One of ours is spelled our way."""
    told = split_note(row)[0].rstrip(".") if row.strip() else "clear"
    return names.find(told, WEATHERS) or told


def kinds_of_weather(rulebook: Rulebook, has_own: bool) -> list[str]:
    """A campaign's own, and then ours, which a scene may bring in any campaign."""
    table = rulebook.tables[WEATHER] if has_own else None
    versions = (table.variants.values() or [table]) if table else []
    own = (weather_in(row.text) for version in versions for row in version.endings)
    return list(dict.fromkeys([*own, *WEATHERS]))
