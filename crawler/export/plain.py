"""A document as plain text, for a terminal or for paper."""

import textwrap
from collections.abc import Iterator
from typing import Literal

from crawler.story.document import Document, Passage

Role = Literal["title", "day", "heading", "prose", "dice", "gap"]
_GUTTER = 7


def wrap(text: str, width: int, hang: str = "") -> list[str]:
    lines = []
    for line in text.expandtabs(4).split("\n"):
        if len(line) <= width:
            lines.append(line)
        else:
            lines += textwrap.wrap(line, width, subsequent_indent=hang, break_on_hyphens=False)
    return lines


def lines(document: Document, width: int) -> Iterator[tuple[Role, str]]:
    """Each line, with what it is, so that a terminal can colour it."""
    width = max(width, 30)
    yield "title", document.title
    for line in document.preface:
        yield from (("dice", part) for part in wrap(line, width, "  "))
    for day in document.days:
        yield "gap", ""
        heading = f"Day {day.number}".ljust(_GUTTER - 1) + f" {day.summary}".rstrip()
        yield from (("day", part) for part in wrap(heading, width, " " * _GUTTER))
        for passage in day.passages:
            yield "gap", ""
            yield from _passage(passage, passage.time, width)
    if document.closing:
        yield "gap", ""
        yield from (("prose", part) for part in wrap(document.closing, width))
    for terrain, passages in document.spares.items():
        yield "gap", ""
        yield "day", f"Spare encounters: {terrain.replace('-', ' ')}"
        for number, passage in enumerate(passages, 1):
            yield "gap", ""
            yield from _passage(passage, str(number), width)


def _passage(passage: Passage, margin: str, width: int) -> Iterator[tuple[Role, str]]:
    parts: list[tuple[Role, str]] = [
        ("heading", passage.heading),
        ("prose", f"Note: {passage.prose}" if passage.is_note else passage.prose),
    ]
    for role, text in parts + [("dice", line) for line in passage.lines]:
        for line in wrap(text, width - _GUTTER, "  " if role == "dice" else "") if text else ():
            yield role, (margin.ljust(_GUTTER) + line).rstrip()
            margin = ""


def write(document: Document) -> str:
    return "".join(f"{line}\n" for _, line in lines(document, 80))
