"""Vitality, Fatigue, Conditions and Boons, and the end of a journey."""

from typing import Final, Literal, NoReturn

from crawler.content.terms import GRADES
from crawler.engine.journey import Journey, JourneyOver
from crawler.engine.rules.party import pack
from crawler.engine.rules.story import endings
from crawler.state import events
from crawler.state.known import Boon, State
from crawler.state.party import Member, Party

SEVERE: Final = GRADES.index("severe")
RULING: Final = "the Referee's ruling"


def end_journey(
    journey: Journey, how: Literal["arrival", "victory", "death"], cause: str = ""
) -> NoReturn:
    state = journey.state
    state.ending_name = endings.reached(journey, how == "death")
    state.ending, state.cause = how, cause
    state.travelling = False
    state.scenes, state.route = [], []
    state.rest = state.pursuit = None
    journey.agenda.clear()
    journey.land.waiting.clear()
    journey.emit(events.End(how, cause, state.ending_name))
    raise JourneyOver


def victim(journey: Journey) -> Member:
    """Whoever has just failed a check, or else whoever can best stand it."""
    members = journey.party.members
    if len(members) == 1:
        return members[0]
    exposed = (member for member in members if member is journey.exposed)
    return next(exposed, None) or max(members, key=lambda member: member.vitality)


def harm(journey: Journey, amount: int, cause: str, member: Member | None = None) -> None:
    member = member or victim(journey)
    amount, before = min(amount, member.vitality), member.vitality
    if amount > 0:
        _change(journey, member, -amount)
        if not member.vitality:
            _fall(journey, member, cause)
        elif member.vitality <= journey.house.company.scarred_at < before - 1 and cause != RULING:
            _scar(journey, member, cause)


def _change(journey: Journey, member: Member, amount: int) -> None:
    member.vitality += amount
    journey.emit(events.Vitality(amount, member.vitality, journey.party.name_of(member)))


def _fall(journey: Journey, member: Member, cause: str) -> None:
    """The others drag one who falls clear, unless they were gravely hurt already."""
    party = journey.party
    others = [each for each in party.members if each is not member]
    if others and max(member.conditions.values(), default=0) < SEVERE:
        journey.emit(events.Member("fallen", member.name))
        _change(journey, member, 1)
        afflict(journey, next(iter(journey.house.conditions)), SEVERE, member)
        _scar(journey, member, cause)
    elif any(not each.wage for each in others):
        party.members.remove(member)
        journey.emit(events.Member("dead", member.name, cause))
        for name in member.gear:
            pack.lay(journey, name, 1)
    else:
        party.members = [member]  # any companions run
        end_journey(journey, "death", cause)


def _scar(journey: Journey, member: Member, cause: str) -> None:
    """It takes a point from their Vitality for good. Each cause leaves only one."""
    if member.most_vitality > member.vitality and not any(cause in scar for scar in member.scars):
        scar = journey.tables.draw("Scar", journey.world_dice)
        member.scars.append(f"{scar} ({cause})")
        member.most_vitality -= 1
        journey.emit(events.Member("scarred", journey.party.name_of(member), scar))


def kill(journey: Journey, cause: str) -> NoReturn:
    """The whole party dies."""
    for member in journey.party.members:
        _change(journey, member, -member.vitality)
    end_journey(journey, "death", cause)


def heal(journey: Journey, amount: int, member: Member | None = None) -> None:
    """By default, whoever is the worst hurt."""
    member = member or min(journey.party.members, key=lambda m: m.vitality / m.most_vitality)
    if (amount := min(amount, member.most_vitality - member.vitality)) > 0:
        _change(journey, member, amount)


def heal_all(journey: Journey, amount: int) -> None:
    for member in journey.party.members:
        heal(journey, amount, member)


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
        if journey.is_told:
            journey.emit(events.Fatigue(change, fatigue))


def afflict(journey: Journey, condition: str, grade: int = 0, member: Member | None = None) -> None:
    """Bring on a Condition. One that they have already grows worse."""
    member = member or victim(journey)
    worse = member.conditions.get(condition, -1) + 1
    set_condition(journey, member, condition, min(max(grade, worse), len(GRADES) - 1))


def set_condition(journey: Journey, member: Member, condition: str, grade: int | None) -> None:
    if grade is None:
        member.conditions.pop(condition, None)
    else:
        member.conditions[condition] = grade
    told = None if grade is None else GRADES[grade]
    journey.emit(events.Condition(condition, told, journey.party.name_of(member)))


def worst_condition(party: Party) -> tuple[Member, str] | None:
    """Whose it is, and what."""
    held = ((member, name) for member in party.members for name in member.conditions)
    return max(held, key=lambda pair: pair[0].conditions[pair[1]], default=None)


def cure(journey: Journey) -> None:
    if worst := worst_condition(journey.party):
        set_condition(journey, *worst, None)


def at_risk(party: Party) -> bool:
    """Whether any cause of At Risk holds, other than travelling in the dark."""
    if party.fatigue > party.ceiling or party.immobile:
        return True
    for member in party.members:
        if member.conditions and max(member.conditions.values()) >= SEVERE:
            return True
    return False


def grant(journey: Journey, name: str, on: dict[str, int], marks: int | None) -> None:
    """Start a Boon. It takes the place of any other of its name."""
    state = journey.state
    state.boons = [boon for boon in state.boons if boon.name != name]
    state.boons.append(Boon(name, on, None if marks is None else state.clock + marks))
    if journey.is_told:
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
