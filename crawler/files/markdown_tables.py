"""Roll tables in Markdown, as Obsidian and rulebooks have them: in grids, and in lists."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Final, Literal
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token

from crawler.base.errors import Malformed
from crawler.base.names import name_key, printable
from crawler.base.notation import Notation
from crawler.files import columns, grids, pasted, ranges
from crawler.files.columns import GridLine
from crawler.files.grids import Read

_NOT_TEXT: Final = re.compile(r"\A\s*---\n.*?\n---\n|%%.*?%%", re.DOTALL)
_BLOCK_ID: Final = re.compile(r"[> ]*\^([\w-]+)\s*")
_ROLLER: Final = re.compile(
    r"dice[-+]?(?:mod)?:\s*(\d*)(?:\[\[(.+?)\]\]|\[[^\]]*\]\((.+?)\))(?:\|(.+))?"
)


@dataclass
class _Grid:
    headings: list[str]
    caption: str
    """The paragraph just above it."""
    lines: list[GridLine]
    block_id: str = ""
    kind: Literal["grid", "list", "paragraph"] = "grid"


def read(text: str, path: Path) -> list[Read]:
    """Every table in a file, each named by the heading above it, or else by its block id."""
    text = _NOT_TEXT.sub(lambda skipped: "\n" * skipped[0].count("\n"), text)
    # As a rule line, a block id ends what it names, where it would otherwise be one more row.
    lines = text.split("\n")
    ids = {n: mark[1] for n, line in enumerate(lines) if (mark := _BLOCK_ID.fullmatch(line))}
    text = "\n".join("***" if n in ids else line for n, line in enumerate(lines))
    tokens = MarkdownIt("commonmark").enable("table").parse(text)
    found = [grid for grid in _grids(tokens, ids) if _make_rows(grid)]
    if not found and "<table" in text.lower():
        raise Malformed(f"{path} has its tables in HTML, which Hexcrawler does not read.")
    paths = [list(map(grids.name_in, grid.headings)) for grid in found]
    sections = Counter(map(tuple, paths))
    namesakes = Counter(name_key(section[-1]) for section in sections if section)
    reads = []
    for grid, headings in zip(found, paths, strict=True):
        last = name_key(headings[-1]) if headings else ""
        is_part = namesakes[last] > 1 or grids.is_circumstance(last)
        name = ": ".join(headings[-2 if is_part else -1 :])
        if not name or sections[tuple(headings)] > 1:
            name = grid.block_id or name or path.stem
        header, *body = grid.lines
        if grid.kind == "grid" and body and not any(header.cells):
            # Markdown must have a header, so people leave it empty and put theirs below.
            header, *body = grid.lines if columns.is_range(body[0].cells[0]) else body
        nested = ["#".join(headings[n:]) for n in range(len(headings))]
        own = [*grid.headings, *headings, *nested, path.stem, f"^{grid.block_id}"]
        for table in grids.read(name, header.cells, body, path, _above(grid)):
            table.aliases += own if table.rank else [f"{grid.block_id}#{n}" for n in table.aliases]
            reads.append(table)
    return reads


def _above(grid: _Grid) -> list[str]:
    return [grid.caption, *grid.headings[-1:]]


def _make_rows(grid: _Grid) -> bool:
    """Give a list or a paragraph the lines of a grid, and say whether it is a table at all.

    It is if its lines have ranges. So is a list with a block id, or dice that fit its items.
    """
    if grid.kind == "grid":
        return True
    items = [GridLine(n, cells[1:]) for n, cells in grid.lines]
    dice = [Notation(named) for text in _above(grid) for named in columns.dice_in(text)]
    above, rows = pasted.parted(items, _above(grid))
    is_bulleted = not any(line.cells[0] for line in grid.lines)
    if rows and (grid.kind == "paragraph" or (dice and is_bulleted and len(rows) == len(items))):
        grid.caption, grid.lines = above[0], [GridLine(0, ["Roll", ""]), *rows]
        return True
    grid.lines = [GridLine(0, [""]), *items]
    fits = any(len(ranges.totals(each)) == len(items) for each in dice)
    return grid.kind == "list" and (bool(grid.block_id) or fits)


def _grids(tokens: list[Token], ids: dict[int, str]) -> Iterator[_Grid]:
    headings, caption, grid, lists = dict[str, str](), "", None, 0
    for token, following in pairwise([*tokens, Token("", "", 0)]):
        line = token.map[0] if token.map else 0
        if token.type == "heading_open":
            headings = {tag: title for tag, title in headings.items() if tag < token.tag}
            headings[token.tag], caption = words(following, links=False), ""
        elif token.type == "table_open" or (token.type.endswith("list_open") and not lists):
            grid = _Grid(list(headings.values()), caption, [])
            grid.kind = "grid" if token.type == "table_open" else "list"
        elif grid is None:
            if token.type == "inline" and following.type == "paragraph_close":
                said = enumerate(words(token, breaks="\n").split("\n"), line + 1)
                lines = [GridLine(n, ["", each]) for n, each in said]
                yield _Grid(list(headings.values()), caption, lines, kind="paragraph")
                caption = words(token, links=False)
        elif token.type == "tr_open" or (token.type == "list_item_open" and lists == 1):
            grid.lines.append(GridLine(line + 1, [token.info, ""] if grid.kind == "list" else []))
        elif token.type == "inline" and grid.kind == "list":
            grid.lines[-1].cells[1] = f"{grid.lines[-1].cells[1]} {words(token)}".strip()
        elif token.type == "inline":
            grid.lines[-1].cells.append(words(token, links=following.type == "td_close"))
        elif token.type == "table_close" or (token.type.endswith("list_close") and lists == 1):
            grid.block_id = ids.get(following.map[0], "") if following.map else ""
            yield grid
            grid, caption = None, ""
        lists += token.nesting if token.tag in ("ol", "ul") else 0


def words(inline: Token, links: bool = True, breaks: str = " ") -> str:
    """A cell's text, with links and inline dice as calls and all other markup gone."""
    parts: list[str] = []
    in_link = False
    for token in inline.children or []:
        target = unquote(str(token.attrs.get("href", "")))
        if token.type == "link_open" and links and not re.match(r"https?:|mailto:|$", target):
            parts.append(f"[[{re.sub(r'[][|]', '', target)}|")
            in_link = True
        elif token.type == "link_close" and in_link:
            parts.append("]]")
            in_link = False
        elif token.type == "code_inline" and links and re.match(r"dice[-+]?(mod)?:", token.content):
            parts.append(_roller(token.content))
        elif token.type == "html_inline":
            parts.append(" " if token.content.lower().startswith("<br") else "")
        else:
            parts.append(breaks if token.type.endswith("break") else token.content)
    return "\n".join(" ".join(printable(line).split()) for line in "".join(parts).split("\n"))


def _roller(code: str) -> str:
    """Obsidian's Dice Roller: `dice: 2d6`, `dice: 2[[Note^id]]` or `dice: [[Note^id]]|Column`."""
    if found := _ROLLER.fullmatch(code.strip()):
        column = "" if found[4] in (None, "nodice", "noform") else f"#{found[4]}"
        call = f"[[{found[2] or unquote(found[3])}{column}]]"
        return ", ".join([call] * min(int(found[1][:2] or 1), 20))
    return f"[[{code.partition(':')[2].partition('|')[0].strip(' []')}]]"
