"""A document as one self-contained web page: the story beside a map that replays it."""

from copy import copy
from functools import cache
from pathlib import Path

import jinja2
from markupsafe import Markup
from msgspec.structs import asdict

from crawler.engine.chart import Chart
from crawler.engine.view import View
from crawler.export.pictures import timeline
from crawler.export.pictures.pen import Pen
from crawler.export.pictures.timeline import Moment
from crawler.state import Land
from crawler.state.entries import Entry, Layout, Sighting
from crawler.story.document import CREDIT, Document


@cache
def templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.globals["credit"] = CREDIT
    return environment


def write(document: Document) -> str:
    journey = document.journey
    chart = Chart.of_view(View(journey, document.referee))
    moments = _moments(document, chart)
    drawn = Chart.of_atlas(journey.atlas, journey.rulebook, "")
    pen, lands = Pen(chart), {} if chart.fogged else _lands(document, moments)
    seen = {sighting[0] for moment in moments for sighting in moment.sight.values() if sighting}
    seen |= {terrain for land in lands.values() for terrain in land.cells.values()}
    return (
        templates()
        .get_template("journal.html")
        .render(
            document=document,
            map=Markup(timeline.draw(chart, drawn, moments, lands)),
            points=[f"{(at := pen.at(moment.at)).real:.0f} {at.imag:.0f}" for moment in moments],
            legend=[terrain for name, terrain in chart.terrains.items() if name in seen],
            hexes_of=lambda passage: " ".join(_hexes(passage.entries)),
        )
    )


def _lands(document: Document, moments: list[Moment]) -> dict[int, Chart]:
    """The whole land at each of the moments, by how many times it has been remade."""
    journey = copy(document.journey)
    layouts = [Layout(0, {}), *(entry.layout for entry in document.history if entry.layout)]
    lands = {}
    for number in dict.fromkeys(moment.recursions for moment in moments):
        journey.land = Land(**asdict(layouts[number]))
        lands[number] = Chart.of_view(View(journey, referee=True))
    return lands


def _hexes(entries: list[Entry]) -> dict[str, None]:
    """Where a passage happened. What came about on the way belongs to the step's end."""
    moves = [entry.at for entry in entries if entry.kind == "move"]
    notes = [entry.data["place"] for entry in entries if entry.kind == "note"]
    return dict.fromkeys(at.partition("/")[0] for at in moves or notes or [entries[-1].at])


def _moments(document: Document, chart: Chart) -> list[Moment]:
    """One for each passage, holding all that the party learned up to its end."""
    grid, moments = chart.grid, []
    is_hidden = View(document.journey, document.referee).is_hidden
    history, recursions = iter(document.history), 0
    for passage in (passage for day in document.days for passage in day.passages):
        sight: dict[int, Sighting] = {}
        anchors, trail, portals = list[int](), list[int](), list[int]()
        for entry in history:
            sight |= {cell: seen for cell, seen in entry.sight.items() if not is_hidden(cell)}
            recursions += entry.layout is not None
            if entry.kind == "move":
                trail.append(grid.parse(entry.at))
            elif entry.kind == "anchor":
                centre = grid.parse(entry.data["place"])
                around = grid.hexes_around(centre) if entry.data["hexes"] > 1 else []
                anchors += filter(document.journey.atlas.in_frame, [centre, *around])
            elif entry.kind == "special" and entry.data["name"] == "Portal":
                portals.append(grid.parse(entry.at))
            if entry == passage.entries[-1]:
                break
        moments.append(Moment(grid.parse(passage.at), sight, trail, anchors, portals, recursions))
    return moments or [Moment(document.journey.state.at, {})]
