"""Special Events, which a 1 on the Wyrd die brings."""

from collections.abc import Callable
from functools import partial
from typing import Final

from crawler.base import names
from crawler.content.rows import results
from crawler.content.terms import Tier
from crawler.engine.journey import Journey
from crawler.engine.rules.party import checks, health, pack
from crawler.engine.rules.scenes import quests, rows
from crawler.engine.rules.trade import alchemist, market
from crawler.engine.rules.travel import fog, recursion
from crawler.state import events
from crawler.state.known import LINGER

TIER_BY_POOL: Final[dict[int, Tier]] = {1: "minor", 2: "moderate", 3: "major", 4: "major"}
TABLES: Final = {"minor": "Minor Event", "moderate": "Moderate Event", "major": "Major Event"}

_STALLS: Final = ("Wanderer", "Wandering Alchemist", "Master Alchemist")
# For each tier: a table, and the die that says how often to roll on it.
_CACHES: Final = {
    "minor": [("Loot I", 3)],
    "moderate": [("Loot I", 3), ("Loot II", 2)],
    "major": [("Loot I", 3), ("Loot II", 2), ("Loot III", 1)],
}


def play(journey: Journey, rolled: str, tier: Tier) -> None:
    for row in results(rolled):
        thing, told, note = (
            (None, row, "") if row in _EVENTS else journey.rulebook.meaning(row, None, journey.dice)
        )
        name = told if told in _EVENTS else names.find(told, _EVENTS) or told
        journey.emit(events.Special(name, tier, note))
        if name in _STALLS and journey.state.pursuit:
            journey.emit(events.Gone("chased", name))
        elif name in _EVENTS:
            _EVENTS[name](journey, tier)
        elif thing:
            _meeting(name, journey, tier)


def _wonder(name: str, strength: int, journey: Journey, tier: Tier) -> None:
    """A Spring, Fountain or Obelisk tilts every save for an hour."""
    kindly = journey.dice.die(6, name) <= 3
    health.grant(journey, name, {"saves": strength if kindly else -strength}, 1)
    if LINGER not in journey.state.here:
        journey.state.here.append(LINGER)
    if name != "Magic Spring":
        recursion.anchor(journey, with_neighbours=name == "Obelisk")


def _loot_cache(journey: Journey, tier: Tier) -> None:
    dice = journey.dice
    rolls = [(table, dice.die(sides, table) if sides > 1 else 1) for table, sides in _CACHES[tier]]
    for table, times in rolls:
        for _ in range(times):
            pack.loot(journey, table)
    if quests.missing(journey) and dice.die(6, "Fragment") <= journey.house.fragments.cache_in_six:
        quests.find(journey)


def _portal(journey: Journey, tier: Tier) -> None:
    journey.land.portals[journey.state.at] = 1


def _meeting(name: str, journey: Journey, tier: Tier) -> None:
    rows.bring(journey, name, "danger", "rare" if tier == "major" else "common")


_EVENTS: Final[dict[str, Callable[[Journey, Tier], None]]] = {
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
    "Glimpse": lambda journey, _: fog.glimpse(journey),
    "Oracle": lambda journey, _: fog.oracle(journey),
    "Portal": _portal,
    "Sisters' Omen": lambda journey, _: quests.sisters(journey),
    "Sisters' Warning": lambda journey, _: quests.sisters(journey),
}
