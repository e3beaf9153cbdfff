"""What one audience is sent: a screen as JSON, and the pieces of the map that it lacks.

Versions are digests of what is sent, and never counts of turns, which would betray a secret one.
"""

from hashlib import blake2b
from typing import Any, Final

import msgspec

from crawler.base.errors import Refusal
from crawler.export.pictures import symbols
from crawler.export.pictures.pen import Pen, safe, stroked
from crawler.export.pictures.zoomable import Zoomable
from crawler.play.seats import Seat
from crawler.present import playing
from crawler.present.screens import Screen, prose

_MAPS_KEPT: Final = 4


def digest(value: object) -> str:
    return blake2b(msgspec.json.encode(value), digest_size=8).hexdigest()


class Feed:
    def __init__(self) -> None:
        self._maps: dict[str, dict[str, str]] = {}
        """The last few, by version, the latest last."""
        self._drawn_for: object = None
        self._zoomable = Zoomable()
        self.pen: Pen | None = None

    def draw(self, seat: Seat | None, moment: object) -> None:
        """The map is drawn again only when the `moment` differs."""
        if self._maps and moment == self._drawn_for:
            return
        self._drawn_for, self.pen, pieces = moment, None, {}
        if seat:
            try:
                pen = Pen(seat.chart())
                pieces, self.pen = self._zoomable.pieces(pen), pen
            except Refusal as refusal:
                pieces = {"legend/": safe(str(refusal))}
        self._maps.pop(version := digest(pieces), None)
        self._maps = dict([*self._maps.items(), (version, pieces)][-_MAPS_KEPT:])

    @property
    def map_version(self) -> str:
        return next(reversed(self._maps))

    def map_since(self, version: str) -> dict[str, Any]:
        """A piece that is gone is sent empty. To a stranger, the map is sent `whole`."""
        now, had = self._maps[self.map_version], self._maps.get(version, {})
        changed = {key: svg for key, svg in now.items() if had.get(key) != svg}
        gone = {key: "" for key in had if key not in now}
        return {"version": self.map_version, "whole": not had, "pieces": changed | gone}

    def shown(self, seat: Seat | None, screen: Screen) -> dict[str, Any]:
        """A screen, with the panel that stays beside every page."""
        places = screen.map.places if screen.map and not screen.panel else []
        bare = msgspec.structs.replace(
            screen, map=None, panel=None, lines=screen.lines + prose(places)
        )
        shown: dict[str, Any] = {"screen": bare, "is_main": bool(screen.panel)}
        if seat:
            panel = screen.panel or playing.panel(seat.view)
            costs = [way.cost for way in panel.ways]
            shown |= {"title": seat.view.title, "panel": panel, "costs": costs}
        if seat and (pen := self.pen):
            party = pen.at(seat.view.state.at)
            shown |= {"party": [party.real, party.imag], "overlay": _overlay(pen, screen)}
            shown["shows_whole_map"] = bool(screen.map and screen.map.corners)
        return shown


def _overlay(pen: Pen, screen: Screen) -> str:
    """What the screen offers, drawn on the map. Each part names the key that picks it."""
    ways = screen.panel.ways if screen.panel and screen.takes_place else []
    parts = [pen.outline(w.to, f' class="way" data-key="{w.key}"') for w in ways if w.is_open]
    for item in screen.items:
        if item.path:
            line = stroked(pen.curve(item.path), f'stroke="{symbols.PAPER}"', 'class="line"')
            parts.append(f'<g class="route" data-key="{safe(item.key)}">{line}</g>')
    if screen.about is not None:
        parts.append(pen.outline(screen.about, ' class="about"'))
    return "".join(parts)
