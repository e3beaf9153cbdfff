"""The Danger Die's pool: how many dice, and what their faces mean. No state is touched here."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from typing import Final

from crawler.content.terms import DANGER_RESULTS, DangerResult
from crawler.engine.journey import Pool

FEWEST: Final = 1
MOST: Final = 4
WEATHER: Final = {"fog": 1, "downpour": -1, "high-winds": -1}

SkyDice = tuple[str, int]
"""Some weather, and the dice that it adds."""


@lru_cache(maxsize=4096)
def gather(
    terrain: str,
    danger: int,
    sky: SkyDice = ("clear", 0),
    night: bool = False,
    at_risk: bool = False,
    pursued: bool = False,
    unguarded: bool = False,
    evasion: int = 0,
    carried: str = "",
    land: int = 0,
) -> Pool:
    """Total every modifier, then clamp once. `land` is what scenes have added or taken away."""
    reasons = [
        (terrain, danger),
        ("night", night),
        sky,
        ("at-risk", at_risk),
        ("pursued", pursued),
        ("unguarded", unguarded),
        (carried.lower().replace(" ", "-"), bool(carried)),
        ("evasion", -evasion),
        ("hostile-land" if land > 0 else "blessing", land),
    ]
    modifiers = {reason: int(dice) for reason, dice in reasons if dice}
    return Pool(max(FEWEST, min(MOST, 1 + sum(modifiers.values()))), modifiers)


def read(faces: Sequence[int]) -> DangerResult:
    """What a pool shows. The first face is the Wyrd die's."""
    if faces[0] == 1:
        return "special"
    total = sum(faces)
    if total <= 5:
        return "still"
    if total <= 9:
        return "common"
    return "uncommon" if total <= 12 else "rare"


def promote(result: DangerResult, too_still: bool) -> DangerResult:
    """After Too still, what reads as Common counts as Uncommon."""
    return "uncommon" if too_still and result == "common" else result


@cache
def odds(size: int, too_still: bool = False) -> dict[DangerResult, Fraction]:
    """The exact chance of each result, from reading every way that the dice can fall."""
    ways = Counter(promote(read(faces), too_still) for faces in product(range(1, 7), repeat=size))
    return {result: Fraction(ways[result], 6**size) for result in DANGER_RESULTS}
