"""The geometry of hexes and their sub-hexes.

A sub-hex is a `Cell`: its axial coordinates (q east, r south-east) packed into one integer, so
that a step is an addition. A hex goes by the cell at its centre.
"""

import math
import re
from functools import cache, lru_cache
from typing import Final, NamedTuple, Self, TypeAlias

from crawler.base.errors import Malformed
from crawler.base.names import quote

Cell: TypeAlias = int

# Wider than any map. It leaves 5, 8 and 11 when divided by 7, 19 and 37, which makes every
# hex's centre a multiple of the number of sub-hexes. Saves hold cells, so it can never change.
_ROW: Final = 199_071

STEPS: Final[tuple[int, ...]] = (1 - _ROW, 1, _ROW, _ROW - 1, -1, -_ROW)
"""The six ways, clockwise from north-east. `Grid.directions` names them."""
COMPASS: Final = {
    "N": "north", "NE": "north-east", "E": "east", "SE": "south-east",
    "S": "south", "SW": "south-west", "W": "west", "NW": "north-west",
}  # fmt: skip
USUAL_MILES: Final = 6

HEX_PATTERN: Final = r"(?:(-?\d{1,4})\.(-?\d{1,4})|(-?\d\d)(-?\d\d))"
_ADDRESS = re.compile(rf"{HEX_PATTERN}(?:/(\d{{1,2}}))?", re.ASCII)


def axial(cell: Cell) -> tuple[int, int]:
    """The cell's q and r."""
    r = (cell + _ROW // 2) // _ROW
    return cell - r * _ROW, r


def cell_at(q: int, r: int) -> Cell:
    return q + r * _ROW


def neighbours(cell: Cell) -> list[Cell]:
    """The six cells around one, clockwise from north-east."""
    return [cell + step for step in STEPS]


def distance(a: Cell, b: Cell) -> int:
    """The fewest steps from one cell to another."""
    q, r = axial(b - a)
    return (abs(q) + abs(r) + abs(q + r)) // 2


@lru_cache(maxsize=1 << 15)
def headings(offset: int) -> tuple[int, ...]:
    """The directions that shorten `offset` (one cell minus another), the straighter first."""
    q, r = axial(offset)
    closer = [way for way, step in enumerate(STEPS) if distance(step, offset) < distance(0, offset)]

    def left_to_go(way: int) -> int:
        dq, dr = axial(STEPS[way])
        return (q - dq) ** 2 + (q - dq) * (r - dr) + (r - dr) ** 2

    return tuple(sorted(closer, key=left_to_go))


def straight_run(a: Cell, b: Cell) -> list[Cell]:
    """The cells on the straight line from `a` to `b`, both included."""
    return [cell_at(q, r) for q, r in _line(axial(a), axial(b))]


def _line(a: tuple[int, int], b: tuple[int, int]) -> list[tuple[int, int]]:
    dq, dr = b[0] - a[0], b[1] - a[1]
    length = max(abs(dq), abs(dr), abs(dq + dr))
    # The nudge settles points that fall on an edge, the same way from either end.
    return [
        _nearest(a[0] + dq * n / length + 1e-6, a[1] + dr * n / length + 2e-6)
        for n in range(length)
    ] + [b]


def _nearest(q: float, r: float) -> tuple[int, int]:
    whole_q, whole_r, whole_s = round(q), round(r), round(-q - r)
    off_q, off_r, off_s = abs(whole_q - q), abs(whole_r - r), abs(whole_s + q + r)
    if off_q > off_r and off_q > off_s:
        return -whole_r - whole_s, whole_r
    if off_r > off_s:
        return whole_q, -whole_q - whole_s
    return whole_q, whole_r


class Hex(NamedTuple):
    """A hex's column and row. Rows grow southward, and even columns lie half a hex lower."""

    column: int
    row: int

    def __str__(self) -> str:
        column, row = (f"{'-' if n < 0 else ''}{abs(n):02}" for n in self)
        return f"{column}.{row}" if max(map(abs, self)) > 99 else column + row

    @classmethod
    def matched(cls, found: re.Match[str]) -> Self:
        """The hex in a match of a pattern that begins with HEX_PATTERN."""
        return cls(int(found[1] or found[3]), int(found[2] or found[4]))

    @classmethod
    def from_axial(cls, across: int, down: int) -> Self:
        return cls(across, down + (across + 1) // 2)

    def axial(self) -> tuple[int, int]:
        """The steps south-east, and then south, that lead here from hex 0000."""
        return self.column, self.row - (self.column + 1) // 2

    def line_to(self, other: "Hex") -> list["Hex"]:
        """The hexes that Text Mapper draws a line through, both ends included."""
        run, (column, row) = [self], self
        while (column, row) != other:
            # It measures as if the grid were square. Ties go clockwise from north-west.
            up = row - column % 2
            west, east = column - 1, column + 1
            above = (west, up), (column, row - 1), (east, up)
            below = (east, up + 1), (column, row + 1), (west, up + 1)
            column, row = min(
                above + below,
                key=lambda at: (at[0] - other.column) ** 2 + (at[1] - other.row) ** 2,
            )
            run.append(Hex(column, row))
        return run


class Grid:
    """How sub-hexes cluster into hexes: 7, 19 or 37 to a hex, or 1 to play on whole hexes.

    Get one from `grid`.
    """

    def __init__(self, size: int, miles: float) -> None:
        self.size, self.miles = size, miles
        self.radius = k = {1: 0, 7: 1, 19: 2, 37: 3}[size]
        # Whole hexes stand in columns, and sub-hexes lie in rows.
        self.directions = tuple(("NE E SE SW W NW" if k else "NE SE S SW NW N").split())
        self.ways = {direction: way for way, direction in enumerate(self.directions)}
        self.part = "sub-hex" if k else "hex"
        self._south_east, self._south = cell_at(k + 1, k), cell_at(-k, 2 * k + 1)
        self.offsets = [0]
        for ring in range(1, k + 1):
            cell = ring * STEPS[0]
            for side in range(6):
                for _ in range(ring):
                    self.offsets.append(cell)
                    cell += STEPS[(side + 2) % 6]
        self._offset_of = sorted(self.offsets, key=lambda offset: offset % size)
        self.miles_a_step = miles / math.sqrt(size)
        self.tilt = math.pi / 6 - math.atan2(k * math.sqrt(3) / 2, 1 + 1.5 * k)
        self._turn = complex(math.cos(self.tilt), math.sin(self.tilt))

    def hex_of(self, cell: Cell) -> Cell:
        """The centre of the hex that holds a cell."""
        return cell - self._offset_of[cell % self.size]

    def cells_of(self, centre: Cell) -> list[Cell]:
        """A hex's sub-hexes, in the order of their numbers."""
        return [centre + offset for offset in self.offsets]

    def hexes_around(self, centre: Cell) -> list[Cell]:
        """The centres of the six hexes around one, clockwise from north."""
        east, south = self._south_east, self._south
        return [centre + step for step in (-south, east - south, east, south, south - east, -east)]

    def centre(self, hex_: Hex) -> Cell:
        return self.centre_at(*hex_)

    def centre_at(self, column: int, row: int) -> Cell:
        return column * self._south_east + (row - (column + 1) // 2) * self._south

    def locate(self, cell: Cell) -> Hex:
        """The column and row of the hex that holds a cell."""
        q, r = axial(self.hex_of(cell))
        k = self.radius
        return Hex.from_axial(
            (q * (2 * k + 1) + r * k) // self.size, (r * (k + 1) - q * k) // self.size
        )

    def address(self, cell: Cell) -> str:
        """A cell as players write it, such as `0202/3` or, on whole hexes, `0202`."""
        if not self.radius:
            return str(self.locate(cell))
        return f"{self.locate(cell)}/{self.offsets.index(cell - self.hex_of(cell))}"

    def parse(self, address: str) -> Cell:
        """The cell at an address. A bare `0202` is that hex's centre."""
        found = _ADDRESS.fullmatch(address.strip())
        if not found:
            raise Malformed(f"{quote(address)} is not an address. Write one like 0304 or 0304/2.")
        number = int(found[5] or 0)
        if number and not self.radius:
            raise Malformed(f"This map has whole hexes. Write {address} as {Hex.matched(found)}.")
        if number >= self.size:
            raise Malformed(
                f"There is no sub-hex {address}: those of a hex run from /0 to /{self.size - 1}."
            )
        return self.centre(Hex.matched(found)) + self.offsets[number]

    def bearing(self, start: Cell, end: Cell) -> str:
        """The direction of the straightest first step from one cell to another."""
        return self.directions[headings(end - start)[0]]

    def point(self, cell: Cell) -> complex:
        """A cell's place in a picture (x east, y south, one unit a step), columns upright."""
        q, r = axial(cell)
        return complex(q + r / 2, r * math.sqrt(3) / 2) * self._turn

    def cell_under(self, point: complex) -> Cell:
        """The cell in which a point of a picture lies."""
        level = point / self._turn
        r = level.imag * 2 / math.sqrt(3)
        near = cell_at(round(level.real - r / 2), round(r))
        return min([near, *neighbours(near)], key=lambda cell: abs(self.point(cell) - point))


@cache
def grid(sub_hexes: int, miles: float = USUAL_MILES) -> Grid:
    """`miles` is how far it is from the middle of one hex to the next."""
    return Grid(sub_hexes, miles)


def is_address(text: str) -> bool:
    return _ADDRESS.fullmatch(text.strip()) is not None
