"""The shapes that a map is drawn with, as SVG centred on the origin. A step is 26 units."""

from typing import Final

INK: Final = "#3b3228"
PAPER: Final = "#fbf7ec"
FOG: Final = "#e9e5dc"
RED: Final = "#b3261e"
VIOLET: Final = "#6d3fb0"
GOLD: Final = "#b8860b"


def _line(path: str, colour: str, width: float = 1.1, fill: str = "none") -> str:
    return f'<path d="{path}" fill="{fill}" stroke="{colour}" stroke-width="{width}"/>'


TERRAIN: Final = {
    "plains": _line("M-6 1l-1-3M-4 1v-4M-2 1l1-3M3 6l-1-3M5 6v-4M7 6l1-3", "#93a05a", 0.9),
    "hills": _line("M-8 3q4-9 9 0M0 0q4-6 8 3", "#85702f"),
    "forest": _line(
        "M0 7v-4M0 3c-8 1-6-6-3.5-6c-1-5 8-5 7 0c2.5 0 4.5 7-3.5 6", "#38632f", 1, "#7bab69"
    ),
    "desert": _line("M-8 0q4-4 8 0M-1 5q4-4 8 0M4-4h.1M-5 6h.1M-1-6h.1", "#b3924a"),
    "swamp": _line("M-7 3h14M-4 6h8M0 3v-8M-2 3l-3-6M2 3l3-6", "#3f6659", 1),
    "mountains": _line("M-8 6l6-13l4 8l2-3l4 8zM-2-7l1 13", "#544a42", 1, "#dcd6cf"),
    "dead-forest": _line("M0 7v-14M0 2l-5-5v-3M0-1l4-3l1-3M-3-1l-3 1", "#3d352b", 1.2),
    "bleak-forest": _line("M0-9l4 7h-2l4 7h-5v3h-2v-3h-5l4-7h-2z", "#1d1a2b", 0.8, "#2c2840"),
    "water": _line("M-7 0q2-3 4.5 0t4.5 0t4.5 0", "#6ea3c9"),
    "settlement": _line("M-6 6v-6l6-6l6 6v6z", INK, 1, "#cdb07c"),
}

_HOUSE = _line("M-7 7v-8l7-7l7 7v8zM-2 7v-5h4v5", INK, 1.3, PAPER)
_TOWN = _line("M-11 8v-7l5-5l5 5v7zM-1 8v-12l4-7l4 7v12zM7 8v-6h5v6z", INK, 1.3, PAPER)
_KEEP = _line("M-8 8v-14h4v3h2v-3h4v3h2v-3h4v14zM-2 8v-5h4v5", INK, 1.3, PAPER)
_RUIN = _line("M-8 7v-13h4v6l3 2l2-3l3 4v-6h4v10z", INK, 1.3, PAPER)
_STONE = _line("M-4 8l1-13l4-4l3 5v12z", INK, 1.3, PAPER)

SITES: Final = {
    "thorp": _HOUSE,
    "village": _line("M-10 7v-7l5-5l5 5v7zM0 7v-9l5-6l5 6v9z", INK, 1.3, PAPER),
    "town": _TOWN,
    "large-town": _TOWN,
    "city": _TOWN,
    "house": _HOUSE,
    "inn": _HOUSE,
    "ferry": _line("M-9 2h18l-4 6h-10zM0 2v-10l7 7h-7", INK, 1.3, PAPER),
    "bridge": _line("M-10 6v-9h20v9h-4q-6-11-12 0z", INK, 1.3, PAPER),
    "ford": _line("M-10 3a3 3 0 0 1 6 0zM-3 0a3 3 0 0 1 6 0zM4 3a3 3 0 0 1 6 0z", INK, 1.3, PAPER),
    "keep": _KEEP,
    "castle": _KEEP,
    "tower": _line("M-5 9l1-13h-2v-5h3v2h2v-2h2v2h2v-2h3v5h-2l1 13z", INK, 1.3, PAPER),
    "shrine": _line("M-6 8v-8q6-12 12 0v8zM0 5v-8M-3 0h6", INK, 1.3, PAPER),
    "ruin": _RUIN,
    "ruined-tower": _RUIN,
    "ruined-castle": _RUIN,
    "pyramid": _line("M-9 7l9-15l9 15zM0-8l3 15", INK, 1.3, PAPER),
    "cave": _line("M-9 7q2-15 9-15t9 15z", INK, 1.3, PAPER) + _line("M-4 7q4-14 8 0z", INK, 1, INK),
    "stone": _STONE,
    "needle": _STONE,
}
OTHER_SITE: Final = f'<circle r="3" fill="{INK}" stroke="{PAPER}"/>'

MARKERS: Final = {
    "party": f'<circle r="7" fill="{RED}" stroke="#fff" stroke-width="2.5"/>',
    "truly": f'<circle r="7" fill="#fff" stroke="{RED}" stroke-width="3" stroke-dasharray="4 2"/>',
    "ring": f'<circle r="13" fill="none" stroke="{VIOLET}" stroke-width="2" '
    'stroke-dasharray="3 4"/>',
    "camp": _line("M-17-3l6-10l6 10zM-11-3v-5", INK, 1.1, "#f0c060"),
    "goal": _line("M9 2v-20l13 4.5l-13 4.5", INK, 1.4, RED),
    "portal": (
        f'<ellipse rx="7" ry="10" fill="#efe6ff" stroke="{VIOLET}" stroke-width="2.5"/>'
        + _line("M0 0q3 0 2-3t-5 1t2 6", VIOLET, 1.2)
    ),
    "lead": _line("M0-9l8 9l-8 9l-8-9z", RED, 1.6, PAPER) + _line("M0-4v4.5M0 4v.1", RED, 2),
}

# Each line's stroke, and the casing that goes under it.
LINES: Final = {
    "river": ('stroke="#4b8fc4" stroke-width="3.5"', 'stroke="#d3e7f5" stroke-width="6"'),
    "road": ('stroke="#8a5a2b" stroke-width="2.8"', f'stroke="{PAPER}" stroke-width="5.5"'),
    "trail": (
        'stroke="#8a5a2b" stroke-width="2.2" stroke-dasharray="5 5"',
        f'stroke="{PAPER}" stroke-width="4.5"',
    ),
    "canyon": (
        'stroke="#5d4a3a" stroke-width="7" stroke-dasharray="1 4" stroke-linecap="butt"',
        "",
    ),
    "border": ('stroke="#8c3b63" stroke-width="2" stroke-dasharray="9 5 1 5"', ""),
}
OTHER_LINE: Final = ('stroke="#666" stroke-width="2" stroke-dasharray="2 4"', "")
WALKED: Final = (
    f'stroke="{PAPER}" stroke-width="4.4" stroke-dasharray="0.1 5.1"',
    f'stroke="{RED}" stroke-width="2.8" stroke-dasharray="0.1 5.1"',
)
ANCHORED: Final = f'stroke="{GOLD}" stroke-width="3"'
HATCHING: Final = (
    '<pattern id="hatching" width="7" height="7" patternUnits="userSpaceOnUse" '
    f'patternTransform="rotate(45)"><path d="M3 0v7" stroke="{INK}" stroke-opacity=".3" '
    'stroke-width="1.6"/></pattern>'
)
"""The party's fog, on a Referee's map. It leaves the colours beneath as they are."""
HATCHED: Final = ' fill="url(#hatching)"'
SHUT: Final = 'stroke="#000" stroke-width="4"'
