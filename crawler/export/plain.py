"""A document as plain text, for a terminal or for paper."""

import textwrap
from collections.abc import Iterable, Iterator

from crawler.story.document import Document, TextLine

_GUTTER = 7


def wrap(text: str, width: int, hang: str = "") -> list[str]:
    lines = []
    for line in text.expandtabs(4).split("\n"):
        if len(line) <= width:
            lines.append(line)
        else:
            lines += textwrap.wrap(line, width, subsequent_indent=hang, break_on_hyphens=False)
    return lines


def wrapped(lines: Iterable[TextLine], width: int, hang: str = "") -> Iterator[TextLine]:
    """Lines that fit a width, with their margins set in. Dice always hang."""
    width = max(width, 30)
    for role, text, margin in lines:
        indent, gutter = "  " if role == "dice" else hang, 0 if margin is None else _GUTTER
        lead = f"{margin} ".ljust(gutter) if gutter else ""
        for part in wrap(text, width - max(gutter, len(lead)), indent):
            yield TextLine(role, (lead + part).rstrip())
            lead = " " * gutter


def write(document: Document) -> Iterator[str]:
    return (f"{line.text}\n" for line in wrapped(document.lines(), 80))
