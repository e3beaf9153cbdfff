"""What has just happened, as lines for the screen."""

from collections.abc import Iterator, Sequence
from typing import Final

from rich.text import Text

from crawler.export.plain import wrap
from crawler.state.entries import Entry
from crawler.story import document, tale
from crawler.story.writer import QUIET

_SHOWN: Final = ("move", "trade")
"""The map and the menu show these, so they need no caption."""
_PASSING: Final = QUIET | {"dawn", "nightfall", "rest", "halt", "check", "outcome", "encounter"}
"""In a long story, the captions of these are left to the journal, once they are past."""


def _paragraphs(entries: Sequence[Entry]) -> Iterator[list[Entry]]:
    """A passage's second scene gets a paragraph of its own."""
    for passage in document.split(entries):
        part: list[Entry] = []
        for entry in passage:
            opens = entry.kind in ("encounter", "special", "chase") or (
                entry.kind == "beat" and entry.data["stage"] == "start"
            )
            if opens and any(_is_of_scene(each) for each in part):
                yield part
                part = []
            part.append(entry)
        yield part


def _is_of_scene(entry: Entry) -> bool:
    return entry.kind in ("outcome", "beat", "trade", "settled") or bool(entry.data.get("paces"))


def _lines(part: list[Entry], width: int, brief: bool) -> list[Text]:
    left_out = (*_SHOWN, *(_PASSING if brief else ()))
    dice = " · ".join(entry.detail for entry in part if entry.detail and entry.kind not in left_out)
    prose = tale.prose(part)
    lines = [Text(line) for line in wrap(prose, width) if prose]
    return lines + [Text(line, "dim") for line in wrap(dice, width) if dice]


def pages(entries: Sequence[Entry], width: int, room: int, more_room: int) -> list[list[Text]]:
    """The story, in pages to be read in turn. The last has `room` lines, and any before it
    `more_room`. Before a page is added, past dice are left out, and then quiet steps."""
    *earlier, last = list(_paragraphs(entries)) or [[]]
    eventful = [part for part in earlier if not all(entry.kind in QUIET for entry in part)]
    for parts, brief in (earlier, False), (earlier, True), (eventful, True):
        blocks = [*(_lines(part, width, brief) for part in parts), _lines(last, width, False)]
        if sum(map(len, blocks)) <= room:
            return [[line for block in blocks for line in block]]

    final: list[Text] = []
    while len(final) + len(blocks[-1]) <= room:
        final = blocks.pop() + final
    if not final:  # the last paragraph is too long by itself: it is read whole, then in part
        final = [Text("…", "dim"), *blocks[-1][len(blocks[-1]) - room + 1 :]]
    before: list[list[Text]] = [[]]
    for block in blocks:
        if before[-1] and len(before[-1]) + len(block) > more_room:
            before.append([])
        for line in block:
            if len(before[-1]) == more_room:
                before.append([])
            before[-1].append(line)
    return [*before, final]
