"""A whole map as one drawing."""

from collections.abc import Callable, Iterator
from functools import partial
from html import escape
from itertools import pairwise
from typing import Final, NamedTuple

from crawler.base.errors import Refusal
from crawler.base.hexes import STEPS, Cell
from crawler.base.words import count
from crawler.engine.chart import Chart
from crawler.export.pictures import symbols
from crawler.export.pictures.labels import Box, Room, text_width
from crawler.export.pictures.pen import Pen, label, stroked, text, use, xy
from crawler.export.pictures.symbols import INK, PAPER
from crawler.world.drawn_map import MOST_SUB_HEXES, ROADS

STYLE: Final = (
    'font-family="DejaVu Serif, Georgia, serif" text-anchor="middle" '
    'stroke-linecap="round" stroke-linejoin="round"'
)
BORDER: Final = f'stroke="{INK}" stroke-opacity=".45" stroke-width="1.3"'
NAME_SIZE: Final = 11

_NARROWEST: Final = 620
_ALL_ADDRESSED: Final = 2_000
"""Hexes. On a larger map only every fifth column and row has its address."""


class Drawing(NamedTuple):
    pen: Pen
    frame: Box
    definitions: str
    above: str
    """All that is drawn over the terrain and the hexes' borders."""

    def document(self, frame: Box, body: str) -> str:
        """SVG of some part of the sheet."""
        left, top, width, height = frame.left, frame.top, frame.width, frame.height
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.10g}" height="{height:.10g}" '
            f'viewBox="{left:.10g} {top:.10g} {width:.10g} {height:.10g}" {STYLE}>'
            f"<title>{escape(self.pen.chart.title)}</title>{self.definitions}{body}</svg>\n"
        )

    @property
    def svg(self) -> str:
        corner = f'x="{self.frame.left}" y="{self.frame.top}"'
        paper = f'<rect {corner} width="100%" height="100%" fill="{PAPER}"/>'
        return self.document(self.frame, paper + _terrain(self.pen) + self.above)


def check_drawable(chart: Chart) -> None:
    first, last = chart.corners
    frame = (last.column - first.column + 1) * (last.row - first.row + 1) * chart.grid.size
    if frame > MOST_SUB_HEXES:
        raise Refusal(
            f"From {first} to {last} is {frame:,} sub-hexes, holes included, and the limit for "
            f"a picture is {MOST_SUB_HEXES:,}. Look for a stray coordinate in the map."
        )


def draw(chart: Chart) -> Drawing:
    check_drawable(chart)
    pen = Pen(chart)
    box = pen.bounds
    width = max(box.width, _NARROWEST)
    scale = max(1.0, width / 1300)  # the title and legend grow with a large map
    left, top = (box.left + box.right - width) / 2, box.top - 44 * scale
    legend, legend_height = _legend(pen, width / scale)
    height = box.bottom - top + legend_height * scale
    title = text(
        chart.title, complex(left + width / 2, top + 28 * scale), 22 * scale, f' fill="{INK}"'
    )
    within_rulers = Box(left + 22, box.top + 20, left + width - 22, box.bottom - 20)
    above = (
        f"{title}{_features(pen)}{pen.rulers()}{journey(pen)}"
        f"{_lettering(pen, within_rulers)}"
        f'<g transform="translate({left:.0f} {box.bottom:.0f}) scale({scale:.2f})">{legend}</g>'
    )
    frame = Box(round(left), round(top), round(left + width), round(top + height))
    kinds = (site.kind for site in chart.sites.values())
    return Drawing(pen, frame, pen.definitions(terrains(chart), kinds), above)


def terrains(chart: Chart) -> list[str]:
    shown = {*chart.cells.values(), *chart.hexes.values()}
    return [name for name in chart.terrains if name in shown]


def _line_kinds(chart: Chart) -> list[str]:
    """Rivers first, so that roads bridge them."""
    return sorted({kind for kind, _, _ in chart.stretches}, key=lambda k: (k in ROADS, k))


def land(pen: Pen) -> str:
    """Terrain, hex borders, lines and sites."""
    return _terrain(pen) + _features(pen)


def _terrain(pen: Pen) -> str:
    centres = pen.chart.drawn_hexes()
    return pen.ground(centres) + pen.rims(centres, BORDER)


def _features(pen: Pen) -> str:
    sites = (pen.site(cell, site.kind) for cell, site in pen.chart.sites.items())
    return "".join([*lines(pen).values(), *sites])


def lines(pen: Pen) -> dict[str, str]:
    """The roads, rivers and so on, by kind."""
    stretches = pen.chart.stretches
    return {
        kind: pen.line(kind, "".join(pen.curve(s.cells) for s in stretches if s.kind == kind))
        for kind in _line_kinds(pen.chart)
    }


def journey(pen: Pen) -> str:
    chart = pen.chart
    steps = {(min(a, b), max(a, b)) for a, b in pairwise(chart.walked) if b - a in STEPS}
    walked = "".join(f"M{xy(pen.at(a))}L{xy(pen.at(b))}" for a, b in sorted(steps))
    return "".join(
        [
            pen.rims(chart.anchors, symbols.ANCHORED),
            stroked(walked, *symbols.WALKED),
            *(pen.barrier(a, b) for a, b in chart.shut),
            *(use(marker, pen.at(cell)) for marker, cell in _markers(chart)),
        ]
    )


def _markers(chart: Chart) -> list[tuple[str, Cell]]:
    many = (
        ("ring", chart.hidden),
        ("camp", chart.camps),
        ("portal", chart.portals),
        ("lead", chart.threads),
    )
    markers = [(marker, cell) for marker, cells in many for cell in cells]
    ends = (("goal", chart.goal), ("party", chart.party), ("truly", chart.truly))
    return markers + [(marker, cell) for marker, cell in ends if cell is not None]


def _lettering(pen: Pen, bounds: Box) -> str:
    """Names of places first, then of rivers and roads, then addresses where room is left."""
    chart, room, parts = pen.chart, Room(bounds), []
    for cell in [*chart.sites, *(cell for _, cell in _markers(chart))]:
        room.take(Box.around(pen.at(cell), 22, 22))
    if chart.goal is not None:
        room.take(Box.around(pen.at(chart.goal) + 15 - 10j, 16, 18))
    is_town = {cell: chart.cells.get(cell) == "settlement" for cell in chart.sites}
    for cell in sorted(chart.sites, key=lambda cell: not is_town[cell]):
        name, size = chart.sites[cell].name[:40], NAME_SIZE + is_town[cell]
        if name and (spot := room.place(name, size * 1.08, [pen.at(cell)])) is not None:
            bold = ' font-weight="bold"' if is_town[cell] else ""
            parts.append(label(name, spot, size, f'fill="{INK}"{bold}'))
    parts += _names_of_lines(pen, room)
    return "".join([*_addresses(pen, room), *parts])


def _names_of_lines(pen: Pen, room: Room) -> Iterator[str]:
    """Each is kept off every line if it can be, so that it is not taken for another's name."""
    stretches, between, named = pen.chart.stretches, Room(room.bounds), set()
    if not any(each.name for each in stretches):
        return
    for stretch in stretches:
        for a, b in pairwise(map(pen.at, stretch.cells)):
            between.take(Box.around((a + b) / 2, abs((b - a).real), abs((b - a).imag)))
    for kind, name, cells in sorted(stretches, key=lambda stretch: -len(stretch.cells)):
        if not name or name in named:
            continue
        along, words = [pen.at(cell) for cell in cells[len(cells) // 2 :][:12]], name[:40]
        spot = room.place(words, 10, along, between) or room.place(words, 10, along)
        if spot is not None:
            colour = "#1f5c8c" if kind == "river" else "#6b421a"
            yield label(words, spot, 10, f'fill="{colour}" font-style="italic"')
            named.add(name)


def _addresses(pen: Pen, room: Room) -> Iterator[str]:
    chart = pen.chart
    centres = chart.drawn_hexes()
    every = 1 if len(centres) <= _ALL_ADDRESSED else 5
    for centre in centres:
        hex_ = chart.grid.locate(centre)
        if hex_.column % every == 0 and hex_.row % every == 0:
            for offset in (-13j, -24j, 15j):
                spot = pen.at(centre) + offset
                if room.is_free(Box.around(spot, text_width(str(hex_), 7), 8)):
                    ground = chart.terrains.get(chart.cells.get(centre, ""))
                    halo = ground.colour if ground else symbols.FOG
                    ink = PAPER if ground and ground.is_dark_coloured else INK
                    yield label(str(hex_), spot, 7, f'fill="{ink}"', halo)
                    break


def keys(pen: Pen) -> Iterator[tuple[str, Callable[[complex], str]]]:
    """Each thing in the legend, and how to draw it at a point."""
    chart = pen.chart

    def symbol(name: str, more: str = "", nudge: complex = 0) -> Callable[[complex], str]:
        return lambda point: use(name, point + nudge, more)

    def dash(point: complex) -> str:
        return f"M{xy(point - 12)}h24"

    def sample(kind: str, point: complex) -> str:
        return pen.line(kind, dash(point))

    for name in terrains(chart):
        yield name.replace("-", " "), partial(pen.swatch, name)
    if chart.fogged:
        yield "unknown", symbol("cell", f' fill="{symbols.FOG}"')
    for kind in _line_kinds(chart):
        yield kind, partial(sample, kind)
    for kind in sorted({site.kind for site in chart.sites.values()} & symbols.SITES.keys()):
        yield kind.replace("-", " "), symbol(pen.site_id(kind))
    if chart.anchors:
        yield "anchored hex", symbol("cell", f' fill="none" {symbols.ANCHORED}')
    if len(chart.walked) > 1:
        yield "path walked", lambda point: stroked(dash(point), *symbols.WALKED)
    if chart.shut:
        yield "way shut", lambda point: stroked(dash(point), symbols.SHUT)
    for marker in dict(_markers(chart)):
        yield (
            {"truly": "where it truly is", "ring": "hidden"}.get(marker, marker),
            symbol(marker, nudge={"goal": -14 + 8j, "camp": 11 + 8j}.get(marker, 0)),
        )


def _legend(pen: Pen, width: float) -> tuple[str, float]:
    parts, x, y = [], 24.0, 20.0
    start = f' fill="{INK}" text-anchor="start"'
    for name, drawn in keys(pen):
        needs = 46 + text_width(name, 12)
        if x + needs > width - 10:
            x, y = 24, y + 34
        parts += [drawn(complex(x + 13, y)), text(name, complex(x + 32, y), 12, start)]
        x += needs
    part = f"; a sub-hex is {pen.grid.miles_a_step:.1f}" if pen.grid.radius else ""
    note = f"Hex centres are {count(f'{pen.grid.miles:g}', 'mile')} apart{part}."
    for line in filter(None, (note, pen.chart.credit[: int(width / 6)])):
        y += 16 if line != note else 30
        parts.append(text(line, complex(24, y), 10, start))
    return "".join(parts), y + 18
