"""The game's closed lists of words."""

from typing import Annotated, Final, Literal, get_args

import msgspec

Count = Annotated[int, msgspec.Meta(ge=0, le=10_000)]
Positive = Annotated[int, msgspec.Meta(ge=1, le=10_000)]
Ratio = Annotated[float, msgspec.Meta(ge=0.01, le=100)]

Skill = Literal["might", "wits", "guile", "anima", "survival", "occultism"]
Rarity = Literal["common", "uncommon", "rare"]
Tier = Literal["minor", "moderate", "major"]
Grade = Literal["minor", "severe", "extreme"]
Mood = Literal["Deadly", "Hostile", "Wary", "Uncertain", "Avoidant", "Favorable", "Helpful"]
Pace = Literal["normal", "scouted", "noisy", "slow", "fast"]
Provenance = Literal["printed", "house"]
Keeper = Literal["alchemist", "smith", "trader", "settlement"]
ThreadKind = Literal[
    "errand", "debt", "bargain", "favour", "rumour", "lead", "trail", "fragment", "vow"
]
DangerResult = Literal["special", "still", "common", "uncommon", "rare"]
WildsResult = Literal[
    "dangerous-encounter",
    "encounter",
    "sign",
    "uneventful",
    "shift",
    "opportunity",
    "rare-opportunity",
]

SKILLS: Final[tuple[Skill, ...]] = get_args(Skill)
RARITIES: Final[tuple[Rarity, ...]] = get_args(Rarity)
GRADES: Final[tuple[Grade, ...]] = get_args(Grade)
MOODS: Final[tuple[Mood, ...]] = get_args(Mood)
WEATHERS: Final = ("clear", "overcast", "drizzle", "fog", "downpour", "high-winds")
"""Ours. A campaign may have others."""
PACES: Final[tuple[Pace, ...]] = get_args(Pace)
DANGER_RESULTS: Final[tuple[DangerResult, ...]] = get_args(DangerResult)
WILDS_RESULTS: Final[tuple[WildsResult, ...]] = get_args(WildsResult)

PEACEABLE: Final = frozenset({"Avoidant", "Favorable", "Helpful"})
FRIENDLY: Final = frozenset({"Favorable", "Helpful"})
FIERCE: Final = frozenset({"Deadly", "Hostile"})

PERIL: Final = {"common": 1, "uncommon": 2, "rare": 4}
"""What the safest route keeps low: each rarity of encounter weighs twice the one before."""


class Data(msgspec.Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """Something read from a file, in which a mistyped key is an error."""
