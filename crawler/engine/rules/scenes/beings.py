"""Who is who: the names of beings, and the party's standing with factions."""

from typing import Final
from zlib import crc32

from crawler.content.creatures import Creature
from crawler.engine.journey import Journey
from crawler.engine.rules.story import people
from crawler.state import Tale, events

_FIRST_VARIANTS: Final = 97
"""A prime, so that any number of variants is begun evenly enough."""


def number_of(journey: Journey, script: str) -> int:
    """A number that is a scene's own for a whole journey."""
    return crc32(script.encode(), journey.salt)


def slots(journey: Journey, tale: Tale) -> dict[str, str]:
    """The words for a scene's {slots}."""
    script = journey.rulebook.scenes[tale.script]
    own = number_of(journey, tale.script)
    name = script.names[own % len(script.names)] if script.names else script.name
    if script.names and journey.campaign.extras.veterans:  # it may have been met under another seed
        name = people.of_kind(journey, script.name) or name
    words = {"name": name}
    for sets, number in (script.traits, own % _FIRST_VARIANTS), (script.variants, tale.variant):
        if sets:
            words.update(sets[number % len(sets)])
    return words


def name_of(journey: Journey, tale: Tale) -> str:
    return slots(journey, tale)["name"]


def first_variant(journey: Journey, script: str) -> int:
    return number_of(journey, script) % _FIRST_VARIANTS


def faction_of(journey: Journey, creature: Creature) -> str:
    return journey.campaign.factions.get(creature.name, creature.faction)


def regard(journey: Journey, faction: str, change: int) -> None:
    """Change the party's standing with a faction, within its bounds."""
    if faction:
        most, before = journey.house.leads.most_standing, journey.state.standing.get(faction, 0)
        now = max(-most, min(most, before + change))
        if now != before:
            journey.state.standing[faction] = now
            if journey.is_told:
                journey.emit(events.Standing(faction, now - before, now))
