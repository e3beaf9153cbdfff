"""Checks and saves: a d20 and a bonus against a target."""

from typing import Final

from crawler.content.terms import Skill
from crawler.engine.journey import Journey
from crawler.engine.rules.party.health import boons_on
from crawler.state import events
from crawler.state.party import Member

MODERATE: Final = 2
MAJOR: Final = 4
EXTREME: Final = 6


class Check:
    """`who` is the place in the party of its maker. `roll` settles `die` and `success`."""

    __slots__ = ("bonus", "die", "save", "skill", "success", "target", "who")

    def __init__(self, skill: Skill, target: int, bonus: int, save: bool, who: int = 0) -> None:
        self.skill, self.target, self.bonus, self.save, self.who = skill, target, bonus, save, who
        self.die, self.success = 0, False

    def __repr__(self) -> str:
        return f"Check({self.skill!r}, target={self.target}, bonus={self.bonus}, save={self.save})"

    @property
    def chance(self) -> float:
        faces = 21 + self.bonus - self.target
        return 0.0 if faces < 0 else 1.0 if faces > 20 else faces / 20


def check(
    journey: Journey, skill: Skill, target: int, edge: int = 0, save: bool = False, knack: str = ""
) -> Check:
    """The check that the party would make as it now is. `edge` is any further Advantage.

    Whoever is best at it makes it, of those who have any `knack`, unless they are badly hurt and
    somebody else is not.
    """
    members, state, who = journey.party.members, journey.state, 0
    if len(members) > 1:
        who = max(
            range(len(members)),
            key=lambda n: (
                knack in members[n].knacks,
                members[n].vitality * 3 > members[n].most_vitality,
                bonus_of(journey, members[n], skill),
                members[n].vitality,
            ),
        )
    bonus = bonus_of(journey, members[who], skill) + edge
    if state.boons:
        bonus += boons_on(state, skill) + (boons_on(state, "saves") if save else 0)
    return Check(skill, target, bonus, save, who)


def bonus_of(journey: Journey, member: Member, skill: Skill) -> int:
    """Their skill, with the best gear for it that they or the pack have, less their Conditions."""
    gear = journey.party.gear.get(skill, 0)
    for name in member.gear:
        gear = max(gear, journey.rulebook.item(name).bonus.get(skill, gear))
    bonus = member.skills[skill] + gear
    for condition in member.conditions:
        if journey.house.conditions.get(condition) == skill:
            bonus -= MODERATE
    return bonus


def best(
    journey: Journey,
    targets: dict[Skill, int],
    save: bool = False,
    edge: int = 0,
    knack: str = "",
) -> Check:
    """Of several ways to make a check, the likeliest to succeed."""
    likeliest = None
    for skill, target in targets.items():
        way = check(journey, skill, target, edge, save, knack)
        if likeliest is None or way.bonus - target > likeliest.bonus - likeliest.target:
            likeliest = way
    assert likeliest
    return likeliest


def roll(journey: Journey, check: Check, die: int = 0) -> Check:
    """Make a check, with a d20 that is already rolled if one is given, and return it."""
    verdict, journey.verdict = journey.verdict, None
    check.die = die = die or (journey.dice.die(20, check.skill) if verdict is None else 0)
    check.success = success = die + check.bonus >= check.target if verdict is None else verdict
    journey.exposed = None if success else _member(journey, check)
    if journey.is_told and verdict is None:
        who = maker(journey, check)
        journey.emit(
            events.Check(check.skill, die, check.bonus, check.target, success, check.save, who)
        )
    return check


def _member(journey: Journey, check: Check) -> Member:
    members = journey.party.members
    return members[check.who if check.who < len(members) else -1]


def maker(journey: Journey, check: Check) -> str:
    """Their name, in a party of several."""
    return journey.party.name_of(_member(journey, check))


def is_near(journey: Journey, made: Check) -> bool:
    """Whether a check has only just failed."""
    short = made.target - made.die - made.bonus
    return bool(made.die) and 0 < short <= journey.house.meetings.near_miss
