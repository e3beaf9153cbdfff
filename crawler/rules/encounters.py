"""How a meeting with a creature begins: number, distance, surprise, activity and mood."""

from typing import Final, Literal, cast

from crawler import events
from crawler.content.creatures import Creature
from crawler.content.terms import Mood, Rarity
from crawler.rules import ground
from crawler.rules.beings import faction_of
from crawler.rules.crawl import Crawl
from crawler.rules.health import boons_on
from crawler.state import Meeting, is_night

Surprise = Literal["", "party", "creature"]

PEACEABLE: Final = frozenset({"Avoidant", "Favorable", "Helpful"})
FRIENDLY: Final = frozenset({"Favorable", "Helpful"})
FIERCE: Final = frozenset({"Deadly", "Hostile"})


def local_table(crawl: Crawl, usual: str) -> str:
    """The campaign's own encounter table for this terrain, if it has one."""
    own = crawl.campaign.settings.encounters
    return own.get(ground.terrain_at(crawl, crawl.state.at).name, usual) if own else usual


def table_for(crawl: Crawl, rarity: Rarity) -> str:
    return "Rare" if rarity == "rare" else local_table(crawl, rarity.capitalize())


def roll_mood(crawl: Crawl, modifier: int = 0) -> Mood:
    return cast(Mood, crawl.tables.draw("Mood", crawl.dice, modifier))


def meet(
    crawl: Crawl,
    row: str,
    rarity: Rarity,
    surprise: Surprise | None = None,
    purpose: str = "",
    intent: str = "",
    note: str = "",
) -> None:
    """Open a meeting with the creature that a row names.

    A `purpose` makes it a Dangerous Encounter, and sets its mood.
    """
    state, dice, rules = crawl.state, crawl.dice, crawl.house.meetings
    creature = crawl.book.cast(row, rarity)
    number = count(crawl, creature)
    paces = dice.total(rules.paces, "distance")
    if state.weather == "fog" or is_night(state.clock):
        paces //= 2
    if surprise is None:
        sight = dice.die(6, "surprise")
        if sight <= rules.surprised_on:
            surprise = "party"
        else:
            surprise = "creature" if sight >= rules.unaware_from else ""
    if purpose:
        activity, mood = purpose, rules.purposes[purpose]
    else:
        activity = dice.pick(creature.habits, "activity")
        standing = state.standing.get(faction_of(crawl, creature), 0) if state.standing else 0
        mood = roll_mood(crawl, creature.temper + standing)

    calm = creature.harmless or mood in PEACEABLE or gives_passage(crawl, creature)
    edge = 0 if not surprise else rules.edge if surprise == "creature" else -rules.edge
    state.scenes.insert(0, Meeting(row, rarity, creature.name, number, mood, calm, edge))
    if intent:
        crawl.land.intents[creature.name] = intent
    elif creature.name in crawl.land.intents:
        del crawl.land.intents[creature.name]
    crawl.emit(
        events.Encounter(
            creature.name,
            creature.rarity,
            number,
            paces,
            surprise,
            activity,
            mood,
            intent,
            note or creature.about,
        )
    )


def gives_passage(crawl: Crawl, creature: Creature) -> bool:
    """Whether a Boon makes a creature let the party by."""
    state = crawl.state
    return bool(state.boons) and creature.rarity != "rare" and boons_on(state, "passage") > 0


def count(crawl: Crawl, creature: Creature) -> int:
    """Roll how many there are."""
    number = crawl.dice.total(creature.number, "number")
    return number if number > 1 else 1


def hits_to_beat(crawl: Crawl, creature: Creature, number: int) -> int:
    return creature.toughness + (number >= crawl.house.meetings.crowd)


def ambush(crawl: Crawl, row: str, rarity: Rarity, number: int, advantage: int = 0) -> None:
    """Open a fight. `advantage` is the creature's, on the first exchange."""
    creature = crawl.book.cast(row, rarity)
    hits = hits_to_beat(crawl, creature, number)
    meeting = Meeting(
        row, rarity, creature.name, number, "Hostile", False, -advantage, hits_left=hits
    )
    crawl.state.scenes.insert(0, meeting)
    crawl.emit(events.Outcome("attacked", creature.name, number))
