"""What each Wilds result brings."""

from typing import Final

from crawler.engine.journey import Journey, Rolled
from crawler.engine.rules.scenes import encounters, rows
from crawler.engine.rules.travel import ground
from crawler.state import Source, events

_MEETINGS: Final = ("dangerous-encounter", "encounter")
_SOURCES: Final[dict[str, Source]] = {
    "dangerous-encounter": "threat",
    "encounter": "encounter",
    "shift": "shift",
}
_TABLES: Final = {
    "dangerous-encounter": "Dangerous Encounter",
    "encounter": "Encounter",
    "sign": "Sign",
    "shift": "Shift",
    "opportunity": "Opportunity",
    "rare-opportunity": "Rare Opportunity",
}


def draw(journey: Journey, rolled: Rolled) -> str:
    """Roll on a result's table. Haunted land, and a campaign's terrains, have their own."""
    table = _TABLES[rolled.result]
    if rolled.result in _MEETINGS:
        table = encounters.local_table(
            journey, f"Haunted {table}" if rolled.region == "haunted" else table
        )
    return rows.draw(journey, table)


def play(journey: Journey, rolled: Rolled) -> None:
    if ground.terrain_at(journey, journey.state.at).haven:
        journey.emit(events.Gone("outside"))
    else:
        rows.bring(journey, draw(journey, rolled), _SOURCES.get(rolled.result, "chance"))
