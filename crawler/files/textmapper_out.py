"""Text Mapper maps: writing them."""

import html
from collections.abc import Iterator
from typing import Final

from crawler.base import hexes
from crawler.base.hexes import Cell, Hex
from crawler.content.rulebook import Rulebook
from crawler.files.textmapper import HIDDEN, SIZE_COMMENT
from crawler.world.drawn_map import SETTLEMENT, DrawnMap

_LETTERING: Final = [
    'default attributes fill="none" stroke="#555" stroke-width="3"',
    'text font-size="18pt" dy="15px"',
    'label font-size="20pt" dy="5px"',
    'glow stroke="white" stroke-width="5pt"',
]
_STROKES: Final = {
    "road": 'stroke="#7a4f24" stroke-width="9"',
    "trail": 'stroke="#7a4f24" stroke-width="6" stroke-dasharray="14 10"',
    "river": 'stroke="#3f7fb5" stroke-width="9"',
}


def write(drawn: DrawnMap, rulebook: Rulebook) -> str:
    """Text that Text Mapper draws, and that reads back as the same sheet."""
    grid = hexes.grid(drawn.sub_hexes)
    lines = [f"{SIZE_COMMENT} {drawn.sub_hexes}", ""]
    for centre in sorted(drawn.hexes, key=grid.locate):
        lines += _hex(drawn, rulebook, centre)
    lines.append("")
    for line in drawn.lines:
        points = _points([grid.locate(at) for at in (line.hexes * 2)[: max(2, len(line.hexes))]])
        # Text Mapper takes a line's first word for its kind, and allows no other before its label.
        hidden = f" {HIDDEN}" if line.hidden else ""
        lines.append(f"{points} {_word(line.kind)}{_label(line.name)}{hidden}")
    lines += ["", *_styles(drawn, rulebook)]
    if drawn.credit:
        lines.append(
            f'license <text x="50" y="-15" font-size="15pt">{_escaped(drawn.credit)}</text>'
        )
    return "\n".join(lines) + "\n"


def _points(run: list[Hex]) -> str:
    if not any("." in str(hex_) for hex_ in run):
        return "-".join(map(str, run))
    # If one point of a line is dotted, Text Mapper needs them all so, and each with a level.
    return "-".join(".".join(f"{n:0{2 + (n < 0)}}" for n in (*hex_, 0)) for hex_ in run)


def _hex(drawn: DrawnMap, rulebook: Rulebook, centre: Cell) -> Iterator[str]:
    grid = hexes.grid(drawn.sub_hexes)
    address, main = str(grid.locate(centre)), drawn.hexes[centre]
    yield f"{address} {_word(main)}{_features(drawn, centre)}"
    for part, cell in enumerate(grid.cells_of(centre)):
        site = drawn.sites.get(cell)
        is_settled = site and site.kind in rulebook.words.settlements and not site.hidden
        implied = SETTLEMENT if is_settled else main
        terrain = drawn.patches.get(cell, main)
        words = ("" if terrain == implied else f" {_word(terrain)}") + (
            _features(drawn, cell) if part else ""
        )
        if words:
            yield f"{address}/{part}{words}"


def _features(drawn: DrawnMap, cell: Cell) -> str:
    site, region = drawn.sites.get(cell), drawn.regions.get(cell)
    said = region, site and site.hidden and HIDDEN, site and site.kind
    words = "".join(f" {_word(word)}" for word in said if word)
    return words + _label(site.name if site else "")


def _word(name: str) -> str:
    return "-".join(name.split())


def _label(name: str) -> str:
    return f' "{_escaped(name)}"' if name else ""


def _escaped(text: str) -> str:
    # Text Mapper copies labels into its SVG through sprintf, and takes any quote to end one.
    marks = {ord(mark): f"&#{ord(mark)};" for mark in '"“”„%'}
    return html.escape(text, quote=False).translate(marks)


def _styles(drawn: DrawnMap, rulebook: Rulebook) -> Iterator[str]:
    yield from _LETTERING
    for name in sorted({*drawn.hexes.values(), *drawn.patches.values()}):
        yield f'{_word(name)} attributes fill="{rulebook.terrains[name].colour}"'
    for kind in sorted({site.kind for site in drawn.sites.values() if site.kind}):
        shape = (
            "circle r='18'" if kind in rulebook.words.settlements else "path d='M-18,14H18L0,-18Z'"
        )
        yield f"{_word(kind)} xml <{shape} fill='#333'/>".replace("'", '"')
    for kind in sorted({line.kind for line in drawn.lines}):
        stroke = _STROKES.get(kind, 'stroke="#555" stroke-width="4"')
        yield f'{_word(kind)} path attributes {stroke} fill-opacity="0"'
