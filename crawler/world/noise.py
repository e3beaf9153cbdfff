"""Smooth random fields, for height and wetness."""

from math import floor
from random import Random


class Noise:
    """Value noise over the plane. A seed gives one field, whatever is asked of it first."""

    def __init__(self, seed: str, *waves: tuple[float, float]) -> None:
        """Each wave is a length, and the weight that it has in the sum."""
        random = Random(seed).random
        self._values = [random() for _ in range(4093)]
        self._waves = waves

    def at(self, point: complex) -> float:
        return sum(
            weight * self._wave(point.real / length + 17.3 * n, point.imag / length + 5.7 * n)
            for n, (length, weight) in enumerate(self._waves)
        )

    def _wave(self, x: float, y: float) -> float:
        column, row = floor(x), floor(y)
        across, down = _ease(x - column), _ease(y - row)
        values, corner = self._values, column * 73 + row * 1031
        top = values[corner % 4093] * (1 - across) + values[(corner + 73) % 4093] * across
        corner += 1031
        bottom = values[corner % 4093] * (1 - across) + values[(corner + 73) % 4093] * across
        return top * (1 - down) + bottom * down


def _ease(fraction: float) -> float:
    return fraction * fraction * (3 - 2 * fraction)
