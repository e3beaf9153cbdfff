"""How a meeting with a creature begins: number, distance, surprise, activity and mood."""

from typing import Literal, cast

from crawler.content.creatures import Creature
from crawler.content.rows import counted
from crawler.content.terms import PEACEABLE, Mood, Rarity
from crawler.engine.journey import Journey
from crawler.engine.rules.party.health import boons_on
from crawler.engine.rules.scenes import beings
from crawler.engine.rules.story import people
from crawler.state import Meeting, events
from crawler.state.hours import is_night

Surprise = Literal["", "party", "creature"]


def roll_mood(journey: Journey, modifier: int = 0) -> Mood:
    return cast(Mood, journey.tables.draw("Mood", journey.dice, modifier))


def meet(
    journey: Journey,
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
    state, dice, rules = journey.state, journey.dice, journey.house.meetings
    creature = journey.rulebook.cast(row, rarity)
    number = count(journey, creature)
    paces = dice.total(rules.paces, "distance")
    if state.weather == "fog" or is_night(state.clock):
        paces //= 2
    is_ours, is_alive = creature.name in journey.rulebook.creatures, has_a_mood(journey, row)
    if surprise is None and is_alive:
        sight = dice.die(6, "surprise")
        if sight <= rules.surprised_on:
            surprise = "party"
        else:
            surprise = "creature" if sight >= rules.unaware_from else ""
    activity, mood, surprise = purpose, rules.purposes.get(purpose), surprise or ""
    person = people.of_kind(journey, creature.name) if creature.person else ""
    if is_alive and not purpose:
        activity = dice.pick(creature.habits, "activity") if is_ours else ""
        standing = (
            state.standing.get(beings.faction_of(journey, creature), 0) if state.standing else 0
        )
        regard = journey.land.people[person].regard if person else 0
        mood = roll_mood(journey, creature.temper + standing + regard)

    calm = creature.harmless or mood in PEACEABLE or gives_passage(journey, creature)
    edge = 0 if not surprise else rules.edge if surprise == "creature" else -rules.edge
    state.scenes.insert(
        0, Meeting(row, rarity, creature.name, number, mood, calm, edge, person=person)
    )
    if intent:
        journey.land.intents[creature.name] = intent
    elif creature.name in journey.land.intents:
        del journey.land.intents[creature.name]
    journey.emit(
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
            "" if is_ours else row,
        )
    )
    if person:
        people.meet_again(journey, person)


def has_a_mood(journey: Journey, row: str) -> bool:
    """A creature that we know has, and so has whatever comes in numbers. A `Rockslide` has not."""
    return (
        row in journey.rulebook.creatures
        or counted(row, True)[0] is not None
        or journey.rulebook.cast(row, "common").name in journey.rulebook.creatures
    )


def gives_passage(journey: Journey, creature: Creature) -> bool:
    """Whether a Boon makes a creature let the party by."""
    state = journey.state
    return bool(state.boons) and creature.rarity != "rare" and boons_on(state, "passage") > 0


def count(journey: Journey, creature: Creature) -> int:
    """Roll how many there are."""
    number = journey.dice.total(creature.number, "number")
    return number if number > 1 else 1


def hits_to_beat(journey: Journey, creature: Creature, number: int) -> int:
    return creature.toughness + (number >= journey.house.meetings.crowd)


def ambush(journey: Journey, row: str, rarity: Rarity, number: int, advantage: int = 0) -> None:
    """Open a fight. `advantage` is the creature's, on the first exchange."""
    creature = journey.rulebook.cast(row, rarity)
    hits = hits_to_beat(journey, creature, number)
    meeting = Meeting(
        row, rarity, creature.name, number, "Hostile", False, -advantage, hits_left=hits
    )
    journey.state.scenes.insert(0, meeting)
    journey.emit(events.Outcome("attacked", creature.name, number))
