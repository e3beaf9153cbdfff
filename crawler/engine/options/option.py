"""One thing that can be done, with its cost, its check and its outcomes, but no words."""

from typing import Literal, NamedTuple

from crawler.content.scenes import Cost
from crawler.engine.actions import Action
from crawler.engine.rules.party.checks import Check

Trouble = Literal[
    "harm",
    "attack",
    "fight",
    "chase",
    "delay",
    "death",
    "condition",
    "errand",
    "debt",
    "fatigue",
    "loss",
    "tick",
    "standing",
    "curse",
]
Prospect = Literal[
    "sight", "edge", "hits", "cure", "heal", "pay", "coin", "discount", "pool", "slower", "noise",
    "at-risk", "unguarded", "rolls", "ordeal", "components", "later", "wage", "advance",
    "strikes", "talks",
]  # fmt: skip


class Outcome(NamedTuple):
    """Something that an option is known to bring. A scene's gifts stay a surprise."""

    kind: Trouble | Prospect
    amount: int | str = 0
    """A number, or dice."""


class Option(NamedTuple):
    action: Action
    cost: Cost | None = None
    check: Check | None = None
    then: tuple[Outcome, ...] = ()
    """What comes of it, if any check is passed."""
    otherwise: tuple[Outcome, ...] = ()
    subject: str = ""
    """What content calls it or its object: a choice's label, a terrain, a Challenge, a favour."""
    lack: Literal["coin", "room", "stock"] | None = None
    """Why wares on show cannot be had."""
    minutes: int = 0
    """What a step takes beyond its cost in Marks."""
    nearly: tuple[Outcome, ...] = ()
    """What it costs to succeed all the same, if the check only just fails."""
