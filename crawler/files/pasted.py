"""Roll tables as they are pasted from a book: a range and its words, with no separator."""

import re
from pathlib import Path
from typing import Final

from crawler.base.names import printable
from crawler.files import columns, grids, ranges
from crawler.files.columns import GridLine
from crawler.files.grids import Read

_ROW: Final = re.compile(r"(\d{1,4}(?:\s?[-–—]\s?\d{1,4}|\+)?)[.:)]?\s+(?:[-–—]\s)?(\S.*)")


def split(line: str) -> list[str] | None:
    """A line's range and its words, if it begins with a range."""
    found = _ROW.fullmatch(line)
    return [found[1], found[2]] if found else None


def read(text: str, path: Path) -> list[Read]:
    """A line with no range carries on the row above it. Nothing is a table unless dice are named
    above its rows, or those count up from 1, since a plain list may say `2 wolves`."""
    above, body = list[str](), list[GridLine]()
    for number, line in enumerate(text.split("\n"), 1):
        if cells := split(line := " ".join(printable(line).split())):
            body.append(GridLine(number, cells))
        elif line and body:
            body[-1].cells[1] += f" {line}"
        elif line:
            above.insert(0, line)
    dice = columns.dice_in(above[0]) if above else []
    starts = [(ranges.spans(line.cells[0]) or [(0, 0)])[0][0] for line in body]
    if not body[1:] or not (dice or (starts[0] == 1 and starts == sorted(set(starts)))):
        return []
    tables = grids.read(path.stem, [above[0] if dice else "Roll", ""], body, path, above)
    tables[0].aliases += above
    return tables
