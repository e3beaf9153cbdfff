"""Where faces come from: a seeded stream, or a player's own dice."""

from collections.abc import Callable, Sequence
from itertools import repeat, starmap
from math import floor
from random import Random
from typing import Final, NamedTuple, TypeVar

from crawler.base.errors import Malformed
from crawler.base.notation import Notation

T = TypeVar("T")

_BLOCK: Final = 256


class Dice:
    """A seeded stream of dice, whose whole state is one number: its `position`.

    The stream is cut into blocks with a seed each, so that any position can be reached at once.
    It rests on `random.random()`, whose sequence Python keeps from version to version.
    Every roll has a name, for the sake of `TableDice`.
    """

    __slots__ = ("_block", "_left", "_seed")

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._block = 0
        self._left: list[float] = []

    @property
    def position(self) -> int:
        return self._block * _BLOCK - len(self._left)

    @position.setter
    def position(self, position: int) -> None:
        self._block, used = divmod(position, _BLOCK)
        self._left = []
        if used:
            del self._refill()[-used:]

    def _refill(self) -> list[float]:
        random = Random(f"{self._seed}/{self._block}").random
        self._block += 1
        self._left = list(starmap(random, repeat((), _BLOCK)))
        return self._left

    def die(self, sides: int, name: str) -> int:
        """Roll one die."""
        return floor((self._left or self._refill()).pop() * sides) + 1

    def faces(self, number: int, sides: int, name: str) -> list[int]:
        """Roll several like dice together."""
        faces = []
        while number:
            faces.append(floor((self._left or self._refill()).pop() * sides) + 1)
            number -= 1
        return faces

    def total(self, notation: Notation, name: str) -> int:
        """Roll what a notation says."""
        if notation.die:
            return self.die(notation.die, name)
        total = notation.constant
        for number, sides, times, keep, explodes in notation.terms:
            if explodes:
                while number:
                    faces = self.faces(number, sides, name)
                    total, number = total + sum(faces) * times, faces.count(explodes)
            elif number == 1:
                total += self.die(sides, name) * times
            elif keep:
                faces = sorted(self.faces(number, sides, name), reverse=keep > 0)
                total += sum(faces[: abs(keep)]) * times
            else:
                for face in self.faces(number, sides, name):
                    total += face * times
        return total

    def pick(self, options: Sequence[T], name: str) -> T:
        """Roll evenly among the options."""
        return options[self.die(len(options), name) - 1]


class Roll(NamedTuple):
    """Dice as they fell."""

    name: str
    sides: int
    faces: list[int]


Ask = Callable[[int, int, str], Sequence[int]]
"""Asks the player to roll (number, sides, name). The seed supplies faces that are left out."""


class TableDice(Dice):
    """Dice that keep a record, and that take a player's faces before their own."""

    __slots__ = ("ask", "rolls", "typed")

    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self.rolls: list[Roll] = []
        self.typed: list[int] = []
        self.ask: Ask | None = None

    def die(self, sides: int, name: str) -> int:
        return self.faces(1, sides, name)[0]

    def faces(self, number: int, sides: int, name: str) -> list[int]:
        given = self.typed[:number]
        del self.typed[:number]
        if self.ask and not given and sides > 1:
            given = list(self.ask(number, sides, name))
        for face in given:
            if not 1 <= face <= sides:
                raise Malformed(
                    f"A d{sides} ({name}) cannot show {face}. Give a face from 1 to {sides}."
                )
        faces = given + super().faces(number - len(given), sides, name)
        self.rolls.append(Roll(name, sides, faces))
        return faces


def parse_faces(text: str) -> list[int]:
    """Read faces as a player types them: `3,5,12` or `3 5 12`. `00` is 100."""
    words = text.replace(",", " ").split()
    if not all(word.isascii() and word.isdigit() and len(word) < 8 for word in words):
        raise Malformed("Faces are whole numbers with commas between them, such as 3,5,12.")
    return [100 if word == "00" else int(word) for word in words]
