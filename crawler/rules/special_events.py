"""Special Events, which a 1 on the Wyrd die brings."""

from collections.abc import Callable
from functools import partial
from typing import Final

from crawler import events, names
from crawler.content.rows import results
from crawler.content.terms import Tier
from crawler.rules import alchemist, checks, fog, health, market, pack, quests, recursion, rows
from crawler.rules.crawl import Crawl

TIER_BY_POOL: Final[dict[int, Tier]] = {1: "minor", 2: "moderate", 3: "major", 4: "major"}
TABLES: Final = {"minor": "Minor Event", "moderate": "Moderate Event", "major": "Major Event"}
LINGER: Final = "linger"
"""In `State.here` while there is a Spring, Fountain or Obelisk to linger at."""

_STALLS: Final = ("Wanderer", "Wandering Alchemist", "Master Alchemist")
# For each tier: a table, and the die that says how often to roll on it.
_CACHES: Final = {
    "minor": [("Loot I", 3)],
    "moderate": [("Loot I", 3), ("Loot II", 2)],
    "major": [("Loot I", 3), ("Loot II", 2), ("Loot III", 1)],
}


def play(crawl: Crawl, rolled: str, tier: Tier) -> None:
    for row in results(rolled):
        thing, told, note = (None, row, "") if row in _EVENTS else crawl.book.meaning(row, None)
        name = told if told in _EVENTS else names.find(told, _EVENTS) or told
        crawl.emit(events.Special(name, tier, note))
        if name in _STALLS and crawl.state.pursuit:
            crawl.emit(events.Gone("chased", name))
        elif name in _EVENTS:
            _EVENTS[name](crawl, tier)
        elif thing:
            _meeting(name, crawl, tier)


def _wonder(name: str, strength: int, crawl: Crawl, tier: Tier) -> None:
    """A Spring, Fountain or Obelisk tilts every save for an hour."""
    kindly = crawl.dice.die(6, name) <= 3
    health.grant(crawl, name, {"saves": strength if kindly else -strength}, 1)
    if LINGER not in crawl.state.here:
        crawl.state.here.append(LINGER)
    if name != "Magic Spring":
        recursion.anchor(crawl, with_neighbours=name == "Obelisk")


def _loot_cache(crawl: Crawl, tier: Tier) -> None:
    dice = crawl.dice
    rolls = [(table, dice.die(sides, table) if sides > 1 else 1) for table, sides in _CACHES[tier]]
    for table, times in rolls:
        for _ in range(times):
            pack.loot(crawl, table)
    if quests.missing(crawl) and dice.die(6, "Fragment") <= crawl.house.fragments.cache_in_six:
        quests.find(crawl)


def _portal(crawl: Crawl, tier: Tier) -> None:
    crawl.land.portals[crawl.state.at] = 1


def _meeting(name: str, crawl: Crawl, tier: Tier) -> None:
    rows.bring(crawl, name, "danger", "rare" if tier == "major" else "common")


_EVENTS: Final[dict[str, Callable[[Crawl, Tier], None]]] = {
    "Wanderer": market.meet_wanderer,
    "Magic Spring": partial(_wonder, "Magic Spring", checks.MODERATE),
    "Magic Fountain": partial(_wonder, "Magic Fountain", checks.MAJOR),
    "Obelisk": partial(_wonder, "Obelisk", checks.EXTREME),
    "Loot Cache": _loot_cache,
    "Wandering Alchemist": alchemist.meet,
    "Master Alchemist": alchemist.meet,
    "Bandits": partial(_meeting, "Bandits"),
    "Brigands": partial(_meeting, "Brigands"),
    "The Wild Hunt": partial(_meeting, "The Wild Hunt"),
    "Glimpse": lambda crawl, _: fog.glimpse(crawl),
    "Oracle": lambda crawl, _: fog.oracle(crawl),
    "Portal": _portal,
    "Sisters' Omen": lambda crawl, _: quests.sisters(crawl),
    "Sisters' Warning": lambda crawl, _: quests.sisters(crawl),
}
