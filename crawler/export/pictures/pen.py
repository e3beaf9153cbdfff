"""The parts of a map, each as a piece of SVG."""

import cmath
import math
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import pairwise, starmap
from typing import Final, NamedTuple
from zlib import crc32

from crawler.base.hexes import STEPS, Cell, Hex
from crawler.base.names import printable
from crawler.engine.chart import Chart
from crawler.export.pictures import symbols
from crawler.export.pictures.labels import Box
from crawler.export.pictures.symbols import FOG, INK, PAPER

STEP: Final = 26
_ON_A_WHOLE_HEX: Final = (-17 + 1j, 17 + 1j, 16j)
_MARGIN: Final = 30


def xy(point: complex) -> str:
    return f"{point.real:.1f} {point.imag:.1f}"


def use(symbol: str, point: complex, more: str = "") -> str:
    return f'<use href="#{symbol}" x="{point.real:.1f}" y="{point.imag:.1f}"{more}/>'


class Stamp(NamedTuple):
    """A shape that a map repeats many times, at one of its places. `use` makes SVG of it."""

    symbol: str
    point: complex
    more: str = ""


def safe(words: str) -> str:
    return escape(printable(words).replace("\ufffe", "").replace("\uffff", ""))


def text(words: str, point: complex, size: float, more: str = "") -> str:
    """Words centred on a point."""
    place = f'x="{point.real:.0f}" y="{point.imag + size * 0.35:.0f}"'
    return f'<text {place} font-size="{size}"{more}>{safe(words)}</text>'


def label(
    words: str, point: complex, size: float, style: str = f'fill="{INK}"', halo: str = PAPER
) -> str:
    """Words with a halo, so that they read over anything."""
    outline = f'stroke="{halo}" stroke-width="{size * 0.32:.1f}" paint-order="stroke"'
    return text(words, point, size, f" {style} {outline}")


class Pen:
    def __init__(self, chart: Chart) -> None:
        self.chart, self.grid = chart, chart.grid
        self._step = STEP if self.grid.radius else 2.4 * STEP  # a whole hex needs room for a name
        turn = cmath.rect(self._step / math.sqrt(3), self.grid.tilt)
        # Corner n lies before side n, going clockwise from the north-east side.
        self._corners = [turn * cmath.rect(1, math.radians(60 * n - 90)) for n in range(6)]
        # Of its name alone, since its place in the list would tell of terrains in the fog.
        self._numbers = {name: crc32(name.encode()) for name in chart.terrains}
        self.reach = self._step * (self.grid.radius + 0.65)
        first, last = chart.corners
        tops = [
            self.hex_at(Hex(c, first.row))
            for c in (first.column, min(first.column + 1, last.column))
        ]
        ends = [
            self.hex_at(Hex(c, last.row)) for c in (last.column, max(last.column - 1, first.column))
        ]
        edge = self.reach + _MARGIN
        self.bounds = Box(
            tops[0].real - edge,
            min(point.imag for point in tops) - edge,
            ends[0].real + edge,
            max(point.imag for point in ends) + edge,
        )

    def at(self, cell: Cell) -> complex:
        return self.grid.point(cell) * self._step

    def under(self, point: complex) -> Cell:
        return self.grid.cell_under(point / self._step)

    def outline(self, cell: Cell, more: str) -> str:
        return use("cell" if self.grid.radius else "hex", self.at(cell), more)

    def hex_at(self, hex_: Hex) -> complex:
        return self.at(self.grid.centre(hex_))

    def _sides(self, outer: bool) -> list[tuple[complex, complex]]:
        """The sides of a hex's sub-hexes: those on its rim, or else those within it."""
        offsets = set(self.grid.offsets)
        return [
            (self.at(cell) + self._corners[way], self.at(cell) + self._corners[(way + 1) % 6])
            for cell in self.grid.offsets
            for way, step in enumerate(STEPS)
            if (cell + step not in offsets) == outer and (outer or way < 3)
        ]

    def _rim(self) -> str:
        sides = self._sides(outer=True)
        points = [sides[0][0]]
        for _ in sides[1:]:
            points.append(min(sides, key=lambda side: abs(side[0] - points[-1]))[1])
        return f"M{'L'.join(map(xy, points))}Z"

    def definitions(self, terrains: Iterable[str], sites: Iterable[str]) -> str:
        """The shapes that the other parts use. Only those named are defined, since the list
        would otherwise tell what lies in the fog."""
        small = [corner * STEP / self._step for corner in self._corners]
        cell, rim = f"M{'L'.join(map(xy, small))}Z", self._rim()
        inner = "".join(f"M{xy(a)}L{xy(b)}" for a, b in self._sides(outer=False))
        faint = 'stroke="#fff" stroke-opacity=".55" stroke-width=".7"'
        parts = [
            f'<path id="cell" d="{cell}"/><path id="hex" d="{rim}"/>',
            f'<path id="rim" d="{rim}" fill="none"/>',
            f'<g id="fog"><path d="{rim}" fill="{FOG}"/><path d="{inner}" {faint}/></g>',
            *(f'<g id="{name}">{shape}</g>' for name, shape in symbols.MARKERS.items()),
            *(f'<g id="{self.site_id(kind)}">{_site_shape(kind)}</g>' for kind in _distinct(sites)),
        ]
        for name in sorted(set(terrains)):
            terrain, n = self.chart.terrains[name], self._numbers[name]
            icon = symbols.TERRAIN.get(terrain.icon, "")
            bare = () if terrain.haven else _ON_A_WHOLE_HEX  # a town has its own symbol
            spots = map(self.at, self.grid.offsets) if self.grid.radius else bare
            icons = "".join(use(f"i{n}", spot) for spot in spots)
            parts += [
                f'<g id="i{n}">{icon}</g>',
                f'<g id="c{n}"><path d="{cell}" fill="{terrain.colour}" {faint}/>{icon}</g>',
                f'<g id="h{n}"><path d="{rim}" fill="{terrain.colour}"/>'
                f'<path d="{inner}" {faint}/>{icons}</g>',
            ]
        return f"<defs>{''.join(parts)}</defs>"

    def site_id(self, kind: str) -> str:
        return f"s-{kind if kind in symbols.SITES else 'other'}"

    def cell(self, cell: Cell, terrain: str) -> Stamp:
        return Stamp(f"{'c' if self.grid.radius else 'h'}{self._numbers[terrain]}", self.at(cell))

    def swatch(self, terrain: str, point: complex) -> str:
        return use(f"c{self._numbers[terrain]}", point)

    def wash(self, centre: Cell, terrain: str) -> Stamp:
        """A hex of which only the main terrain is known."""
        colour = self.chart.terrains[terrain].colour
        return Stamp("hex", self.at(centre), f' fill="{colour}" fill-opacity=".4"')

    def ground(self, centres: Iterable[Cell]) -> str:
        return "".join(starmap(use, self.stamps(centres)))

    def stamps(self, centres: Iterable[Cell]) -> Iterator[Stamp]:
        """The terrain of some hexes, or the fog on them."""
        chart, offsets = self.chart, self.grid.offsets
        for centre in centres:
            main = chart.hexes.get(centre)
            shown = {c: chart.cells[c] for o in offsets if (c := centre + o) in chart.cells}
            if main and len(shown) == len(offsets):
                yield Stamp(f"h{self._numbers[main]}", self.at(centre))
                yield from (self.cell(cell, name) for cell, name in shown.items() if name != main)
                continue
            if chart.fogged:
                yield Stamp("fog", self.at(centre))
            if main:
                yield self.wash(centre, main)
            yield from starmap(self.cell, shown.items())

    def rims(self, centres: Iterable[Cell], stroke: str) -> str:
        return f"<g {stroke}>{''.join(use('rim', self.at(centre)) for centre in centres)}</g>"

    def curve(self, cells: Sequence[Cell]) -> str:
        """A path through some sub-hexes that rounds each corner."""
        points = [self.at(cell) for cell in cells]
        if len(points) == 1:
            return f"M{xy(points[0] - 4)}h8"
        middles = [(a + b) / 2 for a, b in pairwise(points)]
        bends = (f"Q{xy(at)} {xy(to)}" for at, to in zip(points[1:], middles[1:], strict=False))
        return f"M{xy(points[0])}L{xy(middles[0])}{''.join(bends)}L{xy(points[-1])}"

    def line(self, kind: str, path: str) -> str:
        stroke, casing = symbols.LINES.get(kind, symbols.OTHER_LINE)
        return stroked(path, casing, stroke)

    def site(self, cell: Cell, kind: str) -> str:
        return use(self.site_id(kind), self.at(cell))

    def barrier(self, a: Cell, b: Cell) -> str:
        way = STEPS.index(b - a)
        ends = (self.at(a) + self._corners[(way + n) % 6] for n in (0, 1))
        return stroked(f"M{'L'.join(map(xy, ends))}", symbols.SHUT)

    def rulers(self) -> str:
        """Column numbers above and below, and row numbers to either side."""
        (first, last), box = self.chart.corners, self.bounds
        parts = []
        for column in range(first.column, last.column + 1):
            x = self.hex_at(Hex(column, first.row)).real
            parts += [
                text(f"{column:02}", complex(x, y), 12) for y in (box.top + 14, box.bottom - 14)
            ]
        for row in range(first.row, last.row + 1):
            for column, x in ((first.column, box.left + 14), (last.column, box.right - 14)):
                parts.append(text(f"{row:02}", complex(x, self.hex_at(Hex(column, row)).imag), 12))
        return f'<g fill="#7a6f60">{"".join(parts)}</g>'


def stroked(path: str, *strokes: str) -> str:
    """A path drawn with each stroke in turn, the last on top."""
    return "".join(f'<path d="{path}" fill="none" {each}/>' for each in strokes if path and each)


def _distinct(kinds: Iterable[str]) -> list[str]:
    return sorted({kind if kind in symbols.SITES else "" for kind in kinds})


def _site_shape(kind: str) -> str:
    return symbols.SITES.get(kind, symbols.OTHER_SITE)
