"""The parts of a table's row: how many, of what, and the Referee's note."""

import re
from functools import lru_cache
from typing import Final

from crawler.base.errors import Malformed
from crawler.base.names import name_key
from crawler.base.notation import Notation, looks_like_dice

_NUMBER: Final = r"\d*d?\d[\dd+-]*"
_COUNTED: Final = re.compile(rf"({_NUMBER})\s*[x×]?\s+(\S.*)", re.IGNORECASE)
_COUNTED_AFTER: Final = re.compile(rf"(\S.{{0,80}}?)\s+(?:[x×]\s*|\()({_NUMBER})\)?", re.IGNORECASE)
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
    note = "; ".join(filter(None, (each.strip() for each in (*notes, *after))))
    return told.strip() or "Something", note


@lru_cache(maxsize=1024)
def results(rolled: str) -> list[str]:
    """Each row of a table's result, less those that say that there is nothing."""
    return [row for row in rolled.split("\n") if name_key(row).rstrip(".") not in _NOTHING]


@lru_cache(maxsize=1024)
def counted(row: str) -> tuple[Notation | None, str]:
    """Split a row such as `2d4 wolves`, `Goblins x2d6` or `3 Ration` into how many, and of what."""
    if after := _COUNTED_AFTER.fullmatch(row.strip()):
        row = f"{after[2]} {after[1]}"
    found = _COUNTED.fullmatch(row.strip())
    if found and (found[1].isdigit() or looks_like_dice(found[1])):
        try:
            return Notation(found[1]), found[2]
        except Malformed:
            pass  # then it is part of the name
    return None, row.strip()
