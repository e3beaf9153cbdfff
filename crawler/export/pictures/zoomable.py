"""The map for a screen, as pieces of SVG in layers. `map.js` pans it, zooms it and sizes its words.

The land comes in blocks of hexes, so that only a block that has changed need be sent again, and
only one that is in sight need be drawn.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Final

from crawler.base.hexes import Cell
from crawler.export.pictures import drawing, symbols
from crawler.export.pictures.pen import Pen, safe, use
from crawler.world.drawn_map import ROADS

_BLOCK: Final = 6
"""Hexes to a side."""


class Zoomable:
    """One map, from turn to turn. It keeps each block of land until that changes."""

    def __init__(self) -> None:
        self._sheet: object = None
        self._blocks: dict[str, tuple[list[Cell], list[Cell]]] = {}
        """The hexes of each, and their cells."""
        self._held: dict[str, object] = {}
        self._land: dict[str, str] = {}
        self._standing: object = None
        self._on_the_land: dict[str, str] = {}

    def pieces(self, pen: Pen) -> dict[str, str]:
        """Each under its layer's name, a slash and a name of its own."""
        chart = pen.chart
        drawing.check_drawable(chart)
        sheet = chart.grid, chart.corners, chart.terrains, chart.fogged or list(chart.hexes)
        if sheet != self._sheet:
            self._sheet, self._held = sheet, {}
            self._land = {f"numbers/{block}": svg for block, svg in numbers(pen).items()}
            self._blocks = {
                block: (centres, [cell for each in centres for cell in pen.grid.cells_of(each)])
                for block, centres in _blocks(pen, chart.drawn_hexes()).items()
            }
        for block, (centres, cells) in self._blocks.items():
            seen = None if chart.seen is None else [cell in chart.seen for cell in cells]
            held = [*map(chart.hexes.get, centres)], [*map(chart.cells.get, cells)], seen
            if held != self._held.get(block):
                self._held[block] = held
                land = pen.ground(centres) + _hatching(pen, centres)
                land += pen.rims(centres, drawing.BORDER)
                self._land[f"land/{block}"] = _boxed(pen, centres, land)
                self._land[f"rough/{block}"] = _boxed(pen, centres, _rough(pen, centres))
        standing = sheet, chart.stretches, chart.sites, [*map(chart.cells.get, chart.sites)]
        if standing != self._standing:
            self._standing, self._on_the_land = standing, _on_the_land(pen)
        changing = {
            "shapes/": shapes(pen, drawing.terrains(chart)),
            "marks/": drawing.journey(pen),
            "legend/": legend(pen),
        }
        return self._land | changing | self._on_the_land


def _rough(pen: Pen, centres: list[Cell]) -> str:
    """A colour to a hex, for when so many are in sight that their symbols would be slow."""
    chart, parts = pen.chart, []
    for centre in centres:
        main = chart.hexes.get(centre)
        fill = f' fill="{chart.terrains[main].colour}"' if main else ' class="unknown"'
        parts.append(use("hex", pen.at(centre), fill))
    return "".join(parts)


def _on_the_land(pen: Pen) -> dict[str, str]:
    """Lines, sites and their names."""
    chart, parts = pen.chart, {}
    for kind, svg in drawing.lines(pen).items():
        parts[f"{'roads' if kind in ROADS else 'rivers'}/{kind}"] = svg
    for block, cells in _blocks(pen, chart.sites).items():
        sites = "".join(pen.site(cell, chart.sites[cell].kind) for cell in cells)
        parts[f"sites/{block}"] = _boxed(pen, cells, sites)
        parts[f"names/{block}"] = "".join(name(pen, c, chart.sites[c].name) for c in cells)
    longest = {s.name: s for s in sorted(chart.stretches, key=lambda s: len(s.cells)) if s.name}
    parts["names/lines"] = "".join(
        name(pen, cells[len(cells) // 2], words, "road" if kind in ROADS else "river")
        for kind, words, cells in longest.values()
    )
    return parts


def shapes(pen: Pen, terrains: Iterable[str], sites: Iterable[str] = ()) -> str:
    """What the other pieces use, and the sheet that they lie on."""
    box, kinds = pen.bounds, [*sites, *(site.kind for site in pen.chart.sites.values())]
    size = f'width="{box.width:.0f}" height="{box.height:.0f}"'
    return (
        f"{pen.definitions(terrains, kinds)}{symbols.HATCHING}"
        f'<rect class="sheet" x="{box.left:.0f}" y="{box.top:.0f}" {size} fill="none" '
        f'data-hex-width="{2 * pen.reach:.0f}"/>'
    )


def name(pen: Pen, cell: Cell, words: str, kind: str = "") -> str:
    at = pen.at(cell)
    kind = kind or ("town" if pen.chart.cells.get(cell) == "settlement" else "site")
    place = f'x="{at.real:.0f}" y="{at.imag + 9:.0f}" dy="1em"'
    return words and f'<text class="{kind}" {place}>{safe(words[:40])}</text>'


def numbers(pen: Pen) -> dict[str, str]:
    """Each hex's number, by block. Every fifth is a `mile` post, which is the last to be hidden."""

    def number(centre: Cell) -> str:
        hex_, at = pen.grid.locate(centre), pen.at(centre) - pen.reach * 0.4j
        post = "" if hex_.column % 5 or hex_.row % 5 else ' class="mile"'
        return f'<text x="{at.real:.0f}" y="{at.imag:.0f}"{post}>{hex_}</text>'

    blocks = _blocks(pen, pen.chart.drawn_hexes()).items()
    return {block: _boxed(pen, cells, "".join(map(number, cells))) for block, cells in blocks}


def legend(pen: Pen) -> str:
    """As HTML, drawn with the map's own shapes."""
    keys = [(words, drawn(0j)) for words, drawn in drawing.keys(pen)]
    if pen.chart.seen is not None:
        keys.append(("the party's fog", use("cell", 0j, symbols.HATCHED)))
    return "".join(
        f'<span><svg viewBox="-16 -16 32 32" aria-hidden="true" {drawing.STYLE}>{svg}</svg>'
        f"{safe(words)}</span>"
        for words, svg in keys
    )


def _blocks(pen: Pen, cells: Iterable[Cell]) -> dict[str, list[Cell]]:
    blocks = defaultdict(list)
    for cell in cells:
        column, row = pen.grid.locate(cell)
        blocks[f"{column // _BLOCK} {row // _BLOCK}"].append(cell)
    return blocks


def _boxed(pen: Pen, cells: list[Cell], svg: str) -> str:
    xs, ys = zip(*((point.real, point.imag) for point in map(pen.at, cells)), strict=True)
    box = min(xs) - pen.reach, min(ys) - pen.reach, max(xs) + pen.reach, max(ys) + pen.reach
    return f'<g data-box="{" ".join(f"{side:.0f}" for side in box)}">{svg}</g>'


def _hatching(pen: Pen, centres: list[Cell]) -> str:
    if (seen := pen.chart.seen) is None:
        return ""
    parts = []
    for centre in centres:
        unseen = [cell for cell in pen.grid.cells_of(centre) if cell not in seen]
        is_whole = len(unseen) == pen.grid.size
        parts += [use("hex", pen.at(centre))] if is_whole else [pen.outline(c, "") for c in unseen]
    return f"<g{symbols.HATCHED}>{''.join(parts)}</g>"
