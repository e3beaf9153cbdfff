"""Finding which cells of a grid are ranges, and which results each set of them governs."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import Final, Literal, NamedTuple

from crawler.base.errors import Malformed
from crawler.base.names import name_key
from crawler.base.notation import PLAIN_DASHES, Notation
from crawler.files import ranges

_DIE: Final = r"\d*d(?:\d+|%|f)"
_DICE: Final = re.compile(
    rf"(?<![a-z\d]){_DIE}(?:k[hl]\d*|x10+(?=\+))?(?:\s*[;+-]\s*(?:{_DIE}|\d+))*(?![a-z\d])"
)
_RANGE_HEADS: Final = {"roll", "rolls", "range", "die", "dice", "total", "rolled", "dieroll"}
_WEIGHT_HEADS: Final = {"weight", "weights"}
_BOUND_HEADS: Final = [("min", "max"), ("from", "to"), ("low", "high")]


_LED_BY_RANGE: Final = re.compile(
    r"(\d{1,4}(?:\s?[-–—]\s?\d{1,4}|\+)?)[.:)]?\s+(?:[-–—](?:\s|$))?(.*)"
)


class GridLine(NamedTuple):
    number: int
    cells: list[str]


class Block(NamedTuple):
    """One column that decides the roll, and the columns of results that it decides among."""

    kind: Literal["ranges", "weights"] | None
    head: str
    keys: list[str]
    heads: list[str]
    lines: list[GridLine]
    title: str = ""
    """What tells it from other blocks of its grid."""


def dice_in(text: str) -> list[str]:
    """The sound dice that some words name."""
    found = []
    for dice in _DICE.findall(text[:500].translate(PLAIN_DASHES).lower()):
        try:
            found.append(str(Notation(dice)))
        except Malformed:
            continue  # then it is only a word that looks like dice
    return found


def is_heading(cell: str) -> bool:
    """Whether a cell would head a column of ranges or weights."""
    word, is_dice = name_key(cell), len(cell) < 30 and bool(dice_in(cell))
    return is_dice or word in _RANGE_HEADS | _WEIGHT_HEADS or word in dict(_BOUND_HEADS)


def is_range(cell: str) -> bool:
    return ranges.spans(cell) is not None or ranges.is_date(cell)


def split(line: str) -> list[str] | None:
    """A line's range and its words, if it begins with a range."""
    found = _LED_BY_RANGE.fullmatch(line)
    return [found[1], found[2]] if found else None


def is_blank(cell: str) -> bool:
    return not cell.translate(PLAIN_DASHES).strip("- ")


def blocks(header: list[str], body: list[GridLine]) -> list[Block]:
    header, body = _upright(
        header, [line for line in body if any(line.cells) and line.cells != header]
    )
    header, body = _join_dice(*_join_bounds(*_part_ranges(header, body)))
    filled = [n for n in range(len(header)) if any(line.cells[n] for line in body)]

    def block(
        key: int | None,
        of: Sequence[int],
        kind: Literal["ranges", "weights"] | None,
        title: str = "",
    ) -> Block:
        lines = [
            line
            for line in body
            if key is None or kind == "weights" or not is_blank(line.cells[key])
        ]
        keys = ["" if key is None else line.cells[key] for line in lines]
        lines = [GridLine(number, [cells[n] for n in of]) for number, cells in lines]
        return Block(
            kind, "" if key is None else header[key], keys, [header[n] for n in of], lines, title
        )

    weights = [n for n in filled if name_key(header[n]) in _WEIGHT_HEADS][:1]
    rolls = _range_columns(header, body, [n for n in filled if n not in weights], bool(weights))
    results = [n for n in filled if n not in (*rolls, *weights)]
    if not results:
        return []
    if not rolls:
        body = body[:-1] if weights and body[1:] and _is_sum(body[-1].cells) else body
        return [block(weights[0], results, "weights") if weights else block(None, results, None)]
    shares = [
        [n for n in results if start < n < end] for start, end in pairwise([*rolls, len(header)])
    ]
    if len(rolls) == 1 or not all(shares):  # they share the results
        return [block(n, results, "ranges", header[n] or f"column {n + 1}") for n in rolls]
    return _stacked(
        [
            block(n, of, "ranges", header[of[0]] or f"column {of[0] + 1}")
            for n, of in zip(rolls, shares, strict=True)
        ]
    )


def _range_columns(
    header: list[str], body: list[GridLine], among: list[int], weighted: bool
) -> list[int]:
    """Those headed by dice or the like; or else those that count upward, as ranges do."""
    cells = {n: [line.cells[n] for line in body if not is_blank(line.cells[n])] for n in among}
    found = {n: sum(map(is_range, cells[n])) for n in among}
    if headed := [n for n in among if found[n] and is_heading(header[n])]:
        # A later one that does not count, such as a Total of damage, is a result.
        return [
            n
            for n in headed
            if n == headed[0] or _counts(cells[n]) or header[n] == header[headed[0]]
        ]
    mostly = [n for n in among if found[n] * 2 > len(cells[n]) and not weighted]
    wide = [n for n in mostly if not all(cell.isdecimal() for cell in cells[n])]
    counting = [n for n in mostly if _counts(cells[n]) and (cells[n][1:] or cells[n] == ["1"])]
    if len(several := [n for n in counting if n in wide or len(cells[n]) < len(body)]) > 1:
        return sorted({*several, *counting[:1]})
    if (
        among[:1]
        and (first := among[0]) in mostly
        and (first in wide or first in counting or not header[first])
    ):
        return [
            n
            for n in mostly
            if n == first or (header[n] == header[first] and n in counting and n - 1 not in mostly)
        ]
    return [n for n in several if ranges.rows_of(cells[n][0], "")[0].low == 1 and n in wide]


def _counts(cells: Sequence[str]) -> bool:
    """Whether each range begins just after the one before."""
    spans = [ranges.spans(cell) or [] for cell in cells]
    return all(spans) and all(b[0][0] in (a[-1][1] + 1, 0) for a, b in pairwise(spans))


def _stacked(side_by_side: list[Block]) -> list[Block]:
    """Books print a long table in parts. One whose ranges begin again is another table."""
    stacked = side_by_side[:1]
    for block in side_by_side[1:]:
        last = stacked[-1]
        if (
            len(block.heads) == len(last.heads)
            and ranges.spans(block.keys[0]) not in map(ranges.spans, last.keys)
            and (
                block.heads == last.heads
                or not any(block.heads)
                or _counts([last.keys[-1], block.keys[0]])
            )
        ):
            stacked[-1] = last._replace(keys=last.keys + block.keys, lines=last.lines + block.lines)
        else:
            stacked.append(block)
    return stacked


def _upright(header: list[str], body: list[GridLine]) -> tuple[list[str], list[GridLine]]:
    """Turn a grid whose ranges run along its top, and not down its side."""
    top = [GridLine(body[0].number, header), *body] if body and any(header) else body
    if not top[1:] or sum(is_range(line.cells[0]) for line in top[1:]) * 2 > len(top) - 1:
        return header, body
    label, *along = top[0].cells
    if not (_counts(along) and along[1:] and (is_range(label) or is_heading(label) or not label)):
        return header, body
    turned = [list(cells) for cells in zip(*(line.cells for line in top), strict=True)]
    heads = [""] * len(top) if is_range(label) else turned.pop(0)
    return heads, [GridLine(top[0].number, cells) for cells in turned]


def _part_ranges(header: list[str], body: list[GridLine]) -> tuple[list[str], list[GridLine]]:
    """Make two columns of one in which the words follow ranges: `1-2 Fog`, `3-6 Rain`."""
    parted = [GridLine(n, split(cells[0]) or []) for n, cells in body] if len(header) == 1 else []
    keys = [line.cells[0] for line in parted if line.cells]
    # `1 wolf`, `2 bears` may be so many of each, unless dice are named over them.
    is_plain = bool(dice_in(header[0])) or not all(map(str.isdecimal, keys))
    if keys[1:] and len(keys) == len(body) and _counts(keys) and is_plain:
        return [header[0] if dice_in(header[0]) else "Roll", ""], parted
    return header, body


def _join_bounds(header: list[str], body: list[GridLine]) -> tuple[list[str], list[GridLine]]:
    """Make one column of ranges from columns headed Min and Max."""
    heads = [name_key(head) for head in header]
    for low, high in _BOUND_HEADS:
        if low in heads and high in heads:
            a, b = heads.index(low), heads.index(high)
            rest = [n for n in range(len(header)) if n not in (a, b)]
            return ["Roll", *(header[n] for n in rest)], [
                GridLine(n, ["-".join(filter(None, (row[a], row[b]))), *(row[c] for c in rest)])
                for n, row in body
            ]
    return header, body


def _join_dice(header: list[str], body: list[GridLine]) -> tuple[list[str], list[GridLine]]:
    """Make one column of two dice rolled in turn, where the first stays as the second counts."""
    dice = [Notation(named[0]).die if (named := dice_in(head)) else 0 for head in header[:2]]
    if (
        len(header) < 3
        or not all(dice)
        or not body
        or not all(ranges.spans(line.cells[1]) for line in body)
    ):
        return header, body
    firsts = [body[0].cells[0]]
    for line in body[1:]:
        firsts.append(line.cells[0] or firsts[-1])
    starts = [
        next(group)[1].cells[1]
        for _, group in groupby(zip(firsts, body, strict=True), lambda pair: pair[0])
    ]
    if (
        len(starts) == len(body)
        or not all(start.lstrip("0")[:1] == "1" for start in starts)
        or max(dice) > 100
    ):
        return header, body
    scale, lines = 10 ** len(str(dice[1])), []
    for first, (number, cells) in zip(firsts, body, strict=True):
        faces = [
            face
            for low, high in ranges.spans(first) or ()
            for face in range(max(low, 1), min(high, dice[0]) + 1)
        ]
        keys = [
            f"{face * scale + low}-{face * scale + high}"
            for face in faces
            for low, high in ranges.spans(cells[1]) or ()
        ]
        lines += [GridLine(number, [key, *cells[2:]]) for key in keys or [first]]
    return [f"1d{dice[0]}x{scale}+1d{dice[1]}", *header[2:]], lines


def _is_sum(cells: list[str]) -> bool:
    """Whether a row only adds up the weights above it."""
    words = {name_key(cell).rstrip(":") for cell in cells if any(map(str.isalpha, cell))}
    return bool(words) and words <= {"total", "sum", "grandtotal"}
