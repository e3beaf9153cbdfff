"""Values that depend on circumstance, such as `{ forest = 2, "road + night" = 3, default = 1 }`.

The circumstances of a moment are words, the more particular first. A key holds if all its words
are among them.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Annotated, Final, TypeAlias, TypeVar

from msgspec import Meta

from crawler.base.names import name_key

T = TypeVar("T")

Circumstances: TypeAlias = tuple[str, ...]
"""Each is a `name_key`."""
When = Annotated[str, Meta(title="circumstance")]
"""As a dict's key, it lets a file give one value for every case, or nest one case in another."""

DEFAULT: Final = "default"
SEASONS: Final = ("spring", "summer", "autumn", "winter")
_SYNONYMS: Final = {"daytime": "day", "nighttime": "night", "fall": "autumn"}


def word(name: str) -> str:
    key = name_key(name)
    return _SYNONYMS.get(key, key)


@lru_cache(maxsize=4096)
def words_in(key: str) -> frozenset[str]:
    return frozenset(map(word, key.split("+"))) - {DEFAULT}


def holding(keys: Iterable[str], now: Circumstances) -> list[str]:
    return [key for key in keys if words_in(key).issubset(now)]


def best(keys: Iterable[str], now: Circumstances) -> str | None:
    """The key that fits best: that with the most words, and then the most particular."""

    def rank(key: str) -> tuple[int, list[int]]:
        return -len(words_in(key)), sorted(map(now.index, words_in(key)))

    return min(holding(keys, now), key=rank, default=None)


def pick(values: Mapping[str, T], now: Circumstances, otherwise: T) -> T:
    key = best(values, now)
    return otherwise if key is None else values[key]
