"""Scenes, as tables/scenes/ describes them: stages, joined by choices and rolls."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Final, Literal

from msgspec import Meta

from crawler.base.notation import Notation
from crawler.content.effects import Effect
from crawler.content.terms import Count, Provenance, Rarity, Skill, ThreadKind

SLOT_NAME: Final = re.compile(r"\{([\w.-]+)\}")

Word = Annotated[str, Meta(pattern="^[a-z][a-z-]*$")]


@dataclass(slots=True, kw_only=True)
class Cost:
    """What a choice takes before anything is rolled. Without it, the choice is not offered."""

    marks: Count = 0
    rations: Count = 0
    cp: Count = 0
    goods: str = ""
    """A kind of item, such as "component" or "valuable". The cheapest one that fits is spent."""
    rarity: Rarity | None = None
    worth: Count = 0
    """The least that those goods may be worth, in cp."""


@dataclass(slots=True, kw_only=True)
class Choice:
    word: Word
    """What the player types."""
    label: str
    then: str
    """The stage that follows: after a check, on a success."""
    otherwise: str = ""
    """The stage that follows a failed check."""
    check: dict[Skill, int] = field(default_factory=dict)
    """Skills and their targets. The party uses the one that gives it the best chance."""
    save: bool = False
    """The check is to avoid or resist harm."""
    cost: Cost | None = None
    nearly: str = ""
    """The stage that follows a check that only just fails, if that is to succeed at a cost."""
    needs: str = ""
    """A knack or an item, without which it is not offered."""
    faction: str = ""
    """Twice the party's standing with this is added to the check."""
    to: Literal["anyone", "acquaintance", "friend", "foe"] = "anyone"
    """It is offered only to a party that a being has met before, thinks well of, or ill of."""


@dataclass(slots=True, kw_only=True)
class Stage:
    """One beat of a scene. Its text is told, its effects happen, and then the scene goes on
    by `roll`, or waits on `choices`, or is over."""

    text: list[str] = field(default_factory=list)
    """Alternatives, of which the narrator uses one."""
    effects: list[Effect] = field(default_factory=list)
    roll: list[str] = field(default_factory=list)
    """The stage that follows each face of one die: six entries make a d6."""
    choices: list[Choice] = field(default_factory=list)
    memory: str = ""
    """How a being recalls a meeting that reached this stage: "you broke your word"."""
    regard: int = 0
    """How reaching this stage changes the being's view of the party."""


@dataclass(slots=True, kw_only=True)
class Strand:
    """A thread that a scene can open. Each of its ways of coming back closes it, and starts
    the scene again at the stage named."""

    kind: ThreadKind
    title: str
    steps: Notation | None = None
    """How far away its place lies, if it has one."""
    on_arrival: str = ""
    days: Annotated[int, Meta(ge=0, le=1000)] = 0
    """It comes due at dawn after this many days, if more than 0."""
    on_due: str = ""
    on_call: str = ""
    """For a favour, which the player calls in."""


@dataclass(slots=True, kw_only=True)
class Script:
    """A scene. It begins at the stage called `start`."""

    stages: dict[str, Stage]
    name: str = ""
    source: Provenance = "house"
    """Where its branches and targets come from. The words are always our own."""
    names: list[str] = field(default_factory=list)
    """Makes this a being, which has one of these names for a whole journey, and remembers."""
    want: str = ""
    """What the being is after, to follow "wants"."""
    chapters: list[str] = field(default_factory=list)
    """How its second meeting opens, its third, and so on, in place of the text of `start`."""
    again: list[str] = field(default_factory=list)
    """Alternatives, told after the opening when the being is met again. May use {memory}."""
    variants: list[dict[str, str]] = field(default_factory=list)
    """Words for the {slots} in texts, labels and titles. Each meeting takes the next variant."""
    traits: list[dict[str, str]] = field(default_factory=list)
    """Likewise, but a being keeps one set of these for a whole journey, as it keeps its name."""
    not_on: list[str] = field(default_factory=list)
    """Terrains, or "road", where it makes no sense. There its table is rolled again."""
    threads: dict[str, Strand] = field(default_factory=dict)


def fill(text: str, slots: Mapping[str, str]) -> str:
    """Put words into a text's {slots}. Any other braces stay as they are."""
    return SLOT_NAME.sub(lambda slot: slots.get(slot[1], slot[0]), text) if "{" in text else text
