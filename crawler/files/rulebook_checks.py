"""Checking that the parts of a rulebook, and a campaign's settings, name things that exist."""

from collections.abc import Collection, Iterable, Iterator
from graphlib import CycleError, TopologicalSorter

from crawler.base import hexes, names
from crawler.base.tables import Row, Table
from crawler.content import effects as fx
from crawler.content.rulebook import Rulebook
from crawler.content.scenes import Script
from crawler.content.terms import MOODS, WEATHERS
from crawler.engine import verbs
from crawler.engine.rules.scenes import meetings
from crawler.engine.rules.travel import weather
from crawler.files.shapes import Complain, Key
from crawler.state.campaign import WEATHER, kinds_of_weather
from crawler.state.hours import DAY

CLOSED_TABLES: dict[str, Collection[str]] = {"Mood": MOODS} | dict.fromkeys(
    weather.TABLES.values(), WEATHERS
)
"""Tables whose every row must be one of a few words."""

_MOST_MARKS = 1_000


class Checker:
    def __init__(self, rulebook: Rulebook, complain: Complain, sub_hexes: int = 7) -> None:
        self.grid = hexes.grid(sub_hexes)
        self.weathers = kinds_of_weather(rulebook, WEATHER in rulebook.tables)
        self.rulebook, self.complain = rulebook, complain

    def named(self, key: Key, name: str, known: Collection[str], what: str) -> None:
        if name not in known:
            self.complain(key, names.unknown(name, known, what))

    def table(self, key: Key, name: str) -> None:
        if name not in self.rulebook.tables:
            self.named(key, name, [table.name for table in self.rulebook.tables], "table")

    def needs(self, key: Key, name: str) -> None:
        if name:
            self.named(key, name, [*self.rulebook.knacks, *self.rulebook.items], "knack or item")

    def everything(self) -> None:
        rulebook, house = self.rulebook, self.rulebook.house
        for name, ground in rulebook.terrains.items():
            if ground.like:
                others = rulebook.terrains.keys() - {name}
                self.named(("terrains", name, "like"), ground.like, sorted(others), "terrain")
        for part in ("terrain", "colours"):
            for word, terrain in getattr(rulebook.words, part).items():
                self.named(("words", part, word), terrain, rulebook.terrains, "terrain")
        key = ("house", "travel", "unknown_terrain")
        if house.travel.unknown_terrain:
            self.named(key, house.travel.unknown_terrain, rulebook.terrains, "terrain")
        for name, creature in rulebook.creatures.items():
            key = ("creatures", name, "inflicts")
            self.named(key, creature.inflicts, house.conditions, "Condition")
            if creature.spoils:
                self.table(("creatures", name, "spoils"), creature.spoils)
        for name, item in rulebook.items.items():
            self.effects(("items", name, "use"), item.use)
        for name, background in rulebook.backgrounds.items():
            if background.knack:
                self.named(("backgrounds", name), background.knack, rulebook.knacks, "knack")
        words = list(meetings.CHOICES)
        for name, tactic in rulebook.tactics.items():
            self.needs(("tactics", name, "needs"), tactic.needs)
            self.effects(("tactics", name), tactic.then + tactic.nearly + tactic.otherwise)
            if tactic.word in words or not verbs.can_be_a_choice(tactic.word, self.grid):
                self.complain(("tactics", name), f"'{tactic.word}' is taken. Use another word.")
            words.append(tactic.word)
        for name, check in rulebook.checks.items():
            self.effects(("checks", name), check.effects)
        for name, sky in rulebook.weathers.items():
            self.named(
                ("weathers", name),
                names.find(name, self.weathers) or name,
                self.weathers,
                "weather",
            )
            self.effects(("weathers", name, "effects"), sky.effects)
            if any(
                isinstance(effect, fx.Wait) and effect.dice.span()[1] >= DAY
                for effect in sky.effects
            ):
                self.complain(("weathers", name), "Weather comes again each day. Shorten the wait.")
        for name, script in rulebook.scenes.items():
            self.script(("scenes", name), script)
        for name, kind in house.fragments.types.items():
            for terrain in kind.terrains:
                self.named(
                    ("house", "fragments", "types", name), terrain, rulebook.terrains, "terrain"
                )

    def effects(self, key: Key, effects: Iterable[fx.Effect], script: Script | None = None) -> None:
        for effect in effects:
            match effect:
                case fx.Loot() | fx.Lead() | fx.Roll() | fx.Encounter() if (
                    effect.table or not isinstance(effect, fx.Encounter)
                ):
                    self.table(key, effect.table)
                case fx.Afflict():
                    self.named(key, effect.condition, self.rulebook.house.conditions, "Condition")
                case fx.Weather() if effect.to:
                    self.named(key, effect.to, self.weathers, "weather")
                case fx.Open() | fx.Close():
                    self.named(key, effect.thread, script.threads if script else (), "thread")
                case fx.Give() | fx.Lose() if not effect.item.strip():
                    self.complain(key, 'Name the item, as in item = "Ration".')
                case fx.Wait() if effect.dice.span()[1] > _MOST_MARKS:
                    self.complain(key, f"A wait takes {_MOST_MARKS:,} Marks at most. Shorten it.")
                case fx.Boon() if effect.on.get("marks", 0) > _MOST_MARKS:
                    self.complain(key, f"A Boon adds {_MOST_MARKS:,} Marks at most. Lower it.")
                case fx.Reshape():
                    for terrain in effect.terrains:
                        self.named(key, terrain, self.rulebook.wild_terrains, "wild terrain")
                case fx.Overcome():
                    self.complain(key, "Only a campaign's Challenge can be overcome. Remove this.")

    def script(self, key: Key, script: Script) -> None:
        self.named((*key, "stages"), "start", script.stages, "stage")
        for ground in script.not_on:
            self.named((*key, "not_on"), ground, ["road", *self.rulebook.terrains], "terrain")
        for name, strand in script.threads.items():
            for sequel in filter(None, (strand.on_arrival, strand.on_due, strand.on_call)):
                self.named((*key, "threads", name), sequel, script.stages, "stage")
        try:
            TopologicalSorter({name: stage.roll for name, stage in script.stages.items()}).prepare()
        except CycleError as loop:
            here = (*key, "stages", loop.args[1][0])
            self.complain(here, "Its rolls can lead back to it. Put a choice in between.")
        for name, stage in script.stages.items():
            here = (*key, "stages", name)
            self.effects((*here, "effects"), stage.effects, script)
            for following in stage.roll:
                self.named((*here, "roll"), following, script.stages, "stage")
            if stage.roll and stage.choices:
                self.complain(here, "A stage goes on by a roll or by choices. Keep one of them.")
            for choice in stage.choices:
                for following in [choice.then, *([choice.otherwise] if choice.check else [])]:
                    self.named((*here, "choices"), following, script.stages, "stage")
                if choice.nearly:
                    self.named((*here, "choices"), choice.nearly, script.stages, "stage")
                self.needs((*here, "choices"), choice.needs)
                if not verbs.can_be_a_choice(choice.word, self.grid):
                    self.complain(
                        (*here, "choices"), f"'{choice.word}' is taken. Use another word."
                    )


def respell(table: Table, key: Key, complain: Complain) -> Table:
    """A table that stands in for Mood or weather, with its rows spelled as the rules need."""
    words = CLOSED_TABLES.get(names.find(table.name, CLOSED_TABLES) or "")
    if words is None:
        return table

    def rows() -> Iterator[Row]:
        for row in table.rows:
            word = names.find(row.text, words)
            if word is None:
                said = names.unknown(row.text, words, f"{table.name} result")
                complain(key, f"row {row}: {said}")
            yield Row(row.low, row.high, word or row.text, row.line)

    return Table(table.name, table.dice, list(rows()))
