"""Finding room for labels, so that none covers another or a site."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

_PATCH: Final = 80
_NARROW: Final = frozenset("iljtfr'. -,")


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, centre: complex, width: float, height: float) -> "Box":
        x, y = centre.real, centre.imag
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def holds(self, other: "Box") -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom


def text_width(text: str, size: float) -> float:
    """A little more than any usual font needs."""
    widths = (0.42 if c in _NARROW else 0.66 if c.islower() or c.isdigit() else 0.9 for c in text)
    return size * sum(widths)


class Room:
    """The free space in a picture."""

    def __init__(self, bounds: Box) -> None:
        self.bounds = bounds
        self._taken: defaultdict[tuple[int, int], list[Box]] = defaultdict(list)

    def _patches(self, box: Box) -> Iterator[list[Box]]:
        for x in range(int(box.left // _PATCH), int(box.right // _PATCH) + 1):
            for y in range(int(box.top // _PATCH), int(box.bottom // _PATCH) + 1):
                yield self._taken[x, y]

    def take(self, box: Box) -> None:
        for patch in self._patches(box):
            patch.append(box)

    def is_free(self, box: Box) -> bool:
        clash = any(box.overlaps(other) for patch in self._patches(box) for other in patch)
        return self.bounds.holds(box) and not clash

    def place(
        self, text: str, size: float, anchors: Iterable[complex], also: "Room | None" = None
    ) -> complex | None:
        """The middle of a spot that is free, here and `also` there, beside the first anchor that
        has one. The spot is taken."""
        width, height = text_width(text, size), size * 1.25
        aside = width / 2 + 14
        offsets = [20j, -20j, aside, -aside]
        offsets += [x + y for y in (20j, -20j, 35j, -35j) for x in (0, aside - 20, 20 - aside)]
        for anchor in anchors:
            for offset in offsets:
                box = Box.around(anchor + offset, width, height)
                if self.is_free(box) and (also is None or also.is_free(box)):
                    self.take(box)
                    return anchor + offset
        return None
