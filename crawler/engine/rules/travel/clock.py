"""The passing of time, and all that the clock brings."""

from crawler.engine.journey import Journey, Step
from crawler.engine.rules.party import company
from crawler.engine.rules.scenes import quests, threads
from crawler.engine.rules.story import arcs
from crawler.engine.rules.travel import recursion, weather
from crawler.state import events
from crawler.state.hours import DAY, NIGHTFALL


def pass_time(journey: Journey, marks: int, step: Step | None = None) -> None:
    """Let Marks go by, perhaps in the course of a `step`."""
    state = journey.state
    end = state.clock + marks
    if journey.rulebook.by_miles and not (step or state.rest):
        state.party.marched += marks  # whatever it goes on, it is not miles
    tick = journey.tick
    change = state.clock - state.clock % tick + tick
    while change <= end:
        state.clock = change
        _strike(journey, step)
        change += tick
    state.clock = end
    for boon in state.boons:
        if boon.until is not None and boon.until < end:
            state.boons = [b for b in state.boons if b.until is None or b.until >= end]
            break


def spend_afoot(journey: Journey, marks: int, step: Step | None = None) -> None:
    """Let Marks go by in travel or exploring, which breaks off a rest."""
    state = journey.state
    state.rest = None
    state.afoot_until = state.clock + marks
    pass_time(journey, marks, step)


def _strike(journey: Journey, step: Step | None) -> None:
    state = journey.state
    for procedure in journey.procedures:
        procedure.on_tick(journey, step)
    weather.roll(journey)
    marks_since_dawn = state.clock % DAY
    if marks_since_dawn == 0:
        _dawn(journey)
    elif marks_since_dawn == NIGHTFALL:
        if journey.is_told:
            journey.emit(events.Nightfall())
        quests.keep_omens(journey)


def _dawn(journey: Journey) -> None:
    party = journey.party
    if journey.rulebook.by_miles:
        party.marched, party.marched_minutes = divmod(party.overrun, 60)
        party.overrun = 0
    company.breakfast(journey)
    arcs.dawn(journey)
    if journey.campaign.every_days:
        recursion.dawn(journey)
    if journey.state.threads:
        threads.dawn(journey)
    quests.keep_omens(journey)
