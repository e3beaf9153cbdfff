"""A map and its key as one web page, to click through or to print."""

import re
from html import escape

from markupsafe import Markup

from crawler.engine.chart import Chart
from crawler.export.page import templates
from crawler.export.pictures import drawing
from crawler.export.pictures.pen import Pen


def write(chart: Chart) -> str:
    locate, pen = chart.grid.locate, Pen(chart)
    entries = {str(locate(e.at)): e for e in sorted(chart.key, key=lambda e: locate(e.at))}
    targets = "".join(
        f'<a href="#hex-{address}"><title>{address} {escape(entry.name)}</title>'
        f'<circle cx="{at.real:.0f}" cy="{at.imag:.0f}" r="{pen.reach * 0.8:.0f}"/></a>'
        for address, entry in entries.items()
        for at in [pen.at(chart.grid.hex_of(entry.at))]
    )

    def linked(text: str) -> Markup:
        """Each keyed address in some text leads to its entry."""
        link = Markup('<a href="#hex-{0}">{0}</a>')
        words = re.split(r"(\b\d{4}\b|\b\d+\.\d+\b)", text)
        return Markup("").join(link.format(word) if word in entries else word for word in words)

    svg = drawing.draw(chart).svg.replace("</svg>\n", f'<g class="keyed">{targets}</g></svg>')
    return (
        templates()
        .get_template("gazetteer.html")
        .render(chart=chart, map=Markup(svg), entries=entries, linked=linked)
    )
