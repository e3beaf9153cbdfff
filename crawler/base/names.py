"""Matching the names that people type."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from typing import TypeVar

from crawler.base.errors import Malformed

Name = TypeVar("Name", bound=str)

_IGNORED = re.compile(r"[\s\-_'’]+")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_FEW = 12


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """The form in which names are compared: no case, spaces, hyphens or apostrophes."""
    return _IGNORED.sub("", name).casefold()


def find(name: str, known: Iterable[Name]) -> Name | None:
    """The known name that `name` spells, if there is one."""
    wanted = name_key(name)
    return next((candidate for candidate in known if name_key(candidate) == wanted), None)


def match(name: str, known: Iterable[Name], what: str) -> Name:
    """The known name that `name` spells. Raises Malformed, with a suggestion, if none does."""
    known = list(known)
    found = find(name, known)
    if found is None:
        raise Malformed(unknown(name, known, what))
    return found


def nearest(name: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """The known name that is most like `name`, if any is like enough."""
    by_key = {name_key(candidate): candidate for candidate in known}
    near = get_close_matches(name_key(name)[:80], by_key, n=1, cutoff=likeness)
    return by_key[near[0]] if near else None


def unknown(name: str, known: Iterable[str], what: str) -> str:
    """Say that `name` is no known `what`, and what may have been meant."""
    names, message = list(known), f"There is no {what} {quote(name)}."
    if near := nearest(name, names):
        return f"{message} Did you mean {quote(near)}?"
    if not names:
        return message
    return f"{message} Choose from: {', '.join(names[:_FEW])}{'…' if names[_FEW:] else '.'}"


def printable(text: str) -> str:
    """Text without the control characters that could command a terminal."""
    return _CONTROLS.sub("", text)


def quote(text: str) -> str:
    """A user's text, made short and safe enough to repeat in a message."""
    text = printable(text).replace("\n", " ")
    return f"'{text[:57]}…'" if len(text) > 60 else f"'{text}'"


def number(word: str, what: str, most: int = 9999) -> int:
    """A whole number, as typed. `what` is what it should be a number of."""
    if not re.fullmatch(r"[0-9]{1,9}", word) or int(word) > most:
        limit = f" up to {most}" if word.isdigit() else ""
        raise Malformed(f"{quote(word)} is not {what}. Give a whole number{limit}.")
    return int(word)
