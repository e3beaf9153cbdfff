"""Checks and saves: a d20 and a bonus against a target."""

from collections.abc import Mapping
from typing import Final

from msgspec import Struct

from crawler import events
from crawler.content.terms import Skill
from crawler.rules.crawl import Crawl
from crawler.rules.health import boons_on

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


def check(crawl: Crawl, skill: Skill, target: int, edge: int = 0, save: bool = False) -> Check:
    """The check that the party would make as it now is. `edge` is any further Advantage."""
    party, state = crawl.party, crawl.state
    bonus = party.skills[skill] + party.gear.get(skill, 0) + edge
    for condition in party.conditions:
        if crawl.house.conditions.get(condition) == skill:
            bonus -= MODERATE
    if state.boons:
        bonus += boons_on(state, skill) + (boons_on(state, "saves") if save else 0)
    return Check(skill, target, bonus, save)


def best(crawl: Crawl, targets: Mapping[Skill, int], save: bool = False) -> Check:
    """Of several ways to make a check, the likeliest to succeed."""
    likeliest = None
    for skill, target in targets.items():
        way = check(crawl, skill, target, 0, save)
        if likeliest is None or way.bonus - target > likeliest.bonus - likeliest.target:
            likeliest = way
    assert likeliest
    return likeliest


def roll(crawl: Crawl, check: Check, die: int = 0) -> events.Check:
    """Make a check, with a d20 that is already rolled if one is given."""
    die = die or crawl.dice.die(20, check.skill)
    success = die + check.bonus >= check.target
    made = events.Check(check.skill, die, check.bonus, check.target, success, check.save)
    crawl.emit(made)
    return made
