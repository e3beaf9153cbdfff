"""A drawing as a PNG.

resvg would paint each of thousands of like hexes anew. So it paints one of each, and Pillow
copies those.
"""

from functools import cache
from importlib.util import find_spec
from io import BytesIO
from math import ceil
from pathlib import Path
from typing import Final

import resvg_py
from PIL import Image

from crawler.export.pictures.drawing import BORDER, Drawing
from crawler.export.pictures.labels import Box
from crawler.export.pictures.pen import Stamp, use
from crawler.export.pictures.symbols import PAPER

_MOST_PIXELS: Final = 16_000_000
_PHASES: Final = 2
"""A stamp is painted at so many places within a pixel, each way, so that no seam shows."""


def png(drawing: Drawing) -> bytes:
    """At twice the size, for print, or as near to it as a large map allows."""
    pen, frame = drawing.pen, drawing.frame
    zoom = min(2, (_MOST_PIXELS / (frame.width * frame.height)) ** 0.5)
    above = _painted(drawing.document(frame, drawing.above), zoom, _fonts())
    across, down = above.width / frame.width, above.height / frame.height  # the zoom, as rounded
    reach = ceil(pen.reach * zoom) + 2

    @cache
    def sprite(symbol: str, more: str, right: int, below: int) -> Image.Image:
        scaled = f'<g transform="scale({zoom})">{use(symbol, 0j, more)}</g>'
        middle = -complex(right, below) / _PHASES
        return _painted(drawing.document(Box.around(middle, 2 * reach, 2 * reach), scaled), 1, [])

    picture, centres = Image.new("RGB", above.size, PAPER), pen.chart.drawn_hexes()
    borders = [Stamp("rim", pen.at(centre), f" {BORDER}") for centre in centres]
    for symbol, point, more in [*pen.stamps(centres), *borders]:
        x, right = divmod(round((point.real - frame.left) * across * _PHASES), _PHASES)
        y, below = divmod(round((point.imag - frame.top) * down * _PHASES), _PHASES)
        copied = sprite(symbol, more, right, below)
        picture.paste(copied, (x - reach, y - reach), copied)
    picture.paste(above, mask=above)
    picture.save(made := BytesIO(), "png", compress_level=3)
    return made.getvalue()


def _painted(svg: str, zoom: float, fonts: list[str]) -> Image.Image:
    painted = resvg_py.svg_to_bytes(
        svg,
        zoom=zoom,
        skip_system_fonts=True,
        font_files=fonts,
        style_sheet="text { stroke-linejoin: bevel }",  # a halo looks the same, and is quicker
    )
    return Image.open(BytesIO(painted))


def _fonts() -> list[str]:
    """matplotlib, which hexalattice needs, carries the font: the same one on every machine."""
    package = find_spec("matplotlib")
    assert package and package.origin
    folder = Path(package.origin).parent / "mpl-data/fonts/ttf"
    return sorted(map(str, folder.glob("DejaVuSerif*.ttf")))
