"""The map in letters: sub-hexes around the party, or whole hexes."""

from collections.abc import Iterable, Mapping

from rich.text import Text

from crawler.base.hexes import Hex
from crawler.engine.chart import Chart
from crawler.engine.view import View
from crawler.export.pictures.drawing import check_drawable
from crawler.present import maps
from crawler.present.maps import MapData, Spot
from crawler.terminal.look import SYMBOLS, Look

_WIDE = 4
"""Columns of text to a sub-hex, or to a hex."""


class Lettering:
    """Draws places, and remembers which marks it has used, for the legend."""

    def __init__(self, look: Look, data: MapData) -> None:
        self.look, self.terrains = look, dict(data.terrains)
        self._used: dict[str, tuple[str, str]] = {}

    def place(self, spot: Spot) -> Text:
        """Its terrain, or a mark in place of that, and perhaps a road or river beside it."""
        look, mark, beside = self.look, spot.mark, spot.beside
        terrain = self.terrains.get(spot.terrain or "")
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


def close_up(data: MapData, lettering: Lettering, rows: int, width: int) -> list[Text]:
    """Sub-hexes around the party, with east along the rows."""
    spots, reach = {(s.across, s.down): s for s in data.spots}, max(0, (width // _WIDE - 1) // 2)
    if data.in_columns:
        return [_half_row(spots, lettering, n - rows // 2, reach) for n in range(rows)]
    lines = []
    for down in range(-(rows // 2), rows // 2 + 1):
        line = Text("  " if down % 2 else "")
        for across in range(-reach, reach + 1 - down % 2):
            spot = spots.get((across - down // 2, down))
            line.append_text(lettering.place(spot) if spot else Text(" " * _WIDE))
        lines.append(line)
    return lines


def _half_row(
    spots: Mapping[tuple[int, int], Spot], lettering: Lettering, half: int, reach: int
) -> Text:
    """Each whole hex is two lines high, so that the next column can stand half a hex lower."""
    line = Text()
    for across in range(-reach, reach + 1):
        down, is_lower = divmod(half - across, 2)
        top = lettering.place(spots[across, down]) if (across, down) in spots else Text(" " * _WIDE)
        line.append_text(Text(" " * _WIDE, top.style) if is_lower else top)
    return line


def far_off(data: MapData, lettering: Lettering, first: Hex, last: Hex) -> list[Text]:
    """Whole hexes between two corners, under rulers. Even columns sit half a hex lower."""
    spots = {(spot.across, spot.down): spot for spot in data.spots}

    def halves(hex_: Hex) -> tuple[Text, Text]:
        if not first.row <= hex_.row <= last.row or not (hex_ in spots or data.fogged):
            return Text(" " * _WIDE), Text(" " * _WIDE)
        top = lettering.place(spots.get(hex_) or Spot(*hex_, None))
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


def window(data: MapData, column: int, row: int, width: int, height: int) -> tuple[Hex, Hex]:
    """The corners of as much of the map as fits, around a hex."""
    assert data.corners
    first, last = data.corners

    def span(low: int, high: int, at: int, room: int) -> tuple[int, int]:
        start = max(low, min(at - room // 2, high - room + 1))
        return start, min(high, start + room - 1)

    left, right = span(first.column, last.column, column, max(1, width // _WIDE - 1))
    top, bottom = span(first.row, last.row, row, max(1, (height - 2) // 2))
    return Hex(left, top), Hex(right, bottom)


def whole(chart: Chart, look: Look, view: View | None) -> list[Text]:
    """Every hex, in strips if the terminal is too narrow, with a legend and the named places."""
    check_drawable(chart)
    data, (first, last), width = maps.whole(chart), chart.corners, look.console.width
    lettering = Lettering(look, data)
    lines, room = [Text(chart.title, "bold")], max(1, width // _WIDE - 1)
    for left in range(first.column, last.column + 1, room):
        right = min(last.column, left + room - 1)
        lines += far_off(data, lettering, Hex(left, first.row), Hex(right, last.row))
    if view and view.grid.radius:
        lines += [Text(f"Sub-hexes around {view.address(view.state.at)}", "bold")]
        lettering.terrains |= (near := maps.close_up(view)).terrains
        lines += close_up(near, lettering, 7, min(width, 44))
    lines += flow(lettering.legend(), width)
    return [*lines, Text(), *flow(map(Text, data.places), width)]
