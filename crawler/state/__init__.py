"""What a journey is at one moment. Here are its scenes; `known` and `land` have the rest.

Saves hold these classes field by field, so a change to one needs a default or a migration.
"""

from typing import Literal, final

from msgspec import Struct

from crawler.content.terms import Keeper, Mood, Rarity, Tier


@final
class Meeting(Struct, tag=True, gc=False):
    """A creature, met and not yet dealt with."""

    row: str
    """The table's row that named it, less its note."""
    rarity: Rarity
    name: str
    number: int
    mood: Mood | None
    """None for a user's row that may not be a creature at all."""
    calm: bool
    """It can be passed with no check."""
    edge: int
    """Added to the party's next check: surprise, one way or the other."""
    watched: bool = False
    spoken: bool = False
    hits_left: int = 0
    """Above 0, this is a fight, and so many successes win it."""
    tried: list[str] = []
    """The tactics that have been."""
    exchanges: int = 0
    person: str = ""
    """Somebody among them whom the party knows."""


@final
class Tale(Struct, tag=True, gc=False):
    """A scripted scene, at one of its stages."""

    script: str
    stage: str
    variant: int


class Market(Struct, tag=True, gc=False):
    keeper: Keeper
    tier: Tier
    stock: dict[str, int]
    haggle: Literal["untried", "won", "lost"] = "untried"
    prices: dict[str, int] = {}
    """Those that a place's own wares have, in place of the usual."""


Scene = Meeting | Tale | Market


Source = Literal[
    "danger", "silence", "threat", "encounter", "shift", "chance", "lead", "lair", "check"
]
"""What drew a row: the Danger Die, a broken silence, a Wilds result, a lead, the key, or a
procedure's check."""


class Drawn(Struct, tag=True, gc=False):
    """A row that has been drawn from a table, and is yet to be played."""

    row: str
    source: Source
    rarity: Rarity = "common"
