"""What a table's row does in play, whichever roll drew it."""

from typing import Final

from crawler import events
from crawler.content.creatures import Creature
from crawler.content.rows import results
from crawler.content.scenes import Script
from crawler.content.terms import Rarity
from crawler.rules import checks, encounters, ground, pursuit, tales
from crawler.rules.crawl import Crawl
from crawler.state import Drawn, Source

_ENCOUNTERS: Final = ("danger", "silence", "threat", "encounter")
_MOST_REDRAWS: Final = 20


def draw(crawl: Crawl, table: str) -> str:
    """Roll on a table, and again for as long as it gives a scene that is out of place here."""
    for _ in range(_MOST_REDRAWS):
        rolled = crawl.tables.draw(table, crawl.dice)
        if rolled in crawl.book.creatures or all(_suits(crawl, row) for row in results(rolled)):
            return rolled
    return ""


def _suits(crawl: Crawl, row: str) -> bool:
    script, at = crawl.book.meaning(row, None)[0], crawl.state.at
    if not isinstance(script, Script) or not script.not_on:
        return True
    on_road = "road" in script.not_on and at in crawl.atlas.roads
    return not on_road and ground.terrain_at(crawl, at).name not in script.not_on


def bring(crawl: Crawl, rolled: str, source: Source, rarity: Rarity = "common") -> None:
    """Play each row of a table's result. Scenes come one at a time, so some may have to wait."""
    for row in results(rolled):
        if crawl.state.scenes:
            crawl.land.waiting.append(Drawn(row, source, rarity))
        else:
            play(crawl, Drawn(row, source, rarity))


def play(crawl: Crawl, drawn: Drawn) -> None:
    """Play a row now: as a scene, as a meeting, or as words for the player to make something of."""
    is_encounter = drawn.source in _ENCOUNTERS
    thing, told, note = crawl.book.meaning(drawn.row, drawn.rarity if is_encounter else None)
    if is_encounter or isinstance(thing, Creature):
        crawl.state.still_count = 0
    if drawn.source == "chance" and crawl.state.pursuit:
        crawl.emit(events.Gone("chased", told))
    elif isinstance(thing, Creature):
        _meet(crawl, drawn, thing, told, note)
    elif thing is None:
        crawl.emit(events.Beat(told, "", 0, secret=note))
    elif not _is_warded(crawl, thing):
        if crawl.state.pursuit:
            pursuit.head_off(crawl, thing.name)
        if drawn.source in ("danger", "silence"):
            crawl.emit(events.Encounter(thing.name, drawn.rarity, about=note))
        tales.begin(crawl, thing)


def _is_warded(crawl: Crawl, script: Script) -> bool:
    """Whether the hex is spared a scene. That uses the ward up."""
    centre = crawl.atlas.grid.hex_of(crawl.state.at)
    if crawl.land.wards.get(centre) != script.name:
        return False
    del crawl.land.wards[centre]
    crawl.emit(events.Ward("spared", script.name))
    return True


def _meet(crawl: Crawl, drawn: Drawn, creature: Creature, told: str, note: str) -> None:
    surprise: encounters.Surprise | None = None
    purpose, purposes, intent = "", crawl.house.meetings.purposes, ""
    if crawl.state.pursuit and pursuit.head_off(crawl, creature.name):
        purpose, surprise = next(iter(purposes)), ""
    elif drawn.source == "threat":
        purpose = crawl.dice.pick(list(purposes), "purpose")
    elif drawn.source == "silence":
        surprise = "" if _keeps_its_nerve(crawl, creature) or crawl.sheltered else "party"
    elif drawn.source == "lead":
        surprise = "creature"
    elif drawn.source != "danger" and creature.speaks:
        intent = crawl.tables.draw("Parley", crawl.world_dice)
    encounters.meet(crawl, told, drawn.rarity, surprise, purpose, intent, note)


def _keeps_its_nerve(crawl: Crawl, creature: Creature) -> bool:
    """The opposed Anima check when the silence breaks. The party loses a tie."""
    ours, theirs = crawl.dice.die(20, "anima"), crawl.dice.die(20, "its anima")
    # A creature's bonus is how far its target stands above a Common one's.
    theirs += creature.target - crawl.house.meetings.targets["common"]
    return checks.roll(crawl, checks.check(crawl, "anima", theirs + 1), ours).success
