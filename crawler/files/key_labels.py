"""Sorting an entry's words under their labels, and parting what is told from the Referee's asides.

When in doubt, words go to the Referee.
"""

import re
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Final

from crawler.base.names import name_key, printable
from crawler.files.columns import is_range

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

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
        "text": "note notes description",
    }.items()
    for word in words.split()
}

_LISTS: Final = ("rumours", "people", "work", "wares", "treasure")
"""The labels under which each row of a grid is one more."""

_PRIVATE: Final = r"secret(?:s|ly)?|gm|dm|referee|spoilers?|truth|twist"
_BULLET: Final = re.compile(r"(\s*)((?:>\s*)*)((?:[-*+]|\d{1,2}[.)])\s+)?(.*)")
_LEADING_LABEL: Final = re.compile(
    r"(?:\[!(\w+)\][-+]?"  # an Obsidian callout
    r"|[*_]*([A-Za-z][\w' ]{0,20}?)(?: \(\d*d\d+\))?[*_]*(?:::?|\.\*\*)[*_]*)(?:\s+|$)"
)
_CAPITALISED: Final = "|".join(word.capitalize() for word in LABELS if LABELS[word] != "name")
_LATER_LABEL: Final = re.compile(rf"\s(?=[*_]*(?:{_CAPITALISED}|NPCs?)[*_]*:[*_]*\s)")
_BRACKETED: Final = re.compile(
    r"\s?(?:\((?!\d+\))((?:[^()]|\([^()]*\))*)\)?|\[([^\[\]]*)\]?|\|\|(.*?)\|\||~~(.*?)~~|#([a-z][\w/-]*))"
)
_ASIDE_BEGINS: Final = re.compile(
    rf"(?i)\b(?=(?:{_PRIVATE}|true|false|actually)(?:'s)?(?: \w+)?:|secretly\b)"
    r"|[—–-] (?=(?:true|false|untrue|partly)\b)"
)


def unbulleted(line: str) -> str:
    return str(_BULLET.findall(line)[0][3])


def cells_of(row: str) -> list[str]:
    """Those of a row of a Markdown grid."""
    return [plain(cell) for cell in re.split(r"(?<!\\)\|(?![^\[\]]*\]\])", row.strip().strip("|"))]


def label_of(line: str) -> tuple[str, str]:
    """A line's label, and the rest of it. One that we do not know is `?`, and stays in the line."""
    if not (found := _LEADING_LABEL.match(line)):
        return "", line
    label = LABELS.get(name_key(found[1] or found[2]))
    return (label, line[found.end() :]) if label else ("?", line)


def split_asides(text: str) -> tuple[str, str]:
    """What the players hear of some words, and the rest: whatever is in brackets, struck out or
    tagged, and all that follows a mark such as `GM note:`."""
    asides = ["".join(groups) for groups in _BRACKETED.findall(text)]
    told, *after = _ASIDE_BEGINS.split(_BRACKETED.sub("", text), maxsplit=1)
    return told.strip(" —–-,"), "; ".join(filter(None, map(str.strip, [*after, *asides])))


def sort(parts: dict[str, list[str]], lines: Iterable[str]) -> None:
    """Put each line under its label. A label holds to the end of its paragraph or of the list
    beneath it, and a heading until the next. Under a private one, no other label counts."""
    sorter = _Sorter(parts)
    for line in lines:
        if re.match(r"#+ ", line):
            sorter.heading(len(line) - len(line.lstrip("#")), plain(line.lstrip("# ")))
        else:
            sorter.line(*_BULLET.findall(line)[0])


class _Sorter:
    def __init__(self, parts: dict[str, list[str]]) -> None:
        self.parts = parts
        self.section = self.label = "text"
        self.private_level = 0
        """That of a private heading, while it holds."""
        self.is_private = False
        self.depth = 0
        """How far in the label stands. What is further in is under it."""
        self.is_empty = self.is_open = self.in_grid = False

    def heading(self, level: int, title: str) -> None:
        if self.private_level and level > self.private_level:
            self.parts[self.section].append(title)
            return
        label = LABELS.get(name_key(re.sub(r"\(.*", "", title)))
        self.section = self.label = label or "text"
        self.parts["text"] += [] if label else [title]
        self.private_level = level if re.search(rf"(?i)\b({_PRIVATE})\b", title) else 0
        self.is_private = self.is_empty = self.is_open = False

    def line(self, spaces: str, quoted: str, bullet: str, rest: str) -> None:
        depth = len(spaces) + len(quoted) + bool(bullet)
        was_in_grid, self.in_grid = self.in_grid, rest.startswith("|") and rest[:2] != "||"
        if self.in_grid:
            self._row(rest, is_header=not was_in_grid)
        elif rest.strip("-*_ "):
            is_callout = rest.startswith("[!")
            self._words(rest, -1 if is_callout else depth, bool(bullet), bool(quoted))
        else:
            self.is_open = False

    def _row(self, row: str, is_header: bool) -> None:
        self.is_open = False
        if not row.strip("|-: "):
            return
        if self.label not in _LISTS or self.is_private or self.private_level:
            self.parts["text"].append(" — ".join(cells_of(row)))
        elif not is_header and (cells := [c for c in cells_of(row) if c and not is_range(c)]):
            # Its other columns may say what is true, so they are the Referee's.
            self.parts[self.label].append(" ".join([cells[0], *(f"({c})" for c in cells[1:])]))

    def _words(self, text: str, depth: int, is_item: bool, is_quoted: bool) -> None:
        is_under = depth > max(self.depth, 0) and (self.depth >= 0 or is_quoted)
        for n, piece in enumerate(_LATER_LABEL.split(text)):
            own, rest = label_of(piece)
            runs_on = self.is_open and not (is_item or own)
            if not (n or is_under or runs_on or (self.is_empty and not own)):
                self.label, self.is_private, self.depth = self.section, False, depth
            if own and not (self.is_private or self.private_level):
                self.label, self.depth = "text" if own == "?" else own, depth
                self.is_private = bool(re.match(rf"(?i)\W*({_PRIVATE})\b", piece))
                # A list is not under a told label that has its words already.
                self.depth += bool(rest) and not (is_item or self.is_private or depth < 0)
                piece = rest
            words, parts = plain(piece), self.parts[self.label]
            if runs_on and parts:
                parts[-1] += f" {words}"
            elif words:
                parts.append(words.strip('"') if self.label in ("name", "terrain") else words)
            self.is_empty = not words or words.endswith(":")
            self.is_open = not self.is_empty and words[-1] not in '.!?)"”'


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark")


def plain(text: str) -> str:
    """Words without their markup, but for links and dice, which become calls."""
    text = re.sub(r"!\[\[[^\]]*\]\]", "", text)  # a picture, or another note set into this one
    if not re.search(r"[*_`<&\\]|\]\(", text):
        return " ".join(printable(text).split())
    from crawler.files.markdown_tables import words

    return words(_markdown().parseInline(text)[0])
