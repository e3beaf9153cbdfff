"""A journey's map through time. Each part is drawn once, with the steps between which it shows."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from crawler.base.hexes import STEPS, Cell
from crawler.engine.chart import Chart, Stretch
from crawler.export.pictures import drawing, symbols, zoomable
from crawler.export.pictures.pen import Pen, stroked, use, xy
from crawler.state.entries import Sighting

_LAYERS = ("unseen", "ground", "rims", "rivers", "roads", "anchors", "walked", "sites", "names")


class Moment(NamedTuple):
    """What changed on the party's map at one step of the timeline."""

    at: Cell
    sight: dict[Cell, Sighting]
    trail: Sequence[Cell] = ()
    anchors: Sequence[Cell] = ()
    portals: Sequence[Cell] = ()
    camps: Sequence[Cell] = ()
    recursions: int = 0
    """How many there have been by then."""


class _Layers:
    def __init__(self) -> None:
        self._open: dict[Hashable, list[tuple[str, int, str]]] = {}
        self._spans: dict[str, dict[tuple[int, int | None], list[str]]] = {n: {} for n in _LAYERS}

    def show(self, key: Hashable, layer: str, step: int, svg: str) -> None:
        self._open.setdefault(key, []).append((layer, step, svg))

    def is_shown(self, key: Hashable) -> bool:
        return key in self._open

    def hide(self, key: Hashable, step: int | None) -> None:
        for layer, since, svg in self._open.pop(key, ()):
            self._spans[layer].setdefault((since, step), []).append(svg)

    def finish(self) -> dict[str, str]:
        for key in list(self._open):
            self.hide(key, None)
        return {
            layer: "".join(
                f'<g data-from="{since}"{_until(until)}>{"".join(parts)}</g>'
                for (since, until), parts in spans.items()
            )
            for layer, spans in self._spans.items()
        }


def _until(step: int | None) -> str:
    # Without the page's script, the map is as it stands at the end.
    return "" if step is None else f' data-to="{step}" class="gone"'


def draw(
    chart: Chart, lines: Sequence[Stretch], moments: Sequence[Moment], whole: Mapping[int, Chart]
) -> tuple[str, str]:
    """The map and its legend. Only what the `moments` show is drawn, over the `whole` land of
    each, if that is given.

    `chart` is the map at the end, and `lines` are those that were ever seen.
    """
    drawing.check_drawable(chart)
    pen, layers = Pen(chart), _Layers()
    links: dict[Cell, list[tuple[str, Cell]]] = {}
    for kind, _, cells in lines:
        for a, b in pairwise(cells):
            links.setdefault(a, []).append((kind, b))
            links.setdefault(b, []).append((kind, a))

    terrains, sites = set[str](), set[str]()
    for land in whole.values():
        terrains |= {*land.cells.values(), *land.hexes.values()}
        sites |= {site.kind for site in land.sites.values()}

    name_at = partial(zoomable.name, pen)
    named = {cell: site.name for cell, site in chart.sites.items() if site.name and whole}
    layers.show("names", "names", 0, "".join(name_at(*place) for place in named.items()))
    for step, moment in enumerate(moments):
        if not step or moment.recursions != moments[step - 1].recursions:
            layers.hide("land", step)
            if moment.recursions in whole:
                layers.show("land", "unseen", step, _unseen(whole[moment.recursions]))
        for cell, sighting in moment.sight.items():
            layers.hide(cell, step)
            for kind, other in links.get(cell, ()):
                link = kind, min(cell, other), max(cell, other)
                layers.hide(link, step)
                if sighting and layers.is_shown(other):
                    path = stroked(
                        pen.curve(link[1:]), symbols.LINES.get(kind, symbols.OTHER_LINE)[0]
                    )
                    layers.show(link, "rivers" if kind == "river" else "roads", step, path)
            if sighting:
                terrain, kind, name = sighting
                terrains.add(terrain)
                layers.show(cell, "ground", step, use(*pen.cell(cell, terrain)))
                if kind or name:
                    sites.add(kind)
                    layers.show(cell, "sites", step, pen.site(cell, kind))
                if name and named.get(cell) != name:
                    layers.show(cell, "names", step, name_at(cell, name))
        _mark(pen, layers, step, moment, moments[max(0, step - 1)].at)

    beneath = "".join(use("fog", pen.at(centre)) for centre in chart.frame())
    drawn = layers.finish()
    drawn["rims"] = pen.rims(chart.frame(), drawing.BORDER)
    numbers = "".join(zoomable.numbers(pen).values())
    drawn["names"] = f'<g class="numbers">{numbers}</g><g class="names">{drawn["names"]}</g>'
    targets = "".join(
        use("hex", pen.at(centre), f' data-hex="{chart.grid.locate(centre)}"')
        for centre in chart.frame()
    )
    goal = "" if chart.goal is None else use("goal", pen.at(chart.goal))
    box = pen.bounds
    svg = (
        f'<svg id="map" role="img" aria-label="Map of the journey" {drawing.STYLE} viewBox='
        f'"{box.left:.0f} {box.top:.0f} {box.width:.0f} {box.height:.0f}">'
        f"{zoomable.shapes(pen, terrains, sites)}{beneath}{''.join(drawn.values())}{goal}"
        f'<g id="marker" transform="translate({xy(pen.at(moments[-1].at))})">{use("party", 0j)}</g>'
        f'<g id="hexes" fill="transparent">{targets}</g></svg>'
    )
    ever = replace(
        chart,
        cells=dict(enumerate(terrains)),
        hexes={},
        walked=[cell for moment in moments for cell in moment.trail],
        camps=[cell for moment in moments for cell in moment.camps],
        hidden=[],
        threads=[],
        shut=[],
        truly=None,
    )
    return svg, zoomable.legend(Pen(ever))


def _unseen(land: Chart) -> str:
    """The whole land, in the party's fog. What the party sees is drawn over it."""
    pen = Pen(land)
    fog = "".join(use("hex", pen.at(centre)) for centre in land.hexes if land.seen is not None)
    return f'<g class="unseen">{drawing.land(pen)}<g{symbols.HATCHED}>{fog}</g></g>'


def _mark(pen: Pen, layers: _Layers, step: int, moment: Moment, before: Cell) -> None:
    for a, b in pairwise([before, *moment.trail]):
        trodden = "walked", min(a, b), max(a, b)
        if b - a in STEPS and not layers.is_shown(trodden):
            layers.show(trodden, "walked", step, stroked(pen.curve(trodden[1:]), *symbols.WALKED))
    if moment.anchors:
        layers.show(("anchor", step), "anchors", step, pen.rims(moment.anchors, symbols.ANCHORED))
    for cell in moment.camps:
        layers.show(("camp", step), "sites", step, use("camp", pen.at(cell)))
    for cell in moment.portals:
        layers.show(cell, "sites", step, use("portal", pen.at(cell)))
