"""A document as one self-contained web page: the story beside a map that replays it."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Final

import jinja2
from markupsafe import Markup

from crawler.engine.chart import Chart, Stretch
from crawler.export.pictures import timeline
from crawler.export.pictures.pen import Pen
from crawler.export.pictures.timeline import Moment
from crawler.state import events
from crawler.state.entries import Entry, Layout, Sighting
from crawler.story import briefing
from crawler.story.document import CREDIT, Document, Passage

TEMPLATES: Final = Path(__file__).parent / "templates"


@cache
def templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.globals["credit"] = CREDIT
    return environment


def write(document: Document) -> Iterator[str]:
    view, chart = document.view, Chart.of_view(document.view)
    moments, pen = _moments(document), Pen(chart)
    layouts = [Layout(0, {}), *(entry.layout for entry in document.history if entry.layout)]
    remakings = dict.fromkeys(moment.recursions for moment in moments) if view.sees_all else {}
    lands = {number: Chart.of_view(view.as_laid_out(layouts[number])) for number in remakings}
    lines = view.lines(once_seen={cell for moment in moments for cell in moment.sight})
    stretches = [Stretch(line.kind, line.name, cells) for line, cells in lines]
    svg, legend = timeline.draw(chart, stretches, moments, lands)
    return (
        templates()
        .get_template("journal.html")
        .generate(
            document=document,
            credit=document.credit,
            map=Markup(svg),
            points=[f"{(at := pen.at(moment.at)).real:.0f} {at.imag:.0f}" for moment in moments],
            legend=Markup(legend),
            lines_of=_lines,
            hexes_of=lambda passage: " ".join(_hexes(passage.entries)),
        )
    )


def _lines(passage: Passage) -> list[str]:
    """A page has room to give each of a creature's choices a line."""
    apart = {" ".join(each): each for each in map(briefing.meeting_choices, passage.entries)}
    return [part for line in passage.lines for part in apart.get(line, [line])]


def _hexes(entries: list[Entry]) -> dict[str, None]:
    """Where a passage happened. What came about on the way belongs to the step's end."""
    places = [entry.place for entry in entries if entry.kind in ("move", "note")]
    return dict.fromkeys(at.partition("/")[0] for at in places or [entries[-1].at])


def _moments(document: Document) -> list[Moment]:
    """One for each passage, holding all that the party learned up to its end."""
    view, grid, moments = document.view, document.view.grid, []
    history, recursions = iter(document.history), 0
    for passage in (passage for day in document.days for passage in day.passages):
        sight: dict[int, Sighting] = {}
        anchors, trail, portals, camps = list[int](), list[int](), list[int](), list[int]()
        for entry in history:
            sight |= entry.sight
            recursions += entry.layout is not None
            match entry.event:
                case events.Move(place):
                    trail.append(place)
                case events.Anchor(centre, number):
                    around = grid.hexes_around(centre) if number > 1 else []
                    anchors += filter(view.in_frame, [centre, *around])
                case events.Special("Portal"):
                    portals.append(grid.parse(entry.at))
                case events.Rest("camp"):
                    camps.append(grid.parse(entry.at))
            if entry == passage.entries[-1]:
                break
        at = grid.parse(passage.at)
        moments.append(Moment(at, sight, trail, anchors, portals, camps, recursions))
    return moments or [Moment(view.state.at, {})]
