"""Roll tables in CSV and TSV, as a spreadsheet saves them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from crawler.base.disk import LARGEST
from crawler.base.errors import Malformed
from crawler.base.names import name_key, printable
from crawler.files import columns, grids, pasted
from crawler.files.columns import GridLine
from crawler.files.findings import at_line
from crawler.files.grids import Read

_SEPARATORS = ",;\t|"
_RESULT_HEADS = {"result", "results", "name", "text", "encounter", "item", "entry", "description"}


def read(text: str, path: Path) -> list[Read]:
    if _separator(text) == "\0" and (tables := pasted.read(text, path)):
        return tables
    lines = cells(text, path)
    parts = pasted.one_under_another(lines, [line.cells[0] for line in lines])
    return [table for part in parts for table in _read(part, path, len(parts) > 1)]


def cells(text: str, path: Path) -> list[GridLine]:
    """The rows of a sheet that hold anything."""
    text = re.sub(r"\A\"?sep=.\"?\n", "\n", text)
    return list(_lines(text, _separator(text), path))


def _read(lines: list[GridLine], path: Path, is_one_of_several: bool) -> list[Read]:
    used = sorted({n for line in lines for n, cell in enumerate(line.cells) if cell})
    if len(used) * len(lines) > LARGEST:
        raise Malformed(f"{path} has too many columns to be a roll table.")
    lines = [GridLine(n, [cells[c] if c < len(cells) else "" for c in used]) for n, cells in lines]
    if not lines:
        return []

    start = _first_of_table(lines)
    titles = [cell for line in lines[:start] for cell in line.cells if cell]
    first = lines[start]
    has_header = _is_header(first.cells) or (len(used) > 1 and not columns.is_range(first.cells[0]))
    if has_header and not _is_header(first.cells) and any(map(columns.is_range, first.cells)):
        raise Malformed(
            f"{at_line(path, first.number)}: the numbers may be weights or ranges. "
            "Add a header above them, such as Result,Weight or Result,d6."
        )
    header = first.cells if has_header else [""] * len(used)
    body = lines[start + has_header :]
    width = max((n + 1 for n, head in enumerate(header) if head), default=len(header))
    for line in body if has_header and width > 1 else []:
        if any(line.cells[width:]):
            raise Malformed(
                f"{at_line(path, line.number)}: this row has more cells than the header. "
                "Put quotes round text that holds the separator."
            )
    above = [" ".join(line.cells) for line in reversed(lines[:start])]
    own = (titles[-1:] or header[1:2]) if is_one_of_several else []
    tables = grids.read(grids.name_in("".join(own)) or path.stem, header, body, path, above)
    for table in tables[:1]:
        table.aliases += titles
    return tables


def _lines(text: str, separator: str, path: Path | None = None) -> Iterator[GridLine]:
    """The rows that hold anything. Given their file, stray quotes in them are refused."""
    csv.field_size_limit(LARGEST)
    reader = csv.reader(
        io.StringIO(text),
        delimiter=separator,
        skipinitialspace=separator != "\t",
        strict=bool(path),
    )
    number = 1
    try:
        for row in reader:
            cells = [" ".join(printable(cell).split()) for cell in row]
            if any(cells):
                yield GridLine(number, cells)
            number = reader.line_num + 1
    except csv.Error:
        raise Malformed(
            f"{at_line(path, number)}: a cell begins with a quote, and does not end with one. "
            "Put quotes round the whole cell, and double any inside it."
        ) from None


def _sample(text: str, separator: str) -> list[GridLine]:
    return list(islice(_lines(text, separator), 50))


def _separator(text: str) -> str:
    """The one that parts ranges from results or, failing that, gives rows of one width.

    csv.Sniffer gives up on a title line, and on a table of one column.
    """

    def fit(separator: str) -> tuple[int, int]:
        rows = [line.cells for line in _sample(text, separator) if len(line.cells) > 1]
        ranged = sum(any(columns.is_range(c) or columns.is_heading(c) for c in row) for row in rows)
        return ranged, max(Counter(map(len, rows)).values(), default=0)

    best = max(_SEPARATORS, key=fit)
    # Where most lines hold none, the file is a plain list, and its commas are only commas.
    sample = _sample(text, best)
    ranged, even = fit(best)
    return best if ranged * 3 > len(sample) or even * 2 > len(sample) else "\0"


def _is_header(cells: list[str]) -> bool:
    if any(map(columns.is_range, cells)):
        return False
    return any(columns.is_heading(cell) or name_key(cell) in _RESULT_HEADS for cell in cells)


def _first_of_table(lines: list[GridLine]) -> int:
    """Where the table begins, below any title and notes."""
    wide = len(lines[0].cells) > 1
    for n, line in enumerate(lines[:20]):
        filled = sum(map(bool, line.cells))
        if (_is_header(line.cells) and (filled > 1 or not wide)) or columns.is_range(line.cells[0]):
            is_data = columns.is_range(line.cells[0])
            above = lines[n - 1].cells if n else []
            return n - 1 if is_data and all(above[1:]) and above[1:] else n
    return next((n for n, line in enumerate(lines) if all(line.cells)), 0)
