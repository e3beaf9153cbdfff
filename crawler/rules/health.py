"""Vitality, Fatigue, Conditions and Boons, and the end of a journey."""

from typing import Literal, NoReturn

from crawler import events
from crawler.content.terms import GRADES
from crawler.rules.crawl import Crawl, JourneyOver
from crawler.state import Boon, Party, State

SEVERE = GRADES.index("severe")


def end_journey(
    crawl: Crawl, how: Literal["arrival", "victory", "death"], cause: str = ""
) -> NoReturn:
    state = crawl.state
    state.ending, state.cause = how, cause
    state.scenes, state.route = [], []
    state.rest = state.pursuit = None
    crawl.agenda.clear()
    crawl.land.waiting.clear()
    crawl.emit(events.End(how, cause))
    raise JourneyOver


def harm(crawl: Crawl, amount: int, cause: str) -> None:
    party = crawl.party
    amount = min(amount, party.vitality)
    if amount > 0:
        party.vitality -= amount
        crawl.emit(events.Vitality(-amount, party.vitality))
        if not party.vitality:
            end_journey(crawl, "death", cause)


def heal(crawl: Crawl, amount: int) -> None:
    party = crawl.party
    amount = min(amount, party.most_vitality - party.vitality)
    if amount > 0:
        party.vitality += amount
        crawl.emit(events.Vitality(amount, party.vitality))


def most_fatigue(crawl: Crawl) -> int:
    ceiling = crawl.party.ceiling
    return max(ceiling * crawl.house.travel.exhausted_at, ceiling + 1)


def tire(crawl: Crawl, amount: int, cause: str = "exhaustion") -> None:
    """Add Fatigue, or take it away. What would go beyond the most that there can be does harm."""
    fatigue = crawl.party.fatigue
    beyond = min(amount, fatigue + amount - most_fatigue(crawl))
    set_fatigue(crawl, max(0, fatigue + amount - max(0, beyond)))
    if beyond > 0 and crawl.house.travel.exhaustion_harm and not crawl.sheltered:
        crawl.emit(events.Task("exhausted"))
        harm(crawl, beyond * crawl.house.travel.exhaustion_harm, cause)


def set_fatigue(crawl: Crawl, fatigue: int) -> None:
    if change := fatigue - crawl.party.fatigue:
        crawl.party.fatigue = fatigue
        crawl.emit(events.Fatigue(change, fatigue))


def afflict(crawl: Crawl, condition: str, grade: int = 0) -> None:
    """Bring on a Condition. One that the party has already grows worse."""
    worse = crawl.party.conditions.get(condition, -1) + 1
    set_condition(crawl, condition, min(max(grade, worse), len(GRADES) - 1))


def set_condition(crawl: Crawl, condition: str, grade: int | None) -> None:
    if grade is None:
        crawl.party.conditions.pop(condition, None)
    else:
        crawl.party.conditions[condition] = grade
    crawl.emit(events.Condition(condition, None if grade is None else GRADES[grade]))


def worst_condition(party: Party) -> str | None:
    return max(party.conditions, key=party.conditions.__getitem__, default=None)


def cure(crawl: Crawl) -> None:
    if condition := worst_condition(crawl.party):
        set_condition(crawl, condition, None)


def at_risk(party: Party) -> bool:
    """Whether any cause of At Risk holds, other than travelling in the dark."""
    if party.fatigue > party.ceiling or party.immobile:
        return True
    return bool(party.conditions) and max(party.conditions.values()) >= SEVERE


def grant(crawl: Crawl, name: str, on: dict[str, int], marks: int | None) -> None:
    """Start a Boon. It takes the place of any other of its name."""
    state = crawl.state
    state.boons = [boon for boon in state.boons if boon.name != name]
    state.boons.append(Boon(name, on, None if marks is None else state.clock + marks))
    crawl.emit(events.Boon(name, on, marks))


def boons_on(state: State, aspect: str) -> int:
    """What all the party's Boons add up to, in one respect."""
    total = 0
    for boon in state.boons:
        total += boon.on.get(aspect, 0)
    return total


def evasion(state: State) -> int:
    """The party's ranks of Evasion."""
    if state.boons:
        return max(0, state.party.evasion + boons_on(state, "evasion"))
    return state.party.evasion
