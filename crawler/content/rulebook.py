"""All the data that a journey is played by."""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache
from string import ascii_letters
from typing import Any, Final, NamedTuple, TypeVar

from crawler.base.circumstances import Circumstances, holding, words_in
from crawler.base.dice import Dice
from crawler.base.names import name_key
from crawler.base.notation import Notation
from crawler.base.rolling import Tables
from crawler.content.characters import Background, Knack, Traveller
from crawler.content.creatures import Creature
from crawler.content.goods import SLOT, Item
from crawler.content.house import House, MapWords, Terrain
from crawler.content.rows import counted, split_note, with_dice_rolled
from crawler.content.scenes import Script
from crawler.content.tactics import Tactic
from crawler.content.terms import PACES, Rarity
from crawler.content.travel import March, Sky, TravelCheck

Named = TypeVar("Named", Creature, Item)

_LONGEST_NAME: Final = 5
"""Words."""
_MOST_REMEMBERED: Final = 10_000


class Tactics(NamedTuple):
    """Those that suit some meeting."""

    own: list[Tactic]
    """Each takes something that a party may lack."""
    anyones: list[Tactic]


@dataclass
class Rulebook:
    house: House
    terrains: dict[str, Terrain]
    words: MapWords
    travellers: dict[str, Traveller]
    creatures: dict[str, Creature]
    items: dict[str, Item]
    scenes: dict[str, Script]
    tables: Tables
    prose: dict[str, Any]
    """The campaign's own additions to the narrator's prose."""
    backgrounds: dict[str, Background]
    knacks: dict[str, Knack]
    tactics: dict[str, Tactic]
    travel: March
    checks: dict[str, TravelCheck]
    weathers: dict[str, Sky]
    is_sigil: bool = True
    """Otherwise the journey goes by another game's procedure, and Sigil's terms are not used."""
    _tactics: dict[tuple[str, str, Circumstances], "Tactics"] = field(default_factory=dict)
    _casts: dict[tuple[str, Rarity], Creature] = field(default_factory=dict)
    _not_on: dict[str, list[str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.days_march = self.travel.hours_a_day or self.house.travel.days_march
        self.by_miles = self.travel.sets_the_pace
        self.has_speeds = self.by_miles or bool(self.travel.times or self.travel.delay)
        """Whether circumstances bear on how long a step takes, even on foot."""
        self.mode_items = [mode.item for mode in self.house.modes.values()]
        self.skies = {name_key(name): sky for name, sky in self.weathers.items()}
        cases = [self.travel.circumstances(), *(c.circumstances() for c in self.checks.values())]
        named = {word for keys in cases for key in keys for word in words_in(key)}
        self.paces = tuple(pace for pace in PACES if pace in named or pace == "normal")
        """Those that its procedure file makes something of."""
        self.has_overtime = any("overtime" in check.when for check in self.checks.values())
        self.hour = "Mark" if self.is_sigil else "hour"
        for name, terrain in self.terrains.items():
            terrain.name = name
            terrain.letter = terrain.letter or self._free_letter(name)
            terrain.glyph = terrain.glyph or terrain.letter
        for name, creature in self.creatures.items():
            self._finish_creature(name, creature)
        for name, tactic in self.tactics.items():
            tactic.name = name
        for name, item in self.items.items():
            self._finish_item(name, item)
        self.barriers = frozenset(name for name, each in self.terrains.items() if each.barrier)
        self.wild_terrains = [n for n, t in self.terrains.items() if not (t.barrier or t.haven)]
        """Those that can be entered, and give no shelter."""
        self._scripts: dict[str, Script] = {}
        self.add_scenes(self.scenes)
        self._creatures, self._items = _by_any_name(self.creatures), _by_any_name(self.items)
        self._shelves: dict[str, list[Item]] = {}
        for item in self.items.values():
            for shelf in [] if item.unidentified else [item.kind, *item.sold_by]:
                self._shelves.setdefault(shelf, []).append(item)

    def add_scenes(self, scenes: dict[str, Script]) -> None:
        for name, script in scenes.items():
            script.name = name
            self.scenes[name] = self._scripts[name_key(name)] = script

    def _free_letter(self, name: str) -> str:
        """A letter for a terrain that has none: its own initial, if nothing else has that."""
        taken = {"X", "O", "s"} | {terrain.letter for terrain in self.terrains.values()}
        letters = [c for c in name.lower() + name.upper() + ascii_letters if c in ascii_letters]
        return next((letter for letter in letters if letter not in taken), letters[0])

    def _finish_creature(self, name: str, creature: Creature) -> Creature:
        meetings = self.house.meetings
        creature.name = name
        creature.noun = creature.noun or name.lower()
        creature.plural = creature.plural or plural(creature.noun)
        creature.target = creature.target or meetings.targets[creature.rarity]
        creature.harm = creature.harm or meetings.harm[creature.rarity]
        return creature

    def _finish_item(self, name: str, item: Item) -> Item:
        prices = self.house.prices
        item.name = name
        item.plural = item.plural or plural(name)
        if not item.price and item.kind in ("herb", "component"):
            item.price = prices.components[item.rarity]
        if not item.price and item.kind == "brew":
            item.price = prices.second_order if item.order == 2 else prices.first_order
        return item

    def meaning(
        self, row: str, rarity: Rarity | None, dice: Dice | None = None
    ) -> tuple[Script | Creature | None, str, str]:
        """What a table's row stands for, the words that players may hear, and its note.

        It stands for a scene, a creature, or neither, and is then only told. Give a `rarity` for
        a table of encounters, where a count or a short name may be a creature's, and `dice` to
        roll those that are in its words.
        """
        if known := self.scenes.get(row) or self.creatures.get(row):
            return known, row, ""
        key = name_key(row)
        is_name = key in self._scripts or key in self._creatures
        told, note = (row, "") if is_name else split_note(row)  # a name may look like a note
        told = with_dice_rolled(told, dice) if dice else told
        if script := self._scripts.get(name_key(words := told.rstrip("."))):
            return script, words, note
        number, name = counted(words, bare=True)
        is_known = name_key(words) in self._creatures or name_key(name) in self._creatures
        may_be_one = len(name.split()) <= _LONGEST_NAME or (number and words[0].isdigit())
        if is_known or (rarity and may_be_one):
            return self.cast(words, rarity or "common"), words, note
        return None, told, note

    def not_on(self, row: str) -> list[str]:
        """Where a row makes no sense, if it is a scene's."""
        places = self._not_on.get(row)
        if places is None:
            script = self.meaning(row, None)[0]
            places = script.not_on if isinstance(script, Script) else []
            if len(self._not_on) < _MOST_REMEMBERED:
                self._not_on[row] = places
        return places

    def cast(self, row: str, rarity: Rarity) -> Creature:
        """The creature that some words name, such as `Ghoul` or `5 wolves`.

        One that is in no table gets the defaults of its rarity.
        """
        creature = self.creatures.get(row) or self._casts.get((row, rarity))
        if creature is None:
            number, name = (None, row) if name_key(row) in self._creatures else counted(row, True)
            creature = self._creatures.get(name_key(name))
            creature = creature or self._finish_creature(name, Creature(rarity=rarity, speaks=True))
            if number is not None:
                creature = replace(creature, number=Notation(str(number)))
            if len(self._casts) < _MOST_REMEMBERED:
                self._casts[row, rarity] = creature
        return creature

    def item(self, name: str) -> Item:
        """The item of a name. One that is in no table is a trinket, whose name never changes."""
        return self.items.get(name) or self._items.get(name_key(name)) or _trinket(name)

    def shelf(self, name: str) -> list[Item]:
        """The known items of a kind, or those that a smith, trader or settlement may sell."""
        return self._shelves.get(name, [])

    def tactics_for(self, kind: str, during: str, now: Circumstances) -> Tactics:
        """Those that may serve against a kind of creature, a knack's before the rest."""
        if found := self._tactics.get((kind, during, now)):
            return found
        fitting = [
            each
            for each in self.tactics.values()
            if each.during == during
            and (not each.against or kind in each.against)
            and (not each.where or holding(each.where, now))
        ]
        fitting.sort(key=lambda each: each.needs not in self.knacks)
        anyones = [each for each in fitting if each.is_anyones]
        found = Tactics([each for each in fitting if not each.is_anyones], anyones)
        if len(self._tactics) < _MOST_REMEMBERED:
            self._tactics[kind, during, now] = found
        return found

    def bulk(self, name: str) -> int:
        return SLOT // self.item(name).stack


@lru_cache(maxsize=1024)
def _trinket(name: str) -> Item:
    return Item(name=name, plural=name, stack=12)


def _by_any_name(things: dict[str, Named]) -> dict[str, Named]:
    plurals = {name_key(thing.plural): thing for thing in things.values()}
    return plurals | {name_key(name): thing for name, thing in things.items()}


def plural(noun: str) -> str:
    for ending, plural_ending in (("man", "men"), ("lf", "lves"), ("rf", "rves")):
        if noun.endswith(ending):
            return noun.removesuffix(ending) + plural_ending
    if re.search(r"[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")
