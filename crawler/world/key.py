"""A hex key: what the Referee has written about each place."""

import re
from collections.abc import Iterator
from typing import Final

from msgspec import Struct

from crawler.base.hexes import Cell
from crawler.content.goods import money


class Saying(Struct, frozen=True, omit_defaults=True):
    """An inn, a person, a rumour or an offer of work."""

    told: str
    note: str = ""
    """The Referee's alone."""
    about: Cell | None = None
    """The keyed place at which it points."""
    pay: int = 0

    @property
    def is_false(self) -> bool:
        return re.match(r"(?i)(truth: )?(false|untrue|no|f|a? ?lie)\b", self.note) is not None

    def __str__(self) -> str:
        return f"{self.told} ({self.note})" if self.note else self.told


class Ware(Struct, frozen=True, omit_defaults=True):
    name: str
    number: int
    cp: int

    def __str__(self) -> str:
        return f"{f'{self.number} ' if self.number < PLENTY else ''}{self.name} {money(self.cp)}"


PLENTY: Final = 99
"""A stock that never runs out."""


class KeyEntry(Struct, omit_defaults=True):
    at: Cell
    """The sub-hex of the place itself. Its Landmark is seen from all of the hex."""
    name: str = ""
    landmark: str = ""
    hidden: str = ""
    secret: str = ""
    text: str = ""
    """Whatever has no label."""
    treasure: list[str] = []
    lair: str = ""
    scene: str = ""
    encounters: list[str] = []
    inn: list[Saying] = []
    people: list[Saying] = []
    rumours: list[Saying] = []
    work: list[Saying] = []
    wares: list[Ware] = []

    @property
    def is_seen(self) -> bool:
        """Whether there is anything that a party sees there without searching."""
        return bool(self.landmark or self.inn or self.people or self.wares)

    def labelled(self) -> Iterator[tuple[str, str]]:
        """All that it holds, under the labels with which it would be written."""
        parts = [
            ("Landmark", self.landmark),
            *(("Inn", str(each)) for each in self.inn),
            *(("Person", str(each)) for each in self.people),
            ("Wares", "; ".join(map(str, self.wares))),
            *(("Rumour", str(each)) for each in self.rumours),
            *(("Work", str(each)) for each in self.work),
            ("Scene", self.scene),
            ("Lair", self.lair),
            ("Encounters", "; ".join(self.encounters)),
            ("Hidden", self.hidden),
            ("Treasure", "; ".join(self.treasure)),
            ("Secret", self.secret),
            *(("", line) for line in self.text.split("\n")),
        ]
        return (part for part in parts if part[1])
