"""The map in letters: sub-hexes around the party, or whole hexes."""

from collections.abc import Iterable, Mapping

from rich.text import Text

from crawler.base import hexes
from crawler.base.hexes import Cell, Hex
from crawler.content.house import Terrain
from crawler.engine.chart import Chart
from crawler.engine.view import View
from crawler.export.pictures.drawing import check_drawable
from crawler.terminal.look import SYMBOLS, Look
from crawler.world.drawn_map import ROADS

_WIDE = 4
"""Columns of text to a sub-hex, or to a hex."""


class Lettering:
    """Draws places, and remembers which marks it has used, for the legend."""

    def __init__(self, look: Look) -> None:
        self.look = look
        self._used: dict[str, tuple[str, str]] = {}

    def place(self, terrain: Terrain | None, mark: str = "", beside: str = "") -> Text:
        """Its terrain, or a mark in place of that, and perhaps a road or river beside it."""
        look = self.look
        # Both colours are set, so that it reads on a light terminal and on a dark one.
        dark = terrain and terrain.is_dark_coloured
        ground = f"{'#ffffff' if dark else '#2a2a1a'} on {terrain.colour}" if terrain else "dim"
        text = Text(" ", ground)
        if terrain:
            self._used[terrain.name] = look.glyph(terrain), ground
        if mark or not terrain:
            style = (
                "not dim bold #ffffff on #b3261e" if mark in ("party", "goal", "lead") else "bold"
            )
            text.append(self._mark(mark or "fog"), style if mark else "")
        else:
            text.append(look.glyph(terrain))
        text.append(f"{self._mark(beside) if beside else ' '} ")
        return text

    def _mark(self, name: str) -> str:
        self._used[SYMBOLS[name][2]] = self.look.mark(name), ""
        return self.look.mark(name)

    def legend(self) -> list[Text]:
        """Terrain first, and last what is plain without a legend."""
        order = sorted(self._used, key=lambda n: (n in ("you", "unknown"), not self._used[n][1], n))
        return [Text.assemble(self._used[name], (f" {name}", "dim")) for name in order]


def flow(parts: Iterable[Text], width: int) -> list[Text]:
    """Parts in rows, none broken."""
    rows = [Text()]
    for part in parts:
        if rows[-1] and len(rows[-1]) + 2 + len(part) > width:
            rows.append(Text())
        rows[-1].append_text(Text("  ") + part if rows[-1] else part)
    return rows


def close_up(view: View, lettering: Lettering, rows: int, width: int) -> list[Text]:
    """Sub-hexes around the party, with east along the rows."""
    leads = {thread.place for thread in view.state.threads}
    portals, reach = view.portals(), max(0, (width // _WIDE - 1) // 2)
    lines = []
    for down in range(-(rows // 2), rows // 2 + 1):
        line = Text("  " * (down % 2))
        for across in range(-reach, reach + 1 - down % 2):
            cell = view.state.at + hexes.cell_at(across - down // 2, down)
            if not view.in_frame(cell):
                line.append(" " * _WIDE)
                continue
            terrain = view.terrain(cell)
            marks = {
                "party": cell == view.state.at,
                "goal": cell == view.goal,
                "lead": cell in leads,
                "portal": cell in portals,
                "site": view.site(cell) and not (terrain and terrain.haven),
            }
            line_of = "road" if view.has_road(cell) else "river" if view.has_river(cell) else ""
            line.append_text(lettering.place(terrain, _first(marks), line_of))
        lines.append(line)
    return lines


def _first(marks: Mapping[str, object]) -> str:
    return next((name for name, holds in marks.items() if holds), "")


def far_off(chart: Chart, lettering: Lettering, first: Hex, last: Hex) -> list[Text]:
    """Whole hexes between two corners, under rulers. Even columns sit half a hex lower."""
    grid = chart.grid

    def hexes_of(cells: Iterable[Cell | None]) -> set[Cell]:
        return {grid.hex_of(cell) for cell in cells if cell is not None}

    marks = {
        "party": hexes_of([chart.party]),
        "goal": hexes_of([chart.goal]),
        "lead": hexes_of(chart.threads),
        "portal": hexes_of(chart.portals),
    }
    towns = hexes_of(cell for cell in chart.sites if chart.cells.get(cell) == "settlement")
    marks["site"] = hexes_of(chart.sites) - towns
    besides = {
        "anchor": set(chart.anchors),
        "road": hexes_of(chart.along(*ROADS)),
        "river": hexes_of(chart.along("river")),
    }

    def halves(hex_: Hex) -> tuple[Text, Text]:
        centre = grid.centre(hex_)
        terrain = chart.terrains.get(
            "settlement" if centre in towns else chart.hexes.get(centre, "")
        )
        if not first.row <= hex_.row <= last.row or not (terrain or chart.fogged):
            return Text(" " * _WIDE), Text(" " * _WIDE)
        mark, beside = (_first({n: centre in d[n] for n in d}) for d in (marks, besides))
        top = lettering.place(terrain, mark, beside)
        return top, Text(" " * _WIDE, top.style)

    columns = range(first.column, last.column + 1)
    lines = [Text("     " + "".join(f"{c:02}".ljust(_WIDE) for c in columns), "dim")]
    for half in range(2 * first.row, 2 * last.row + 3):
        line = Text.assemble(
            (
                f"{half // 2:02}".ljust(4) if half % 2 == 0 and half <= 2 * last.row else "    ",
                "dim",
            )
        )
        for column in columns:
            row, lower = divmod(half - (column % 2 == 0), 2)
            line.append_text(halves(Hex(column, row))[lower])
        lines.append(line)
    return lines


def window(chart: Chart, middle: Cell, width: int, height: int) -> tuple[Hex, Hex]:
    """The corners of as much of the map as fits, around a place."""
    (first, last), here = chart.corners, chart.grid.locate(middle)

    def span(low: int, high: int, at: int, room: int) -> tuple[int, int]:
        start = max(low, min(at - room // 2, high - room + 1))
        return start, min(high, start + room - 1)

    left, right = span(first.column, last.column, here.column, max(1, width // _WIDE - 1))
    top, bottom = span(first.row, last.row, here.row, max(1, (height - 2) // 2))
    return Hex(left, top), Hex(right, bottom)


def whole(chart: Chart, look: Look, view: View | None) -> list[Text]:
    """Every hex, in strips if the terminal is too narrow, with a legend and the named places."""
    check_drawable(chart)
    (first, last), lettering, width = chart.corners, Lettering(look), look.console.width
    lines, room = [Text(chart.title, "bold")], max(1, width // _WIDE - 1)
    for left in range(first.column, last.column + 1, room):
        right = min(last.column, left + room - 1)
        lines += far_off(chart, lettering, Hex(left, first.row), Hex(right, last.row))
    if view:
        lines += [Text(f"Sub-hexes around {view.address(view.state.at)}", "bold")]
        lines += close_up(view, lettering, 7, min(width, 44))
    lines += flow(lettering.legend(), width)
    return [*lines, Text(), *flow(places(chart), width)]


def places(chart: Chart, near: Cell | None = None) -> list[Text]:
    """The sites, with their addresses: the nearest to a place first, or else in order."""
    cells = sorted(
        chart.sites,
        key=lambda c: chart.grid.locate(c) if near is None else (hexes.distance(c, near),),
    )
    return [Text(f"{chart.grid.address(cell)} {chart.sites[cell]}") for cell in cells]
