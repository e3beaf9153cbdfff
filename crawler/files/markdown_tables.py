"""Roll tables in Markdown."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token

from crawler.base.names import printable
from crawler.files import grids
from crawler.files.grids import Line, Read

_FRONT_MATTER = re.compile(r"\A\s*---\n.*?\n---\n", re.DOTALL)


def read(text: str, path: Path) -> list[Read]:
    """Every table in a file, each named by the heading above it."""
    text = _FRONT_MATTER.sub(lambda matter: "\n" * matter[0].count("\n"), text)
    found: list[Read] = []
    seen: Counter[str] = Counter()
    for headings, lines in _grids(MarkdownIt("commonmark").enable("table").parse(text)):
        if not any(lines[0].cells) and lines[1:] and not grids.is_range(lines[1].cells[0]):
            lines = lines[1:]  # the true header is the first row
        name = headings[-1] if headings else path.stem
        seen[name] += 1
        name += f" {seen[name]}" if seen[name] > 1 else ""
        tables = grids.read(name, lines[0].cells, lines[1:], path)
        for table in tables[:1]:
            table.aliases += [*headings, path.stem]
        found += tables
    return found


def _grids(tokens: list[Token]) -> Iterator[tuple[list[str], list[Line]]]:
    """Each table's rows, with the headings that it lies under."""
    headings: dict[str, str] = {}
    lines: list[Line] = []
    for token, following in pairwise([*tokens, Token("", "", 0)]):
        if token.type == "heading_open":
            headings = {tag: title for tag, title in headings.items() if tag < token.tag}
            headings[token.tag] = _words(following, links=False)
        elif token.type == "tr_open":
            lines.append(Line(token.map[0] + 1 if token.map else 0, []))
        elif token.type in ("th_open", "td_open"):
            lines[-1].cells.append(_words(following, links=token.type == "td_open"))
        elif token.type == "table_close":
            yield list(headings.values()), lines
            lines = []


def _words(inline: Token, links: bool) -> str:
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
        elif token.type == "code_inline" and links and token.content.startswith("dice:"):
            parts.append(f"[[{token.content.removeprefix('dice:').strip(' []')}]]")
        elif token.type == "html_inline":
            parts.append(" " if token.content.lower().startswith("<br") else "")
        else:
            parts.append(token.content)
    return " ".join(printable("".join(parts)).split())
