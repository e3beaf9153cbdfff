"""Who is who: the names of beings, and the party's standing with factions."""

from zlib import crc32

from crawler import events
from crawler.content.creatures import Creature
from crawler.rules.crawl import Crawl
from crawler.state import Tale


def lot(crawl: Crawl, script: str) -> int:
    """A number that is a scene's own for a whole journey."""
    return crc32(f"{crawl.seed}/{script}".encode())


def slots(crawl: Crawl, tale: Tale) -> dict[str, str]:
    """The words for a scene's {slots}."""
    script = crawl.book.scenes[tale.script]
    own = lot(crawl, tale.script)
    name = script.names[own % len(script.names)] if script.names else script.name
    traits = _nth(script.traits, first_variant(crawl, script.name))
    return {"name": name, **traits, **_nth(script.variants, tale.variant)}


def _nth(sets: list[dict[str, str]], number: int) -> dict[str, str]:
    return sets[number % len(sets)] if sets else {}


def first_variant(crawl: Crawl, script: str) -> int:
    return lot(crawl, script) % 97


def faction_of(crawl: Crawl, creature: Creature) -> str:
    return crawl.campaign.factions.get(creature.name, creature.faction)


def regard(crawl: Crawl, faction: str, change: int) -> None:
    """Change the party's standing with a faction, within its bounds."""
    if faction:
        most, before = crawl.house.leads.most_standing, crawl.state.standing.get(faction, 0)
        now = max(-most, min(most, before + change))
        if now != before:
            crawl.state.standing[faction] = now
            crawl.emit(events.Standing(faction, now - before, now))
