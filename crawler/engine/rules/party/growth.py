"""Experience, and the advances that it buys."""

from crawler.base import names
from crawler.base.errors import Illegal
from crawler.content.terms import SKILLS
from crawler.engine.journey import Journey, refuse
from crawler.engine.rules.party import pack
from crawler.engine.rules.travel import clock, ground
from crawler.state import events
from crawler.state.party import Member

VITALITY = "vitality"


def earn(journey: Journey, deed: events.Deed, amount: int | None = None) -> None:
    """By default, as much as the house gives for such a deed."""
    amount = getattr(journey.house.growth, deed) if amount is None else amount
    if amount and not journey.sheltered:
        journey.party.experience += amount
        if journey.is_told:
            journey.emit(events.Growth(deed, amount, journey.party.experience))


def advances_due(journey: Journey) -> int:
    return journey.party.experience // journey.house.growth.an_advance


def open_to(journey: Journey, member: Member) -> list[str]:
    """What an advance can give somebody: Vitality, a skill, or a knack that the party lacks."""
    had = {knack for each in journey.party.members for knack in each.knacks}
    skills = [skill for skill in SKILLS if member.skills[skill] < journey.house.growth.best_skill]
    return [VITALITY, *skills, *(knack for knack in journey.rulebook.knacks if knack not in had)]


def advance(journey: Journey, member: Member, what: str) -> None:
    party, rules = journey.party, journey.house.growth
    if not advances_due(journey):
        raise Illegal(
            f"An advance takes {rules.an_advance} experience. You have {party.experience}."
        )
    if what not in open_to(journey, member):
        raise Illegal(f"{member.name} can gain nothing more of that. Choose another advance.")
    party.experience -= rules.an_advance
    if skill := names.find(what, SKILLS):
        member.skills[skill] += 1
        told = f"{skill.capitalize()} {member.skills[skill]:+}"
    elif what == VITALITY:
        member.most_vitality += rules.vitality
        member.vitality += rules.vitality
        told = f"Vitality {member.most_vitality}"
    else:
        member.knacks.append(told := what)
    name = party.name_of(member)
    journey.emit(events.Growth("advance", -rules.an_advance, party.experience, name, told))


def why_not_train(journey: Journey) -> str | None:
    at = journey.state.at
    if not ground.terrain_at(journey, at).haven or ground.dealings(journey, at).trained:
        return "Nobody here has anything to teach you. Try another settlement."
    return pack.why_not_pay(journey, journey.house.growth.training)


def train(journey: Journey) -> None:
    """Pay for lessons that are worth one advance."""
    refuse(why_not_train(journey))
    rules = journey.house.growth
    ground.remember(journey, journey.state.at, trained=True)
    pack.pay(journey, rules.training)
    earn(journey, "lesson", rules.an_advance)
    clock.pass_time(journey, rules.training_marks)
