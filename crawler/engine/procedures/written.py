"""A check that is written in a procedure file: when it falls due, its roll, and what follows."""

from collections import Counter
from fractions import Fraction
from functools import partial
from typing import ClassVar, Final, NamedTuple
from zlib import crc32

from crawler.base import circumstances as by
from crawler.base import odds
from crawler.base.circumstances import Circumstances
from crawler.base.errors import Refusal
from crawler.base.hexes import STEPS
from crawler.base.notation import Notation
from crawler.content import effects as fx
from crawler.content.terms import Pace
from crawler.content.travel import Moment, Result, TravelCheck
from crawler.engine.journey import Cause, Journey, Odds, Procedure, Situation, Step
from crawler.engine.rules.party import checks
from crawler.engine.rules.scenes import effects, rows
from crawler.engine.rules.travel import circumstances, ground, steps
from crawler.state import events
from crawler.state.hours import DAWN_HOUR, DAY, NIGHTFALL, day_of

_D6: Final = Notation("d6")
_HOURS: Final[dict[Moment, range]] = {
    "dawn": range(1),
    "noon": range(6, 7),
    "nightfall": range(NIGHTFALL, NIGHTFALL + 1),
    "day": range(1, NIGHTFALL),
    "night": range(NIGHTFALL, DAY),
    "daily": range(1, DAY),
}
"""The Marks after dawn, at one of which each moment comes."""
_PERILS: Final = (fx.Encounter, fx.Meet, fx.Attack, fx.Pursuit, fx.Stray)
_LONGEST_CHAIN: Final = 5
"""Time that one check takes may bring on another, but not for ever."""


class Terms(NamedTuple):
    """What is rolled for a check in some circumstances."""

    dice: Notation
    modifier: int
    chance: int | None
    target: int | None
    because: str = ""

    def __str__(self) -> str:
        """`2-in-6`, `2d6+1, 5 or less`, `d20+3, 15 or more`, or `2d6`."""
        dice = f"{self.dice}{self.modifier:+}" if self.modifier else str(self.dice)
        if self.chance is None:
            return dice if self.target is None else f"{dice}, {self.target} or more"
        if self.dice.die and not self.modifier:
            return f"{self.chance}-in-{self.dice.die}"
        return f"{dice}, {self.chance} or less"


def result_of(check: TravelCheck, terms: Terms, total: int) -> Result:
    if check.rows:
        return next((row for _, high, row in check.rows if total <= high), check.rows[-1][2])
    if terms.target is not None:
        is_passed = total >= terms.target
        return Result("passed", check.then) if is_passed else Result("failed", check.otherwise)
    is_hit = terms.chance is None or total <= terms.chance
    return Result("yes", check.then) if is_hit else Result("no", check.otherwise)


def chances(check: TravelCheck, terms: Terms) -> dict[str, Fraction]:
    """The exact chance of each result, by its name."""
    names = [row.name for *_, row in check.rows] or (
        ["passed", "failed"] if check.target else ["yes", "no"]
    )
    ways, counted = odds.ways(terms.dice), Counter[str]()
    for total, number in ways.items():
        counted[result_of(check, terms, total + terms.modifier).name] += number
    return {name: Fraction(counted[name], ways.total()) for name in names}


class Written(Procedure):
    paces: ClassVar[tuple[Pace, ...]] = ()

    def __init__(self, name: str, check: TravelCheck) -> None:
        self.title, self._check = name, check
        self._timed = [_HOURS[moment] for moment in check.when if moment in _HOURS]
        fixed = range(DAY) if "hour" in check.when else {(h - DAWN_HOUR) % DAY for h in check.at}
        self._timed += [range(mark, mark + 1) for mark in fixed]
        self._perils: dict[Circumstances, float] = {}

    # When it is due

    def on_setting_out(self, journey: Journey, way: int) -> None:
        if "morning" in self._check.when and not self._was_made_today(journey):
            step = steps.plan(journey, journey.state.at, way)
            if self._make(journey, circumstances.on_leaving(journey, step), at_once=True):
                journey.state.checked[self.title] = day_of(journey.state.clock)

    def on_overtime(self, journey: Journey, step: Step, hours: int) -> None:
        if "overtime" in self._check.when:
            now = circumstances.of(journey, step, journey.state.clock)
            self._make(journey, now, rise=hours * self._check.rises)

    def on_camp(self, journey: Journey) -> None:
        if "camp" in self._check.when and not self._was_made_today(journey, "camp"):
            journey.state.checked[f"{self.title}camp"] = day_of(journey.state.clock)
            self._make(journey, circumstances.here(journey))

    def _was_made_today(self, journey: Journey, moment: str = "") -> bool:
        return journey.state.checked.get(self.title + moment) == day_of(journey.state.clock)

    def on_entry(self, journey: Journey, step: Step) -> None:
        when, state, hex_of = self._check.when, journey.state, journey.atlas.grid.hex_of
        if "step" in when or ("hex" in when and hex_of(state.came_from or 0) != hex_of(state.at)):
            self._make(journey, circumstances.of(journey, step, state.clock))

    def on_tick(self, journey: Journey, step: Step | None) -> None:
        clock = journey.state.clock
        if clock % journey.watch == 0 and "watch" in self._check.when:
            self._make(journey, circumstances.of_watch(journey, step))
        for hours in self._timed:
            if clock % DAY not in hours:
                continue
            # The hour comes of the seed alone, so that there is nothing to keep secret.
            drawn = crc32(f"{clock // DAY}/{journey.seed}/{self.title}/{hours.start}".encode())
            if clock % DAY == hours[drawn % len(hours)]:
                now = (
                    circumstances.of(journey, step, clock) if step else circumstances.here(journey)
                )
                self._make(journey, now)

    # The roll

    def _terms(self, journey: Journey, now: Circumstances, rise: int = 0) -> Terms:
        check = self._check
        modifier = sum(check.add[key] for key in by.holding(check.add, now))
        modifier += checks.check(journey, check.skill, 0).bonus if check.skill else 0
        key = by.best(numbers := check.chance or check.target, now)
        number = numbers[key] + rise if key and numbers[key] else 0
        chance, target = number if check.chance else None, number if check.target else None
        # A region is never named, since a lost party could tell by it where it is.
        regions = map(by.word, journey.campaign.settings.regions)
        because = key if key and key != by.DEFAULT and by.words_in(key).isdisjoint(regions) else ""
        return Terms(by.pick(check.dice, now, _D6), modifier, chance, target, because)

    def _rolls(self, now: Circumstances, terms: Terms) -> int:
        check = self._check
        is_ruled_out = by.holding(check.unless, now) or (
            check.only and not by.holding(check.only, now)
        )
        return (
            0 if is_ruled_out or 0 in (terms.chance, terms.target) else by.pick(check.rolls, now, 1)
        )

    def _make(
        self, journey: Journey, now: Circumstances, at_once: bool = False, rise: int = 0
    ) -> bool:
        """Roll, if the circumstances call for that. What follows waits for the end of the turn,
        unless it is wanted `at_once`. Returns whether it was rolled."""
        terms, depth = self._terms(journey, now, rise), journey.cause.depth if journey.cause else 0
        rolls = self._rolls(now, terms) if depth < _LONGEST_CHAIN else 0
        for _ in range(rolls):
            if brought := self._throw(journey, terms).then:
                follow = partial(self._follow, journey, brought, Cause(now, depth + 1))
                follow() if at_once else journey.agenda.append(follow)
        return rolls > 0

    def _throw(self, journey: Journey, terms: Terms) -> Result:
        check = self._check
        if not check.is_rolled:
            return Result("yes", check.then)
        dice = journey.world_dice if check.is_hidden else journey.dice
        total = dice.total(terms.dice, self.title) + terms.modifier
        result = result_of(check, terms, total)
        journey.emit(
            events.Throw(
                self.title, str(terms.dice), terms.modifier, total, terms.chance,
                terms.target, result.name, terms.because, check.is_hidden,
            )
        )  # fmt: skip
        return result

    def _follow(self, journey: Journey, brought: list[fx.Effect], cause: Cause) -> None:
        """Nothing comes into a settlement, unless the check is for settlements alone. What is
        rolled on the way there is met outside it."""
        state = journey.state
        is_arriving = "marching" in cause.circumstances and state.came_from is not None
        places = [state.at, state.came_from or 0] if is_arriving else [state.at]
        places += (state.at + STEPS[state.headway[0]],) if state.headway else ()
        is_sheltered = all(ground.terrain_at(journey, place).haven for place in places)
        if is_sheltered and not by.holding(self._check.only, ("settlement",)):
            if not (self._check.is_hidden or all(isinstance(e, fx.Orient) for e in brought)):
                journey.emit(events.Gone("outside"))
            return
        before, journey.cause = journey.cause, cause
        try:
            effects.apply(journey, brought, self.title)
        finally:
            journey.cause = before

    # Forecasts, and rolls outside a journey

    def peril(self, journey: Journey, step: Step) -> float:
        """To be lost counts as much as an encounter."""
        now, minutes = circumstances.of(journey, step, 0), step.minutes + step.short
        if now not in self._perils:
            terms = self._terms(journey, now)
            ways = odds.ways(terms.dice)
            bad = sum(
                number
                for total, number in ways.items()
                for effect in result_of(self._check, terms, total + terms.modifier).then
                if isinstance(effect, _PERILS)
            )
            self._perils[now] = self._rolls(now, terms) * bad / ways.total()
        days = minutes / 60 / journey.rulebook.days_march
        times = {
            "step": 1,
            "hex": journey.atlas.grid.size**-0.5,
            "watch": days * DAY / journey.watch,
            "hour": days * DAY,
            "overtime": 0,
        }
        moments = [*self._check.when, *map(str, self._check.at)]
        return self._perils[now] * sum(times.get(moment, days) for moment in moments)

    def odds(self, journey: Journey, situation: Situation) -> Odds:
        now = situation.circumstances()
        terms = self._terms(journey, now)
        when = ", ".join([*self._check.when, *(f"{hour:02}:00" for hour in self._check.at)])
        if not (rolls := self._rolls(now, terms)):
            return Odds({}, 1, label=f"{self.title} ({when}): not rolled here")
        if not self._check.is_rolled:
            return Odds({}, 1, label=f"{self.title} ({when}): always")
        label = f"{self.title} ({when}): {terms}{f', {rolls} times' if rolls > 1 else ''}"
        return Odds(chances(self._check, terms), odds.ways(terms.dice).total(), label=label)

    def consult(self, journey: Journey, situation: Situation) -> str:
        now = situation.circumstances()
        terms = self._terms(journey, now)
        if not (self._rolls(now, terms) and self._check.is_rolled):
            raise Refusal(f"{self.title} is not rolled in these circumstances.")
        journey.world_dice, journey.cause = journey.dice, Cause(now, 0)
        result = self._throw(journey, terms._replace(modifier=terms.modifier + situation.modifier))
        drawn = [
            rows.draw(journey, effect.table) if effect.table else rows.draw_wanderer(journey)
            for effect in result.then
            if isinstance(effect, fx.Encounter | fx.Roll)
        ]
        return "\n".join(drawn) or result.name.capitalize()
