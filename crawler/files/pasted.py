"""Roll tables as they are pasted from a book: a range and its words, with no separator."""

from itertools import pairwise
from pathlib import Path

from crawler.base.names import printable
from crawler.files import columns, grids, ranges
from crawler.files.columns import GridLine
from crawler.files.grids import Read


def read(text: str, path: Path) -> list[Read]:
    """The tables in a file, or none if it is only a list."""
    plain = (" ".join(printable(line).split()) for line in text.split("\n"))
    lines = [GridLine(n, [line]) for n, line in enumerate(plain, 1) if line]
    firsts = [(columns.split(line.cells[0]) or [""])[0] for line in lines]
    found = [parted(part, []) for part in one_under_another(lines, firsts)]
    reads = []
    for above, body in found if all(body for _, body in found) else []:
        titles = [title for title in map(grids.name_in, above) if not columns.is_heading(title)]
        name = titles[-1] if titles and found[1:] else path.stem
        for table in grids.read(name, ["Roll", ""], body, path, above):
            table.aliases += titles
            reads.append(table)
    return reads


def one_under_another(lines: list[GridLine], firsts: list[str]) -> list[list[GridLine]]:
    """Part lines into tables by their first cells. The next has a title, and then a lower range."""
    starts, last, title, is_apart = [0], None, None, False
    for n, first in enumerate(firsts):
        if not (spans := ranges.spans(first)):
            after_gap = n > 0 and lines[n].number > lines[n - 1].number + 1
            # Words that follow a row with no gap are the end of it, if a gap comes after them.
            if title is None or (after_gap and not is_apart):
                title, is_apart = n, after_gap
            continue
        if last is not None and title is not None and spans[0][0] < last:
            starts.append(title)
        last, title = spans[0][0], None
    return [lines[start:end] for start, end in pairwise([*starts, len(lines)])]


def parted(lines: list[GridLine], over: list[str]) -> tuple[list[str], list[GridLine]]:
    """What stands above the rows, nearest first, and each row's range and words.

    A line with no range carries on the row above it. There are no rows unless dice are named
    over them or they count up from 1, since a plain list may say `2 wolves`.
    """
    above, body = over[::-1], list[GridLine]()
    for number, [line] in lines:
        if row := columns.split(line):
            body.append(GridLine(number, row))
        elif body:
            body[-1].cells[1] += f" {line}"
        else:
            above.append(line)
    starts = [(ranges.spans(line.cells[0]) or [(0, 0)])[0][0] for line in body]
    counts_up = starts[:1] == [1] and starts == sorted(set(starts))
    is_table = body[1:] and (counts_up or any(map(columns.dice_in, above[-2:])))
    return above[::-1], body if is_table else []
