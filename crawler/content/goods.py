"""Goods, as tables/goods.toml describes them, and money."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated, Final, Literal

from msgspec import Meta

from crawler.base.errors import Malformed
from crawler.base.names import quote
from crawler.content.effects import Effect
from crawler.content.terms import Rarity, Skill

RATION: Final = "Ration"
TORCH: Final = "Torch"
SLOT: Final = 60
"""The bulk that fills one slot of a pack."""

_COINS: Final = {"gp": 100, "sp": 10, "cp": 1}


_WORTH: Final = {"p": 1000, "g": 100, "e": 50, "s": 10, "c": 1}
_SUM: Final = re.compile(
    r"(\d{1,3},\d{3}|\d{1,6}) ?([pgesc]p|platinum|gold|electrum|silver|copper)s?"
    r"(?: (?:piece|coin)s?)?"
)


@dataclass(slots=True, kw_only=True)
class Item:
    """Something to carry. The defaults suit an item that is known only by name."""

    name: str = ""
    plural: str = ""
    kind: Literal["supply", "gear", "herb", "component", "brew", "valuable"] = "valuable"
    rarity: Rarity = "common"
    about: str = ""
    """One short line on what it is."""
    price: Annotated[int, Meta(ge=0)] = 0
    """In cp. Herbs, components and brews take the Alchemist's prices if they have none."""
    stack: Annotated[int, Meta(ge=1, le=SLOT)] = 1
    """How many fill one slot."""
    sold_by: list[Literal["smith", "trader", "settlement"]] = field(default_factory=list)
    bonus: dict[Skill, int] = field(default_factory=dict)
    """Added to checks while it is carried. Only the best item counts for each skill."""
    use: list[Effect] = field(default_factory=list)
    """What using one up does."""
    order: Literal[0, 1, 2] = 0
    """A brew's Order."""
    watches: int = 1
    """How long a brew is at work, so that another may misfire."""
    crafting: int = 0
    """The Marks that a brew takes to make."""
    components: list[Rarity] = field(default_factory=list)
    """What a brew to order takes: one component of each rarity listed."""
    unidentified: bool = False
    """It stands for some item of its kind, rolled when it is identified or drunk."""

    @property
    def is_staple(self) -> bool:
        return self.name in (RATION, TORCH)


@lru_cache(maxsize=1024)
def money(cp: int) -> str:
    """A sum as players say it: `1sp 4cp`."""
    parts = []
    for coin, worth in _COINS.items():
        number, cp = divmod(cp, worth)
        if number:
            parts.append(f"{number}{coin}")
    return " ".join(parts) or "0cp"


@lru_cache(maxsize=1024)
def is_money(text: str) -> bool:
    return re.fullmatch(rf"(?:{_SUM.pattern},? ?){{1,5}}\.?", text.strip().lower()) is not None


@lru_cache(maxsize=1024)
def parse_money(text: str) -> int:
    """The cp in a sum such as `1sp 4cp` or `1,000 gold pieces`."""
    if not is_money(text):
        raise Malformed(f"{quote(text)} is not a sum of money. Write one like 5cp, 2sp or 1gp.")
    sums = _SUM.findall(text.lower())
    return sum(int(number.replace(",", "")) * _WORTH[coin[0]] for number, coin in sums)
