"""What each Wilds result brings."""

from typing import Final

from crawler import events
from crawler.rules import encounters, ground, rows
from crawler.rules.crawl import Crawl, Rolled
from crawler.state import Source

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


def draw(crawl: Crawl, rolled: Rolled) -> str:
    """Roll on a result's table. Haunted land, and a campaign's terrains, have their own."""
    table = _TABLES[rolled.result]
    if rolled.result in _MEETINGS:
        table = encounters.local_table(
            crawl, f"Haunted {table}" if rolled.region == "haunted" else table
        )
    return rows.draw(crawl, table)


def play(crawl: Crawl, rolled: Rolled) -> None:
    if ground.terrain_at(crawl, crawl.state.at).haven:
        crawl.emit(events.Gone("outside"))
    else:
        rows.bring(crawl, draw(crawl, rolled), _SOURCES.get(rolled.result, "chance"))
