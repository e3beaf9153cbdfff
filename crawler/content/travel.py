"""The shapes of a procedure file: how fast a party goes, and what is checked on the way.

docs/procedures.md says what each key does.
"""

import re
from functools import cached_property
from math import prod
from typing import Annotated, Final, Literal

from msgspec import Meta

from crawler.base import circumstances as by
from crawler.base.circumstances import Circumstances, When
from crawler.base.notation import PLAIN_DASHES, Notation
from crawler.content.effects import Effect, Stray
from crawler.content.terms import Data, Ratio, Skill

Moment = Literal[
    "step", "hex", "morning", "overtime", "hour", "watch", "dawn", "noon", "nightfall", "camp",
    "day", "night", "daily",
]  # fmt: skip
Hours = Annotated[float, Meta(ge=0, le=1000)]
Amount = Annotated[int, Meta(ge=-1000, le=1000)]

_TOTALS: Final = re.compile(r"(-?\d{1,4})(?:\+|\s?-\s?(-?\d{1,4}))?")


class March(Data):
    """A procedure's `[travel]`."""

    title: Annotated[str, Meta(max_length=60)] = ""
    watch_hours: Literal[1, 2, 3, 4, 6, 8, 12, 24] = 4
    miles_a_day: Annotated[float, Meta(ge=0, le=10_000)] = 0
    hours_a_hex: dict[When, Annotated[float, Meta(ge=0.1, le=1000)]] = {}
    hours_a_day: Annotated[int, Meta(ge=1, le=24)] | None = None
    speed: dict[When, Ratio] = {}
    times: dict[When, Ratio] = {}
    delay: dict[When, Hours] = {}
    one_action: bool = False
    weather: Literal["watch", "dawn"] | None = None

    @property
    def sets_the_pace(self) -> bool:
        """Otherwise a step takes its terrain's Marks, and a full rest renews the day's march."""
        return bool(self.miles_a_day or self.hours_a_hex)

    def hours(self, now: Circumstances, hex_miles: float, days_march: int) -> float:
        """How long it takes to walk across a whole hex, before any `delay`."""
        hours = by.pick(self.hours_a_hex, now, 0.0)
        return (hours or hex_miles * days_march / self.miles_a_day) / by.pick(self.speed, now, 1.0)

    def faster(self, now: Circumstances) -> float:
        return prod(self.times[key] for key in by.holding(self.times, now))

    def delayed(self, now: Circumstances) -> float:
        return sum(self.delay[key] for key in by.holding(self.delay, now))

    def circumstances(self) -> list[str]:
        return [*self.hours_a_hex, *self.speed, *self.times, *self.delay]


class Result(Data):
    name: Annotated[str, Meta(min_length=1, max_length=60)]
    then: list[Effect] = []


class TravelCheck(Data, dict=True):
    when: list[Moment] = []
    at: list[Annotated[int, Meta(ge=0, le=24)]] = []
    only: list[str] = []
    unless: list[str] = []
    dice: dict[When, Notation] = {}
    rolls: dict[When, Annotated[int, Meta(ge=0, le=10)]] = {}
    add: dict[When, Amount] = {}
    skill: Skill | None = None
    chance: dict[When, Amount] = {}
    target: dict[When, Amount] = {}
    rises: Amount = 0
    then: list[Effect] = []
    otherwise: list[Effect] = []
    results: dict[str, Result] = {}
    hidden: bool = False

    @cached_property
    def rows(self) -> list[tuple[int, int, Result]]:
        """Each result with its lowest and highest totals, in order."""
        spans = ((totals(key), result) for key, result in self.results.items())
        return sorted(((*span, result) for span, result in spans if span), key=lambda row: row[:2])

    @cached_property
    def effects(self) -> list[Effect]:
        """All that it can bring."""
        return [*self.then, *self.otherwise, *(e for r in self.results.values() for e in r.then)]

    @cached_property
    def is_hidden(self) -> bool:
        """A party must never hear of a check that can lead it astray."""
        return self.hidden or any(isinstance(effect, Stray) for effect in self.effects)

    @property
    def is_rolled(self) -> bool:
        """Otherwise its effects always follow."""
        return bool(self.chance or self.target or self.results)

    def circumstances(self) -> list[str]:
        cases = self.only, self.unless, self.dice, self.rolls, self.add, self.chance, self.target
        return [key for keys in cases for key in keys]


class Sky(Data):
    """What a campaign makes of some weather."""

    speed: Ratio = 1
    danger: Annotated[int, Meta(ge=-10, le=10)] | None = None
    effects: list[Effect] = []


def totals(text: str) -> tuple[int, int] | None:
    """The ends of `3`, `1-2` or `8+`. The last result takes all higher totals in any case."""
    found = _TOTALS.fullmatch(text.translate(PLAIN_DASHES).strip())
    return (int(found[1]), int(found[2] or found[1])) if found else None
