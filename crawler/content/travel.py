"""The shapes of a procedure file: how fast a party goes, and what is checked on the way.

docs/procedures.md says what each key does.
"""

import re
from functools import cached_property
from typing import Annotated, Final, Literal

from msgspec import Meta

from crawler.base.circumstances import DEFAULT, When
from crawler.base.notation import PLAIN_DASHES, Notation
from crawler.content.effects import Effect, Stray
from crawler.content.terms import Data, Ratio, Skill

Moment = Literal[
    "step", "hex", "morning", "watch", "dawn", "noon", "nightfall", "camp", "day", "night", "daily"
]
Hours = Annotated[float, Meta(ge=0, le=1000)]
Amount = Annotated[int, Meta(ge=-1000, le=1000)]

_TOTALS: Final = re.compile(r"(-?\d{1,4})(?:\+|\s?-\s?(-?\d{1,4}))?")


class March(Data):
    """A procedure's `[travel]`."""

    title: Annotated[str, Meta(max_length=60)] = ""
    watch_hours: Literal[1, 2, 3, 4, 6, 8, 12, 24] = 4
    miles_a_day: Annotated[float, Meta(ge=0, le=10_000)] = 0
    """If 0, a step takes its terrain's Marks."""
    hours_a_day: Annotated[int, Meta(ge=1, le=24)] | None = None
    speed: dict[When, Ratio] = {}
    times: dict[When, Ratio] = {}
    delay: dict[When, Hours] = {}
    one_action: bool = False
    weather: Literal["watch", "dawn"] | None = None


class Result(Data):
    name: Annotated[str, Meta(min_length=1, max_length=60)]
    then: list[Effect] = []


class TravelCheck(Data, dict=True):
    when: list[Moment]
    only: list[str] = []
    unless: list[str] = []
    dice: dict[When, Notation] = {}
    rolls: dict[When, Annotated[int, Meta(ge=0, le=10)]] = {}
    add: dict[When, Amount] = {}
    skill: Skill | None = None
    chance: dict[When, Amount] = {}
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

    def circumstances(self) -> list[str]:
        keys = [*self.only, *self.unless, *self.dice, *self.rolls, *self.add, *self.chance]
        return [key for key in keys if key != DEFAULT]


class Sky(Data):
    """What a campaign makes of some weather."""

    speed: Ratio = 1
    danger: Annotated[int, Meta(ge=-10, le=10)] | None = None
    effects: list[Effect] = []


def totals(text: str) -> tuple[int, int] | None:
    """The ends of `3`, `1-2` or `8+`. The last result takes all higher totals in any case."""
    found = _TOTALS.fullmatch(text.translate(PLAIN_DASHES).strip())
    return (int(found[1]), int(found[2] or found[1])) if found else None
