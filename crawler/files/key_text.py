"""A hex key as it is written, in Markdown, plain text, a spreadsheet or a folder of notes.

This finds each entry. `key_labels.py` sorts its words, and `keys.py` gives them their meaning.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Final

from crawler.base.disk import is_folder
from crawler.base.errors import Malformed
from crawler.base.names import name_key
from crawler.files import foreign
from crawler.files.findings import at_line
from crawler.files.key_labels import LABELS, cells_of, label_of, plain, sort, unbulleted

MOST_ENTRIES: Final = 100_000

_ADDRESS: Final = r"(-?\d{1,4}\.-?\d{1,4}|-?\d\d-?\d\d)(/\d\d?)?(?![\d'’a-z]|-\d\d-)"
_OPENING: Final = re.compile(rf"(?i)\W{{0,4}}?(?:hex[ :#]*)?{_ADDRESS}[\s*_)\].:,—–-]*(.*)")
_CLOSING: Final = re.compile(rf"(?i)(.*?)[\s,—–-]*[(\[]?(?:hex )?{_ADDRESS}[)\]]?")
_HEX_HEADS: Final = ("hex", "hexes", "address", "coordinates", "coords", "hexnumber", "hexno")
_TITLE: Final = re.compile(r"((?:(?:St|Mt)\. |[^.,:;(—–]){1,60}?)(?:[.,:;]\s+|\s[—–-]\s|\.?$)(.*)")
_SMALL_WORDS: Final = frozenset(
    ["of", "the", "and", "in", "on", "at", "by", "under", "over", "to", "a"]
)


@dataclass
class Written:
    """One entry's words, by label."""

    address: str
    """Empty for a section that has only a name."""
    file: Path
    line: int
    parts: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    is_hidden: bool = False
    """Its name is marked `(hidden)`."""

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
        opening = _opening(f"{stated[1]} {note.stem}" if stated else note.stem, True)
        if opening := opening or (re.search(r"Landmark\W*:", text) and ("", note.stem)):
            entries.append(entry := Written(opening[0], note, 0))
            entry.parts["name"].append((_opening(note.stem, True) or ("", note.stem))[1])
            front = [
                line
                for line in _front_matter(text).split("\n")
                if label_of(line)[0] in LABELS.values()
            ]
            lines = (line for line in _body(text).split("\n") if not line.startswith("# "))
            sort(entry.parts, [*front, "", *lines])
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
            grid.append((number, cells_of(line)))
        elif level and entries and (level <= depth or not has_headings):
            entries.append(Written("", path, number))
            entries[-1].parts["name"].append(plain(line[level:]))
            within = under.setdefault(number, [])
        else:
            within.append(line)
    for entry in entries:
        sort(entry.parts, under[entry.line])
    entries += _in_grid(grid, path)
    if len(entries) > MOST_ENTRIES:
        raise Malformed(f"{path} has over {MOST_ENTRIES:,} entries, which is the limit.")
    told = (plain(unbulleted(line)) for line in preface if not line.startswith("#"))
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
    for number, cells in grid:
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
