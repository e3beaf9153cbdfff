"""A hex key as it is written, in Markdown, plain text, a spreadsheet or a folder of notes.

This finds each entry and sorts its words under their labels. `keys.py` gives them their meaning.
Whatever is not plainly under a label is left unlabelled, and so stays the Referee's.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Final

from crawler.base.disk import is_folder
from crawler.base.errors import Malformed
from crawler.base.names import name_key, printable
from crawler.files import foreign
from crawler.files.findings import at_line

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

MOST_ENTRIES: Final = 100_000

LABELS: Final = {
    word: label
    for label, words in {
        "name": "name title feature location",
        "terrain": "terrain",
        "landmark": "landmark landmarks obvious",
        "hidden": "hidden",
        "secret": "secret secrets",
        "treasure": "treasure loot",
        "lair": "lair",
        "scene": "scene",
        "encounters": "encounter encounters",
        "inn": "inn tavern",
        "people": "person people npc npcs",
        "rumours": "rumour rumours rumor rumors",
        "work": "work job jobs",
        "wares": "wares",
        "text": "note notes gm dm referee description",
    }.items()
    for word in words.split()
}

_ADDRESS: Final = r"(-?\d{1,4}\.-?\d{1,4}|-?\d\d-?\d\d)(/\d\d?)?(?![\d'’a-z])"
_OPENING: Final = re.compile(rf"(?i)\W{{0,4}}?(?:hex[ :#]*)?{_ADDRESS}[\s*_)\].:,—–-]*(.*)")
_CLOSING: Final = re.compile(rf"(?i)(.*?)[\s,—–-]*[(\[]?(?:hex )?{_ADDRESS}[)\]]?")
_HEX_HEADS: Final = ("hex", "hexes", "address", "coordinates", "coords", "hexnumber", "hexno")
_BULLET: Final = re.compile(r"(\s*)(?:>\s*)*((?:[-*+]|\d{1,2}[.)])\s+)?(.*)")
_LEADING_LABEL: Final = re.compile(
    r"(?:\[!(\w+)\][-+]?"  # an Obsidian callout
    r"|[*_]*([A-Za-z][\w ]{0,20}?)[*_]*(?:::?|\.\*\*)[*_]*)(?:\s+|$)"
)
_CAPITALISED: Final = "|".join(word.capitalize() for word in LABELS if LABELS[word] != "name")
_LATER_LABEL: Final = re.compile(rf"\s+(?=[*_]*(?:{_CAPITALISED}|GM|DM|NPCs?)[*_]*:[*_]*\s)")
_TITLE: Final = re.compile(r"((?:(?:St|Mt)\. |[^.,:;(—–]){1,60}?)(?:[.,:;]\s+|\s[—–-]\s|\.?$)(.*)")
_SMALL_WORDS: Final = frozenset(
    ["of", "the", "and", "in", "on", "at", "by", "under", "over", "to", "a"]
)


@dataclass
class Written:
    """One entry's words, by label."""

    address: str
    file: Path
    line: int
    parts: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    @property
    def where(self) -> str:
        return at_line(self.file, self.line)


def read(path: Path) -> tuple[list[Written], str]:
    """A key's entries, and what stands before the first."""
    if not is_folder(path):
        return parse(foreign.read_text(path), path)
    entries = []
    notes = (each for each in path.rglob("*") if each.suffix.lower() in (".md", ".txt"))
    for note in sorted(islice(notes, MOST_ENTRIES + 1)):
        text = foreign.read_text(note)
        stated = re.search(r"(?im)^hex: *[\"']?([\d./-]+)", _front_matter(text))
        if opening := _opening(f"{stated[1]} {note.stem}" if stated else note.stem, True):
            entries.append(entry := Written(opening[0], note, 0))
            entry.parts["name"].append((_opening(note.stem, True) or ("", note.stem))[1])
            front = [
                line
                for line in _front_matter(text).split("\n")
                if _label(line)[0] in LABELS.values()
            ]
            lines = (line for line in _body(text).split("\n") if not line.startswith("# "))
            _sort(entry, [*front, "", *lines])
    return entries, ""


def _front_matter(text: str) -> str:
    found = re.match(r"\s*---\n(.*?\n)---\n", text, re.DOTALL)
    return found[1] if found else ""


def _body(text: str) -> str:
    """Less front matter and comments. Its lines keep their numbers."""
    skipped = r"(?s)\A\s*---\n.*?\n---\n|%%.*?%%|<!--.*?-->"
    return re.sub(skipped, lambda found: "\n" * found[0].count("\n"), text)


def parse(text: str, path: Path) -> tuple[list[Written], str]:
    if path.suffix.lower() in (".csv", ".tsv"):
        from crawler.files import csv_tables

        return list(_in_grid(csv_tables.cells(text, path), path)), ""
    lines = _body(text).split("\n")
    levels = [len(line) - len(line.lstrip("#")) for line in lines]
    has_headings = any(
        _opening(line[n:].strip(), True) for line, n in zip(lines, levels, strict=True) if n
    )
    entries, preface, grid = list[Written](), list[str](), list[tuple[int, list[str]]]()
    under: dict[int, list[str]] = {}
    within, depth = preface, 0
    for number, (line, level) in enumerate(zip(lines, levels, strict=True), 1):
        is_row = line.lstrip().startswith("|")
        may_open = bool(level) == has_headings and not is_row
        opening = _opening(line[level:].strip(), bool(level)) if may_open else None
        if opening:
            entries.append(Written(opening[0], path, number))
            name, rest = (opening[1], "") if level else _titled(opening[1])
            entries[-1].parts["name"].append(plain(name))
            within, depth = under.setdefault(number, [rest]), level
        elif is_row and not has_headings:
            grid.append((number, re.split(r"(?<!\\)\|(?![^\[\]]*\]\])", line.strip().strip("|"))))
        elif level and (level <= depth or not has_headings):  # the entry is over
            within = preface if not entries else []
        else:
            within.append(line)
    for entry in entries:
        _sort(entry, under[entry.line])
    entries += _in_grid(grid, path)
    if len(entries) > MOST_ENTRIES:
        raise Malformed(f"{path} has over {MOST_ENTRIES:,} entries, which is the limit.")
    told = (plain(_BULLET.findall(line)[0][2]) for line in preface if not line.startswith("#"))
    return entries, re.sub(r"(?<=\S)\n(?=[a-z])", " ", "\n".join(filter(None, told)))


def _opening(line: str, is_title: bool) -> tuple[str, str] | None:
    """The address with which a line begins, or a title ends, and the rest of it."""
    if found := _OPENING.fullmatch(line):
        return found[1] + (found[2] or ""), found[3].strip("* ")
    if is_title and len(line) < 200 and (found := _CLOSING.fullmatch(line)):
        return found[2] + (found[3] or ""), found[1]
    return None


def _titled(text: str) -> tuple[str, str]:
    """Split off a name, which is the first few words if they are all in capitals."""
    found = _TITLE.fullmatch(text.replace("**", ""))
    words = found[1].split() if found else []
    is_name = (
        all(word[0].isupper() or word in _SMALL_WORDS for word in words) and 0 < len(words) < 7
    )
    if not found or not is_name or name_key(found[1]) in LABELS:
        return "", text
    return found[1], text if found[2][:1].islower() else found[2]


def _in_grid(grid: Iterable[tuple[int, list[str]]], path: Path) -> Iterator[Written]:
    """A row for each hex, under a header that has `Hex` in it."""
    heads: list[str] = []
    for number, written in grid:
        cells = [plain(cell.strip()) for cell in written]
        if any(name_key(cell) in _HEX_HEADS for cell in cells):
            heads = cells
            continue
        row = list(zip(heads, cells, strict=False))
        address = next((cell for head, cell in row if name_key(head) in _HEX_HEADS), "")
        if not address.strip(":- "):
            continue
        # A spreadsheet makes 101 of 0101.
        entry = Written(address.removesuffix(".0").zfill(4), path, number)
        for head, cell in row:
            label = LABELS.get(name_key(head))
            if label == "name" and entry.parts["name"]:
                label = None
            if cell and label == "name" and len(cell) > 60:
                name, rest = _titled(cell)
                entry.parts["name"].append(name)
                entry.parts["text"].append(rest)
            elif cell and name_key(head) not in _HEX_HEADS:
                entry.parts[label or "text"].append(cell if label else f"{head}: {cell}")
        yield entry


def _label(line: str) -> tuple[str, str]:
    """A line's label and the rest of it. One that we do not know stays in the Referee's text."""
    if not (found := _LEADING_LABEL.match(line)):
        return "", line
    label = LABELS.get(name_key(found[1] or found[2]))
    return (label, line[found.end() :]) if label else ("?", line)


def _sort(entry: Written, lines: Iterable[str]) -> None:
    """Put each line under its label. A label holds to the end of its paragraph or of the list
    beneath it, and a heading until the next."""
    section = label = "text"
    indent, is_open = 0, False
    for line in lines:
        if line.startswith("#"):
            title = plain(line.lstrip("# "))
            section = label = LABELS.get(name_key(title), "text")
            entry.parts["text"] += [] if name_key(title) in LABELS else [title]
            is_open = False
            continue
        spaces, bullet, rest = _BULLET.findall(line)[0]
        if not rest.strip("-*_ "):
            label, is_open = label if indent < 0 else section, False
            continue
        for n, piece in enumerate(_LATER_LABEL.split(rest)):
            own, piece = _label(piece)
            words = plain(piece).strip('"') if own in ("name", "terrain") else plain(piece)
            if own:
                # A label alone on its line heads the list that follows, even after a gap.
                label, indent = (
                    "text" if own == "?" else own,
                    len(spaces) if words or bullet else -1,
                )
            elif is_open and not bullet and not n:
                entry.parts[label][-1] += f" {words}"
                words = ""
            elif len(spaces) <= indent or (indent < 0 and not bullet and entry.parts[label]):
                label, indent = section, 0
            entry.parts[label] += [words] if words else []
            is_open = (
                bool(entry.parts[label])
                and bool(piece)
                and piece.rstrip("*_ ")[-1:] not in '.!?)"”'
            )


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark")


def plain(text: str) -> str:
    """Words without their markup, but for links and dice, which become calls."""
    if not re.search(r"[*_`<&\\]|\]\(", text):
        return " ".join(printable(text).split())
    from crawler.files.markdown_tables import words

    return words(_markdown().parseInline(text)[0])
