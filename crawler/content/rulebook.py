"""All the data that a journey is played by."""

import re
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, Final, TypeVar

from msgspec.structs import replace

from crawler.content.creatures import Creature
from crawler.content.goods import SLOT, Item
from crawler.content.house import House, MapWords, Terrain, Traveller
from crawler.content.scenes import Script
from crawler.content.terms import Rarity
from crawler.errors import Malformed
from crawler.names import fold
from crawler.notation import Notation, looks_like_dice
from crawler.tables import Tables

Named = TypeVar("Named", Creature, Item)

_COUNTED: Final = re.compile(r"(\d*d?\d[\dd+-]*)\s*[x×]?\s+(\S.*)", re.IGNORECASE)
_COUNTED_AFTER: Final = re.compile(
    r"(\S.{0,80}?)\s+(?:[x×]\s*|\()(\d*d?\d[\dd+-]*)\)?", re.IGNORECASE
)
_LONGEST_NAME: Final = 5
"""Words."""
_MOST_REMEMBERED: Final = 10_000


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
    _casts: dict[tuple[str, Rarity], Creature] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name, terrain in self.terrains.items():
            terrain.name = name
        for name, script in self.scenes.items():
            script.name = name
        for name, creature in self.creatures.items():
            self._finish_creature(name, creature)
        for name, item in self.items.items():
            self._finish_item(name, item)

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

    def cast(self, row: str, rarity: Rarity) -> Creature:
        """The creature that a table's row names, such as `Ghoul` or `2d4 wolves`.

        One that is in no table gets the defaults of its rarity.
        """
        creature = self.creatures.get(row) or self._casts.get((row, rarity))
        if creature is None:
            number, name = counted(row)
            name, after = _headword(name), name.removeprefix(_headword(name))
            creature = self._creatures.get(fold(name)) or self._stranger(name, number, rarity)
            if number:
                creature = replace(creature, number=number)
            if about := after.strip(" .:;()—"):
                creature = replace(creature, about=about)
            if len(self._casts) < _MOST_REMEMBERED:
                self._casts[row, rarity] = creature
        return creature

    def knows_creature(self, row: str) -> bool:
        return row in self.creatures or fold(_headword(counted(row)[1])) in self._creatures

    def is_sentence(self, row: str) -> bool:
        """Whether a row tells of something, and does not name a creature."""
        return row not in self.creatures and len(_headword(counted(row)[1]).split()) > _LONGEST_NAME

    def _stranger(self, name: str, number: Notation | None, rarity: Rarity) -> Creature:
        # A name after a number is already plural.
        noun = re.sub(r"^(an?|the) ", "", name.lower())
        creature = Creature(rarity=rarity, speaks=True, noun=noun)
        if number or (noun.endswith("s") and not noun.endswith(("ss", "us"))):
            creature.noun, creature.plural = singular(noun), noun
            creature.number = Notation("1d4+1")
        return self._finish_creature(name, creature)

    def item(self, name: str) -> Item:
        """The item of a name. One that is in no table is a small valuable of no set price."""
        return (
            self.items.get(name)
            or self._items.get(fold(name))
            or self._finish_item(name, Item(stack=12))
        )

    def of_kind(self, kind: str) -> list[Item]:
        """The items of one kind, other than the unidentified."""
        return self._shelves.get(kind, [])

    def wares(self, keeper: str) -> list[Item]:
        """What a smith, trader or settlement may have for sale."""
        return self._shelves.get(keeper, [])

    @cached_property
    def _shelves(self) -> dict[str, list[Item]]:
        shelves: dict[str, list[Item]] = {}
        for item in self.items.values():
            for shelf in [] if item.unidentified else [item.kind, *item.sold_by]:
                shelves.setdefault(shelf, []).append(item)
        return shelves

    def bulk(self, name: str) -> int:
        return SLOT // self.item(name).stack

    def script(self, row: str) -> Script | None:
        """The scene that a table's row names, if it names one."""
        return self.scenes.get(row) or (
            None
            if row in self.creatures
            else self._scripts.get(fold(row)) or self._scripts.get(fold(_headword(row)))
        )

    @cached_property
    def _scripts(self) -> dict[str, Script]:
        return {fold(name): script for name, script in self.scenes.items()}

    @cached_property
    def _creatures(self) -> dict[str, Creature]:
        return _by_any_name(self.creatures)

    @cached_property
    def _items(self) -> dict[str, Item]:
        return _by_any_name(self.items)

    @cached_property
    def barriers(self) -> frozenset[str]:
        return frozenset(name for name, terrain in self.terrains.items() if terrain.barrier)


def _headword(row: str) -> str:
    """The name at the head of a row, without the notes that may follow it."""
    return re.split(r"[.:;(]| — ", row, maxsplit=1)[0].strip()[:60] or "Stranger"


@lru_cache(maxsize=1024)
def results(rolled: str) -> list[str]:
    """Each row of a table's result, less those that say that there is nothing."""
    nothing = ("", "nothing", "none", "empty", "noencounter", "—")
    return [row for row in rolled.split("\n") if fold(row).rstrip(".") not in nothing]


def _by_any_name(things: dict[str, Named]) -> dict[str, Named]:
    plurals = {fold(thing.plural): thing for thing in things.values()}
    return plurals | {fold(name): thing for name, thing in things.items()}


@lru_cache(maxsize=1024)
def counted(row: str) -> tuple[Notation | None, str]:
    """Split a row such as `2d4 wolves`, `Goblins x2d6` or `3 Ration` into how many, and of what."""
    if after := _COUNTED_AFTER.fullmatch(row.strip()):
        row = f"{after[2]} {after[1]}"
    found = _COUNTED.fullmatch(row.strip())
    if found and (found[1].isdigit() or looks_like_dice(found[1])):
        try:
            return Notation(found[1]), found[2]
        except Malformed:
            pass  # then it is part of the name
    return None, row.strip()


def plural(noun: str) -> str:
    for ending, plural_ending in (("man", "men"), ("lf", "lves"), ("rf", "rves")):
        if noun.endswith(ending):
            return noun.removesuffix(ending) + plural_ending
    if re.search(r"[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def singular(noun: str) -> str:
    """The likeliest noun of which this is the plural."""
    guesses = [noun[:-3] + "f", noun[:-3] + "y", noun[:-3] + "man", noun[:-2], noun[:-1]]
    return next((guess for guess in guesses if plural(guess) == noun), noun)
