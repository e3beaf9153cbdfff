"""Creatures, as tables/creatures/ describes them."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from crawler.base.notation import Notation
from crawler.content.terms import Rarity

Kind = Literal["animal", "fae", "demon", "elemental", "undead", "folk", "monster"]


@dataclass(slots=True, kw_only=True)
class Lines:
    """A creature's own prose. Each list holds alternatives, of which the narrator uses one."""

    sight: list[str] = field(default_factory=list)
    """How it looks or sounds, told just after the sentence that says what it is doing."""
    parting: list[str] = field(default_factory=list)
    """It lets the party by, or goes its own way."""
    attack: list[str] = field(default_factory=list)
    """It strikes, and hurts."""
    speech: list[str] = field(default_factory=list)
    """It talks, if it can."""


@dataclass(slots=True, kw_only=True)
class Creature:
    """Something to meet. The defaults suit a creature that is known only by name."""

    name: str = ""
    noun: str = ""
    """What one is called in a sentence: "giant rat". By default, the name in lower case."""
    plural: str = ""
    person: bool = False
    """One of these is "they" and not "it"."""
    kind: Kind = "monster"
    size: Literal["small", "medium", "large", "huge"] = "medium"
    rarity: Rarity = "common"
    number: Notation = Notation("1")
    target: int = 0
    """The target of checks against it, before mood. By default, that of its rarity."""
    harm: Notation | None = None
    """What a failed check costs in a fight. By default, that of its rarity."""
    toughness: Annotated[int, Meta(ge=1, le=20)] = 2
    """The successes that win a fight against one. Three or more of them take one more."""
    temper: int = 0
    """Added to the Mood roll."""
    harmless: bool = False
    """It can be passed without a check, whatever its mood."""
    speaks: bool = False
    wants: Literal["food", "coin", "nothing"] = "nothing"
    """What buys it off."""
    inflicts: str = "Wounded"
    """The Condition that a natural 1 brings in a fight."""
    spoils: str = ""
    """The table rolled for what it leaves when beaten."""
    faction: str = ""
    about: str = ""
    """A note for whoever runs it, shown beside its dice."""
    habits: Annotated[tuple[str, ...], Meta(min_length=1)] = ("passing by", "resting", "waiting")
    """What it may be doing, to follow "is" or "are": "digging at a cairn"."""
    lines: Lines | None = None
