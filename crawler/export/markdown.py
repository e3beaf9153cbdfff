"""A document as Markdown, for Obsidian."""

import json
import re
from collections.abc import Iterable, Iterator

from crawler.story.document import Document, Passage

# Markdown's own marks, and Obsidian's for tags, highlights, comments and mathematics.
_MARKUP = re.compile(r"[\\`*_\[\]<>|#~$^&]|=(?==)|%(?=%)")
_LINE_STARTS = re.compile(r"^(\d*)([-+=]|(?<=\d)[.)])")


def escape(text: str) -> str:
    """Text that stays text, line breaks and all."""
    lines = _MARKUP.sub(r"\\\g<0>", text).split("\n")
    return "  \n".join(_LINE_STARTS.sub(r"\1\\\2", line.strip()) for line in lines)


def front_matter(**keys: str) -> str:
    # JSON's strings are YAML's too.
    pairs = (f"{key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in keys.items())
    return f"---\n{''.join(pairs)}---"


def write(document: Document) -> Iterator[str]:
    return spaced(_blocks(document))


def spaced(blocks: Iterable[str]) -> Iterator[str]:
    """Each with its line's end, and an empty line between."""
    return (f"\n{block}\n" if number else f"{block}\n" for number, block in enumerate(blocks))


def _blocks(document: Document) -> Iterator[str]:
    yield front_matter(title=document.title)
    yield f"# {escape(document.title)}"
    yield from map(escape, document.preface)
    for day in document.days:
        yield f"## Day {day.number}"
        if day.summary:
            yield f"*{escape(day.summary)}*"
        for passage in day.passages:
            yield from _passage(passage, f"**{passage.time}**")
    if document.closing:
        yield escape(document.closing)
    for terrain, passages in document.spares.items():
        yield f"## Spare encounters: {escape(terrain.replace('-', ' '))}"
        for number, passage in enumerate(passages, 1):
            yield from _passage(passage, f"**{number}**")
    yield f"---\n\n*{escape(document.credit)}*"


def _passage(passage: Passage, margin: str) -> Iterator[str]:
    if passage.is_note:
        body = "".join(f"\n> {line}" for line in escape(passage.prose).split("\n"))
        yield f"> [!note] {passage.time}, {passage.entries[0].place}{body}"
        return
    if passage.heading:
        yield f"{margin} {escape(passage.heading)}"
        if passage.prose:
            yield f"> {escape(passage.prose)}"
    else:
        yield f"{margin} {escape(passage.prose)}".rstrip()
    if passage.lines:
        yield "\n".join(f"- {escape(line)}".replace("\n", "\n  ") for line in passage.lines)
