"""What a table's row does in play, whichever roll drew it."""

from typing import Final

from crawler.base import circumstances as by
from crawler.content.creatures import Creature
from crawler.content.rows import results
from crawler.content.scenes import Script
from crawler.content.terms import Rarity
from crawler.engine.journey import Journey
from crawler.engine.rules.party import checks
from crawler.engine.rules.places import finding
from crawler.engine.rules.scenes import encounters, pursuit, tales
from crawler.engine.rules.story import arcs
from crawler.engine.rules.travel import circumstances, ground
from crawler.state import Drawn, Source, events

_ENCOUNTERS: Final = frozenset({"danger", "silence", "threat", "encounter", "lair"})
WANDERING: Final = "Wandering"
_MOST_REDRAWS: Final = 20


def draw(journey: Journey, table: str) -> str:
    """Roll on a table, and again for as long as it gives a scene that is out of place here."""
    for _ in range(_MOST_REDRAWS):
        rolled = journey.tables.draw(table, journey.dice, 0, circumstances.for_tables(journey))
        if rolled in journey.rulebook.creatures or _all_suit(journey, rolled):
            return rolled
    return ""


def draw_encounter(journey: Journey, usual: str) -> str:
    """The key's encounter, or else one from the campaign's table for the circumstances, or else
    from the usual."""
    row = finding.encounter(journey)
    if row is not None or (journey.campaign.clocks and (row := arcs.encounter(journey))):
        return journey.tables.fill(row, journey.dice, circumstances.for_tables(journey))
    own = journey.campaign.settings.encounters
    return draw(journey, by.pick(own, circumstances.here(journey), usual) if own else usual)


def draw_wanderer(journey: Journey) -> str:
    """An encounter for a procedure that has no tables of its own."""
    now = circumstances.here(journey)
    hours = (" by night", "") if "night" in now else ("",)
    tables = (f"{WANDERING} {word}{hour}" for word in (*now, "") for hour in hours)
    return draw_encounter(journey, next(name for name in tables if name in journey.tables))


def _all_suit(journey: Journey, rolled: str) -> bool:
    at = journey.state.at
    for row in results(rolled):
        if not_on := journey.rulebook.not_on(row):
            terrain = ground.terrain_at(journey, at)
            on_road = "road" in not_on and at in journey.atlas.roads
            if on_road or terrain.name in not_on or terrain.kind in not_on:
                return False
    return True


def bring(journey: Journey, rolled: str, source: Source, rarity: Rarity = "common") -> None:
    """Play each row of a table's result. Scenes come one at a time, so some may have to wait."""
    for row in results(rolled):
        if journey.state.scenes:
            journey.land.waiting.append(Drawn(row, source, rarity))
        else:
            play(journey, row, source, rarity)


def play(journey: Journey, row: str, source: Source, rarity: Rarity = "common") -> None:
    """Play a row now: as a scene, as a meeting, or as words for the player to make something of."""
    is_encounter = source in _ENCOUNTERS
    thing, told, note = journey.rulebook.meaning(
        row, rarity if is_encounter else None, journey.dice
    )
    if is_encounter or isinstance(thing, Creature):
        for procedure in journey.procedures:
            procedure.on_encounter(journey)
    if source == "chance" and journey.state.pursuit:
        journey.emit(events.Gone("chased", told))
    elif isinstance(thing, Creature):
        _meet(journey, source, rarity, thing, told, note)
    elif thing is None:
        journey.emit(events.Beat(told, "", 0, secret=note))
    elif not _is_warded(journey, thing):
        if journey.state.pursuit:
            pursuit.head_off(journey, thing.name)
        if is_announced := source in ("danger", "silence"):
            journey.emit(events.Encounter(thing.name, rarity, about=note))
        tales.begin(journey, thing, "" if is_announced else note)


def _is_warded(journey: Journey, script: Script) -> bool:
    """Whether the hex is spared a scene. That uses the ward up."""
    centre = journey.atlas.grid.hex_of(journey.state.at)
    if journey.land.wards.get(centre) != script.name:
        return False
    del journey.land.wards[centre]
    journey.emit(events.Ward("spared", script.name))
    return True


def _meet(
    journey: Journey, source: Source, rarity: Rarity, creature: Creature, told: str, note: str
) -> None:
    surprise: encounters.Surprise | None = None
    purpose, purposes, intent = "", journey.house.meetings.purposes, ""
    if journey.state.pursuit and pursuit.head_off(journey, creature.name):
        purpose, surprise = next(iter(purposes)), ""
    elif source == "threat" and encounters.has_a_mood(journey, told):
        purpose = journey.dice.pick(list(purposes), "purpose")
    elif source == "silence":
        surprise = "" if _keeps_its_nerve(journey, creature) or journey.sheltered else "party"
    elif source == "lead":
        surprise = "creature"
    elif source != "danger" and creature.speaks:
        intent = journey.tables.draw("Parley", journey.world_dice)
    encounters.meet(journey, told, rarity, surprise, purpose, intent, note)


def _keeps_its_nerve(journey: Journey, creature: Creature) -> bool:
    """The opposed Anima check when the silence breaks. The party loses a tie."""
    ours, theirs = journey.dice.die(20, "anima"), journey.dice.die(20, "its anima")
    # A creature's bonus is how far its target stands above a Common one's.
    theirs += creature.target - journey.house.meetings.targets["common"]
    return checks.roll(journey, checks.check(journey, "anima", theirs + 1), ours).success
