"""Vitality, Fatigue, Conditions and Boons, and the end of a journey."""

from typing import Literal, NoReturn

from crawler.content.terms import GRADES
from crawler.engine.journey import Journey, JourneyOver
from crawler.state import Boon, Party, State, events

SEVERE = GRADES.index("severe")


def end_journey(
    journey: Journey, how: Literal["arrival", "victory", "death"], cause: str = ""
) -> NoReturn:
    state = journey.state
    state.ending, state.cause = how, cause
    state.scenes, state.route = [], []
    state.rest = state.pursuit = None
    journey.agenda.clear()
    journey.land.waiting.clear()
    journey.emit(events.End(how, cause))
    raise JourneyOver


def harm(journey: Journey, amount: int, cause: str) -> None:
    party = journey.party
    amount = min(amount, party.vitality)
    if amount > 0:
        party.vitality -= amount
        journey.emit(events.Vitality(-amount, party.vitality))
        if not party.vitality:
            end_journey(journey, "death", cause)


def heal(journey: Journey, amount: int) -> None:
    party = journey.party
    amount = min(amount, party.most_vitality - party.vitality)
    if amount > 0:
        party.vitality += amount
        journey.emit(events.Vitality(amount, party.vitality))


def most_fatigue(journey: Journey) -> int:
    ceiling = journey.party.ceiling
    return max(ceiling * journey.house.travel.exhausted_at, ceiling + 1)


def tire(journey: Journey, amount: int, cause: str = "exhaustion") -> None:
    """Add Fatigue, or take it away. Any that would pass its limit costs Vitality instead."""
    fatigue = journey.party.fatigue
    beyond = min(amount, fatigue + amount - most_fatigue(journey))
    set_fatigue(journey, max(0, fatigue + amount - max(0, beyond)))
    if beyond > 0 and journey.house.travel.exhaustion_harm and not journey.sheltered:
        journey.emit(events.Task("exhausted"))
        harm(journey, beyond * journey.house.travel.exhaustion_harm, cause)


def set_fatigue(journey: Journey, fatigue: int) -> None:
    if change := fatigue - journey.party.fatigue:
        journey.party.fatigue = fatigue
        journey.emit(events.Fatigue(change, fatigue))


def afflict(journey: Journey, condition: str, grade: int = 0) -> None:
    """Bring on a Condition. One that the party has already grows worse."""
    worse = journey.party.conditions.get(condition, -1) + 1
    set_condition(journey, condition, min(max(grade, worse), len(GRADES) - 1))


def set_condition(journey: Journey, condition: str, grade: int | None) -> None:
    if grade is None:
        journey.party.conditions.pop(condition, None)
    else:
        journey.party.conditions[condition] = grade
    journey.emit(events.Condition(condition, None if grade is None else GRADES[grade]))


def worst_condition(party: Party) -> str | None:
    return max(party.conditions, key=party.conditions.__getitem__, default=None)


def cure(journey: Journey) -> None:
    if condition := worst_condition(journey.party):
        set_condition(journey, condition, None)


def at_risk(party: Party) -> bool:
    """Whether any cause of At Risk holds, other than travelling in the dark."""
    if party.fatigue > party.ceiling or party.immobile:
        return True
    return bool(party.conditions) and max(party.conditions.values()) >= SEVERE


def grant(journey: Journey, name: str, on: dict[str, int], marks: int | None) -> None:
    """Start a Boon. It takes the place of any other of its name."""
    state = journey.state
    state.boons = [boon for boon in state.boons if boon.name != name]
    state.boons.append(Boon(name, on, None if marks is None else state.clock + marks))
    journey.emit(events.Boon(name, on, marks))


def boons_on(state: State, aspect: str, clock: int = 0) -> int:
    """What the party's Boons add up to in one respect, now or at a later `clock`."""
    total = 0
    for boon in state.boons:
        if boon.until is None or boon.until >= clock:
            total += boon.on.get(aspect, 0)
    return total


def evasion(state: State, clock: int = 0) -> int:
    """The party's ranks of Evasion."""
    if state.boons:
        return max(0, state.party.evasion + boons_on(state, "evasion", clock))
    return state.party.evasion
