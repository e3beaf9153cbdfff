"""Checks and saves: a d20 and a bonus against a target."""

from collections.abc import Mapping
from typing import Final

from msgspec import Struct

from crawler.content.terms import Skill
from crawler.engine.journey import Journey
from crawler.engine.rules.party.health import boons_on
from crawler.state import events

MODERATE: Final = 2
MAJOR: Final = 4
EXTREME: Final = 6


class Check(Struct, gc=False):
    """A check that is yet to be rolled."""

    skill: Skill
    target: int
    bonus: int
    save: bool

    @property
    def chance(self) -> float:
        return min(20, max(0, 21 + self.bonus - self.target)) / 20


def check(journey: Journey, skill: Skill, target: int, edge: int = 0, save: bool = False) -> Check:
    """The check that the party would make as it now is. `edge` is any further Advantage."""
    party, state = journey.party, journey.state
    bonus = party.skills[skill] + party.gear.get(skill, 0) + edge
    for condition in party.conditions:
        if journey.house.conditions.get(condition) == skill:
            bonus -= MODERATE
    if state.boons:
        bonus += boons_on(state, skill) + (boons_on(state, "saves") if save else 0)
    return Check(skill, target, bonus, save)


def best(journey: Journey, targets: Mapping[Skill, int], save: bool = False) -> Check:
    """Of several ways to make a check, the likeliest to succeed."""
    likeliest = None
    for skill, target in targets.items():
        way = check(journey, skill, target, 0, save)
        if likeliest is None or way.bonus - target > likeliest.bonus - likeliest.target:
            likeliest = way
    assert likeliest
    return likeliest


def roll(journey: Journey, check: Check, die: int = 0) -> events.Check:
    """Make a check, with a d20 that is already rolled if one is given."""
    die = die or journey.dice.die(20, check.skill)
    success = die + check.bonus >= check.target
    made = events.Check(check.skill, die, check.bonus, check.target, success, check.save)
    journey.emit(made)
    return made
