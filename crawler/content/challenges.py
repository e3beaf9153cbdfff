"""Challenges and Ordeals, as a campaign describes them, and the scene that plays each."""

from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Annotated, Final, Literal

from msgspec import Meta

from crawler.base.notation import Notation
from crawler.content.effects import Effect, Harm, Overcome
from crawler.content.scenes import Choice, Cost, Script, Stage, Word
from crawler.content.terms import Skill

_DARING: Final = 4
"""How much easier a trial is for one who risks its price twice over."""
_SETBACKS: Final = (
    "You are close this time, and it costs you just the same.",
    "It goes wrong in a new way, and you pick yourself up more slowly.",
    "You see your mistake a moment after it has cost you.",
)
_WITHDRAW: Final = Choice(word="withdraw", label="Withdraw, for now", then="withdrawn")


@dataclass(slots=True, kw_only=True)
class Fragment:
    type: str
    name: str
    text: str = ""


@dataclass(slots=True, kw_only=True)
class Way:
    """Another way through a trial, which can be tried once."""

    word: Word
    label: str
    check: dict[Skill, int] = field(default_factory=dict)
    cost: Cost | None = None
    needs: str = ""
    faction: str = ""
    success: str = ""
    reward: list[Effect] = field(default_factory=list)
    failure: str = "It comes to nothing."
    price: list[Effect] = field(default_factory=list)


@dataclass(slots=True, kw_only=True)
class Trial:
    """One part of a Challenge or Ordeal."""

    text: str
    label: str
    check: Annotated[dict[Skill, int], Meta(min_length=1)]
    harm: Notation = Notation("1d4")
    failure: str = "It goes against you, and you pay for it in blood."
    price: list[Effect] = field(default_factory=list)
    """What a failure costs, if that is not `harm`."""
    faction: str = ""
    success: str = ""
    ways: Annotated[list[Way], Meta(max_length=4)] = field(default_factory=list)
    tries: Annotated[int, Meta(ge=0, le=5)] = 0
    """After so many failures the trial is `lost`, and the next begins. 0 is for no limit."""
    lost: str = "It is no use, and you must go on without it."


@dataclass(slots=True, kw_only=True)
class Challenge:
    name: str
    fragments: Annotated[list[Fragment], Meta(min_length=1)]
    trials: Annotated[list[Trial], Meta(min_length=1)]
    ordeal: bool = False
    omen: Literal["at-once", "nightfall", "dawn"] = "at-once"
    place: str = ""
    victory: str = "It is done."
    reward: list[Effect] = field(default_factory=list)
    ends: bool = False

    def script(self) -> Script:
        """The scene that plays this. A Challenge can be left for another day; an Ordeal cannot."""
        stages = {
            "won": Stage(text=[self.victory], effects=[*self.reward, Overcome()]),
            "withdrawn": Stage(text=["You draw back. It will be waiting when you are ready."]),
        }
        onward = "won"
        for number in reversed(range(len(self.trials))):
            onward = _Stager(self, number, stages, onward).opening()
        return Script(name=self.name, stages=stages)


class _Stager:
    """Makes the stages of one trial. Each says in its name which ways have been used up."""

    def __init__(self, of: Challenge, number: int, stages: dict[str, Stage], onward: str) -> None:
        self.trial = trial = of.trials[number]
        self.stages, self.onward = stages, onward
        self.name = f"trial {number + 1}" if number else "start"
        self.ways_out = [] if of.ordeal else [_WITHDRAW]
        self.attempt = Way(
            word="attempt",
            label=f"{trial.label} ({number + 1}/{len(of.trials)})",
            check=trial.check,
            cost=Cost(marks=1),
            faction=trial.faction,
            success=trial.success,
            failure=trial.failure,
            price=trial.price or [Harm(dice=trial.harm)],
        )
        self.once = [self.attempt, *trial.ways] if trial.tries else trial.ways

    def opening(self) -> str:
        """Make them all. Returns the name of the first."""
        words = [way.word for way in self.once]
        choices = {
            spent: self._choices(spent)
            for length in range(len(words) + 1)
            for spent in combinations(words, length)
        }
        for spent in choices:
            for way in (way for way in self.once if way.word in spent):
                self._fail(self._stage(spent, way.word), way, spent, choices[spent])
            if not self.trial.tries:
                failed = Stage(text=[self.trial.failure, *_SETBACKS], choices=choices[spent])
                for outcome, times in ("failed", 1), ("botched", 2):
                    effects = self.attempt.price * times
                    self.stages[self._stage(spent, outcome)] = replace(failed, effects=effects)
        self.stages[self.name] = Stage(text=[self.trial.text], choices=choices[()])
        return self.name

    def _stage(self, spent: tuple[str, ...], outcome: str) -> str:
        return " ".join([self.name, *spent, outcome])

    def _fail(self, name: str, way: Way, spent: tuple[str, ...], choices: list[Choice]) -> None:
        # With `attempt` used up, a party may have nothing else that it can afford.
        is_stuck = not any(_is_free(choice) for choice in choices)
        if self.trial.tries and (len(spent) >= self.trial.tries or is_stuck):
            self._go_on(name, f"{way.failure} {self.trial.lost}", way.price)
        else:
            self.stages[name] = Stage(text=[way.failure], effects=way.price, choices=choices)

    def _go_on(self, name: str, text: str, effects: list[Effect]) -> str:
        """The next trial's opening, with more told and done before it."""
        if not (text or effects):
            return self.onward
        onward = self.stages[self.onward]
        told = [f"{text} {line}".strip() for line in onward.text]
        self.stages[name] = replace(onward, text=told, effects=[*effects, *onward.effects])
        return name

    def _choices(self, spent: tuple[str, ...]) -> list[Choice]:
        choices = [
            self._choice(way, tuple(w.word for w in self.once if w is way or w.word in spent))
            for way in self.once
            if way.word not in spent
        ]
        if self.trial.tries:
            return choices + self.ways_out
        attempt = replace(self._choice(self.attempt, spent), nearly="")
        attempt.otherwise = self._stage(spent, "failed")
        dare = replace(
            attempt,
            word="dare",
            label="Stake everything on it",
            check={skill: target - _DARING for skill, target in self.trial.check.items()},
            otherwise=self._stage(spent, "botched"),
        )
        return [attempt, *choices, dare, *self.ways_out]

    def _choice(self, way: Way, spent: tuple[str, ...]) -> Choice:
        """A way that only just fails gets through, but at its price."""
        name = f"{self.name} by {way.word}"
        barely = f"{way.success} It is a near thing, and it costs you."
        return Choice(
            word=way.word,
            label=way.label,
            check=way.check,
            cost=way.cost,
            needs=way.needs,
            faction=way.faction,
            then=self._go_on(name, way.success, way.reward),
            nearly=self._go_on(f"{name} barely", barely, way.price + way.reward)
            if way.price
            else "",
            otherwise=self._stage(spent, way.word),
        )


def _is_free(choice: Choice) -> bool:
    cost = choice.cost or Cost()
    return choice is not _WITHDRAW and not (choice.needs or cost.cp or cost.rations or cost.goods)
