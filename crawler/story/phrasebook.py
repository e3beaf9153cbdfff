"""Dealing lines of prose, so that none comes twice until its fellows have had a turn.

A key may have tagged lists, such as `move@forest`, which join its plain list when their tags
hold. In a line, `{slot}` is a fact or a line of another key, and `<is|are>` agrees in number.
"""

import re
from collections.abc import Mapping, MutableMapping, Sequence
from functools import lru_cache
from math import gcd
from typing import Any, Final, NamedTuple
from zlib import crc32

from crawler.base.words import capital
from crawler.content.scenes import SLOT_NAME

_AGREEMENT: Final = re.compile(r"<([^<>|]*)\|([^<>|]*)>")
_SENTENCE_BEGINS: Final = re.compile(r"(^|[.?!]”? )“?$")
_DEEPEST: Final = 5
_NO_PLAIN_IF_TAGGED: Final = ("cover", "ground")


class _Deck(NamedTuple):
    name: str
    lines: Sequence[str]


class Phrasebook:
    def __init__(
        self, prose: Mapping[str, Sequence[str]], seed: str, dealt: MutableMapping[str, Any]
    ) -> None:
        """`dealt` counts the lines used from each list. It is all the state that there is."""
        self._seed, self._dealt = seed, dealt
        self._lists: dict[str, list[tuple[frozenset[str], _Deck]]] = {}
        for name, lines in prose.items():
            key, *tags = name.split("@")
            if lines:
                self._lists.setdefault(key, []).append((frozenset(tags), _Deck(name, lines)))
        self._fitting: dict[tuple[str, frozenset[str]], list[_Deck]] = {}
        self._orders: dict[tuple[str, int], tuple[int, int]] = {}
        self.tags: frozenset[str] = frozenset()

    def say(self, key: str, facts: Mapping[str, str], many: bool = False) -> str:
        """A sentence for a key, or nothing if it has no lines."""
        return capital(self.word(key, facts, many))

    def tell(
        self, name: str, lines: Sequence[str], facts: Mapping[str, str], many: bool = False
    ) -> str:
        """A sentence from a creature's or a scene's own lines."""
        return capital(self.fill(self._deal(_Deck(name, lines)), facts, many)) if lines else ""

    def word(self, key: str, facts: Mapping[str, str], many: bool = False, depth: int = 0) -> str:
        decks = self._fitting.get((key, self.tags))
        if decks is None:
            decks = self._fitting[key, self.tags] = self._decks(key)
        if not decks:
            return ""
        deck, dealt = decks[0], self._dealt
        if len(decks) > 1:
            deck = min(decks, key=lambda deck: (dealt.get(deck.name, 0) + 1) / len(deck.lines))
        return self.fill(self._deal(deck), facts, many, depth)

    def _decks(self, key: str) -> list[_Deck]:
        fitting = [(tags, deck) for tags, deck in self._lists.get(key, ()) if tags <= self.tags]
        if key in _NO_PLAIN_IF_TAGGED:
            fitting = [each for each in fitting if each[0]] or fitting
        elif key == "rest.camp":  # nobody pitches a tent at an inn
            fitting = [each for each in fitting if "settlement" in each[0]] or fitting
        return [deck for _, deck in fitting]

    def _deal(self, deck: _Deck) -> str:
        name, lines = deck
        dealt = self._dealt.get(name, 0)
        self._dealt[name] = dealt + 1
        start, stride = self._orders.get((name, len(lines))) or self._order(name, len(lines))
        return str(lines[(start + dealt * stride) % len(lines)])

    def _order(self, name: str, size: int) -> tuple[int, int]:
        """Where a journey starts in a list, and a stride that visits every line."""
        drawn = crc32(f"{self._seed}/prose/{name}".encode())
        strides = [stride for stride in range(1, size + 1) if gcd(stride, size) == 1]
        self._orders[name, size] = order = drawn % size, strides[drawn // size % len(strides)]
        return order

    def fill(self, line: str, facts: Mapping[str, str], many: bool = False, depth: int = 0) -> str:
        """Facts go in as they are: a user's text is never read for slots."""
        text, slots = _parts(line, many)
        for slot, begins_sentence, after in slots:
            words = facts.get(slot)
            if words is None:
                known = slot in self._lists and depth < _DEEPEST
                words = self.word(slot, facts, many, depth + 1) if known else f"{{{slot}}}"
            text += (capital(words) if begins_sentence else words) + after
        return text


@lru_cache(maxsize=16384)
def _parts(line: str, many: bool) -> tuple[str, list[tuple[str, bool, str]]]:
    """A line's opening text, then each slot, whether it begins a sentence, and what follows it."""

    def agree(found: re.Match[str]) -> str:
        word = found[2 if many else 1]
        return capital(word) if _SENTENCE_BEGINS.search(line[: found.start()]) else word

    first, *rest = SLOT_NAME.split(_AGREEMENT.sub(agree, line))
    slots, before = [], first
    for slot, after in zip(rest[::2], rest[1::2], strict=True):
        slots.append((slot, bool(before and _SENTENCE_BEGINS.search(before)), after))
        before = f"x{after}"
    return first, slots
