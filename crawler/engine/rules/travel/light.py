"""Torches, and travel in the dark."""

from crawler.content.goods import TORCH
from crawler.content.house import Terrain
from crawler.engine.journey import Journey, Step
from crawler.engine.rules.party import pack
from crawler.state import events
from crawler.state.hours import DAY, NIGHTFALL, is_night


def _dark_marks(terrain: Terrain, arrival: int, marks: int) -> int:
    """How many Marks of a step end in darkness. Even a step of no time takes one."""
    marks = max(marks, 1)
    return marks if terrain.dark else sum(map(is_night, range(arrival - marks + 1, arrival + 1)))


def _would_last(journey: Journey, marks: int) -> bool:
    party = journey.party
    reserve = party.pack.get(TORCH, 0) * journey.house.travel.torch_marks
    return not party.unlit and (journey.sheltered or party.light + reserve >= marks)


def fails(journey: Journey, terrain: Terrain, arrival: int, marks: int) -> bool:
    """Whether a step would end in the dark, with no light left."""
    is_dark = terrain.dark or is_night(arrival)
    return is_dark and not _would_last(journey, _dark_marks(terrain, arrival, marks))


def burn(journey: Journey, step: Step) -> None:
    """Light as much of a step as lies in darkness, if the party can."""
    party, terrain, arrival = journey.party, step.terrain, step.arrival
    if journey.rulebook.by_miles and not journey.state.minutes and arrival % DAY == NIGHTFALL:
        arrival -= 1  # it has come in with the last of the light
    if not (
        terrain.dark or is_night(arrival) or (step.marks and is_night(arrival - step.marks + 1))
    ):
        return
    marks = _dark_marks(terrain, arrival, step.marks)
    lit = _would_last(journey, marks)
    if not party.unlit:
        while party.light < marks and pack.use_supply(journey, TORCH):
            party.light += journey.house.travel.torch_marks
            journey.emit(events.Light("torch", party.pack.get(TORCH, 0)))
        party.light = max(0, party.light - marks)
    if not lit:
        journey.emit(events.Light("dark"))


def allow(journey: Journey, on: bool) -> None:
    """Choose whether torches are lit when it is dark."""
    journey.party.unlit = not on
    journey.emit(events.Light("allowed" if on else "doused", journey.party.pack.get(TORCH, 0)))
