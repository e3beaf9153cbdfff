"""The parts of a table's row: how many, of what, and the Referee's note."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import Final

from crawler.base.dice import Dice
from crawler.base.errors import Malformed
from crawler.base.names import name_key
from crawler.base.notation import Notation

_NUMBER: Final = r"[x×]?\d*d?\d[\dd+–-]*"
_COUNTED: Final = re.compile(r"(?P<number>\d{1,6})\s*[x×]?\s+(?P<name>\S.*)")
_COUNTED_AFTER: Final = re.compile(
    r"(?P<name>\S.{0,80}?)\s+(?:[x×]\s*|\([x×]?)(?P<number>\d{1,6})\)?"
)
_BARE_AFTER: Final = re.compile(r"(?P<name>\S.{0,80}?),?\s+(?P<number>\d{1,3})")
_DICE: Final = re.compile(
    r"(?:(?<!\w)|(?<=\bx))\d*d\d+"
    r"(?: ?[+-] ?(?:\d*d)?\d+\b| ?[x×*] ?\d{1,3}(?:,?\d{3})*\b)*(?=[pgesc]p\b|\b)"
    r"|(?:^|(?<=\())(\d{1,4})[-–](\d{1,4})(?=\)| \D)",
    re.IGNORECASE | re.MULTILINE,
)
_BRACKET: Final = re.compile(
    rf"\s*(?:\((?!{_NUMBER}\))((?:[^()]|\([^()]*\))*)\)?|\[([^\[\]]*)\])", re.IGNORECASE
)
_NOTE_BEGINS: Final = re.compile(
    r"[:;](?!\d)|—| (?:–|--?) |(?:(?<=[!?])|(?<=[.!?][”\"’']))\s"
    r"|(?<!\b[A-Z])(?<!\b(?:St|Mt|Mr|Ms|Dr|Fr|ft|lb|vs))(?<!\bMrs)\.\s"
)
_NOTHING: Final = ("", "nothing", "none", "empty", "noencounter", "—")


@lru_cache(maxsize=1024)
def split_note(row: str) -> tuple[str, str]:
    """What the players are told of a row, and its note, which is the Referee's alone.

    A note stands in brackets, or after a colon, a semicolon, a dash or the first sentence.
    """
    notes = map("".join, _BRACKET.findall(row))
    told, *after = _NOTE_BEGINS.split(_BRACKET.sub("", row), maxsplit=1)
    note = "; ".join(filter(None, (each.strip("— ") for each in (*notes, *after))))
    return told.strip() or "Something", note


@lru_cache(maxsize=1024)
def results(rolled: str) -> list[str]:
    """Each row of a table's result, less those that say that there is nothing."""
    return [row for row in rolled.split("\n") if name_key(row).rstrip(".") not in _NOTHING]


def with_dice_rolled(text: str, dice: Dice, keep: bool = False) -> str:
    """A row with each of its dice replaced by a total or, to `keep` them, put after it in
    brackets. A count such as `2-8` is dice too."""
    told, end = "", 0
    for found, notation in _dice_in(text):
        rolled = max(0, dice.total(notation, "number"))
        told += text[end : found.start()] + (f"{rolled} [{found[0]}]" if keep else str(rolled))
        end = found.end()
    return told + text[end:]


@lru_cache(maxsize=1024)
def _dice_in(text: str) -> list[tuple[re.Match[str], Notation]]:
    places = []
    for found in _DICE.finditer(text):
        written = found[0].replace(",", "")
        if found[1]:
            low, high = int(found[1]), int(found[2])
            written = (
                f"{low}d{high // low}"
                if low and not high % low
                else f"d{high - low + 1}{low - 1:+}"
            )
        with suppress(Malformed):  # then it is only words
            places.append((found, Notation(written)))
    return places


@lru_cache(maxsize=1024)
def counted(row: str, bare: bool = False) -> tuple[int | None, str]:
    """Split `5 wolves`, `Goblins x7` or, if `bare`, `Orcs 4` into how many, and of what."""
    for pattern in (_COUNTED, _COUNTED_AFTER, _BARE_AFTER)[: 3 if bare else 2]:
        if found := pattern.fullmatch(row.strip()):
            return int(found["number"]), found["name"]
    return None, row.strip()
