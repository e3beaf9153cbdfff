"""What has happened in some runs. Every sum is of whole numbers, so order never matters."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from operator import mul
from typing import Any, Final, NamedTuple

from crawler.base.hexes import Cell

ENDINGS: Final = ("arrival", "victory", "death", "out-of-days", "stalled")
_WORST_KEPT: Final = 5


class Run(NamedTuple):
    """One run, as a row."""

    run: int
    ending: str
    cause: str
    finished: int
    """1 if it arrived or won."""
    died: int
    marks: int
    steps: int
    vitality_lost: int
    rations: int
    torches: int
    danger_rolls: int
    wilds_rolls: int
    common: int
    uncommon: int
    rare: int
    special_events: int
    portals_found: int
    portals_taken: int
    anchors: int
    recursions: int
    times_lost: int
    rations_wanted: int
    """Those used, and those for the meals that were missed."""
    named_ending: str
    """Which of the campaign's own it came to, if any."""

    @property
    def measures(self) -> tuple[Any, ...]:
        """The numbers that MEASURES names."""
        return self[3:-1]


MEASURES: Final = Run._fields[3:-1]


@dataclass
class Sums:
    """For each of some measures, its total and the total of its squares."""

    count: int = 0
    totals: list[int] = field(default_factory=list)
    squares: list[int] = field(default_factory=list)

    @classmethod
    def of(cls, rows: Sequence[Sequence[Any]]) -> "Sums":
        columns = list(zip(*rows, strict=True))
        return cls(len(rows), list(map(sum, columns)), [sum(map(mul, c, c)) for c in columns])

    def __iadd__(self, other: "Sums") -> "Sums":
        if not self.count or not other.count:
            return self if self.count else other
        return Sums(
            self.count + other.count,
            [a + b for a, b in zip(self.totals, other.totals, strict=True)],
            [a + b for a, b in zip(self.squares, other.squares, strict=True)],
        )


@dataclass
class Tally:
    """The runs of one variant of a campaign."""

    sums: Sums = field(default_factory=Sums)
    to_finish: Sums = field(default_factory=Sums)
    """The Marks taken by those runs that finished."""
    differences: Sums = field(default_factory=Sums)
    """Run by run, from the first variant."""
    values: Counter[tuple[str, int]] = field(default_factory=Counter)
    """How many runs had each value of each measure."""
    survivors: Counter[tuple[str, int]] = field(default_factory=Counter)
    """The same, of the runs that did not end in death."""
    went_dark: int = 0
    """The runs that wanted a torch, and had none."""
    endings: Counter[str] = field(default_factory=Counter)
    causes: Counter[str] = field(default_factory=Counter)
    by_pool: Counter[tuple[int, str]] = field(default_factory=Counter)
    wilds: Counter[tuple[str, int]] = field(default_factory=Counter)
    """By region and total, as the dice read."""
    throws: Counter[tuple[str, str, int, int | None, int | None, str]] = field(
        default_factory=Counter
    )
    """By check, dice, modifier, chance, target and result."""
    encounters: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    """By name, rarity and terrain."""
    specials: Counter[str] = field(default_factory=Counter)
    named_endings: Counter[str] = field(default_factory=Counter)
    walked: Counter[Cell] = field(default_factory=Counter)
    troubled: Counter[Cell] = field(default_factory=Counter)
    died: Counter[Cell] = field(default_factory=Counter)
    worst: list[tuple[int, int, str]] = field(default_factory=list)
    """The soonest deaths: Marks, run and cause."""

    def __iadd__(self, other: "Tally") -> "Tally":
        for part in fields(self):
            mine = getattr(self, part.name)
            mine += getattr(other, part.name)
            setattr(self, part.name, mine)
        self.worst = sorted(self.worst)[:_WORST_KEPT]
        return self
