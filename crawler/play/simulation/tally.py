"""Counting what happens in runs. Every sum is of whole numbers, so order never matters."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Final, NamedTuple

from crawler.base.hexes import Cell, Grid
from crawler.state import events
from crawler.state.known import State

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


MEASURES: Final = Run._fields[3:]


@dataclass
class Sums:
    """For each of some measures, its total and the total of its squares."""

    count: int = 0
    totals: list[int] = field(default_factory=list)
    squares: list[int] = field(default_factory=list)

    @classmethod
    def of(cls, rows: Sequence[Sequence[Any]]) -> "Sums":
        columns = list(zip(*rows, strict=True))
        return cls(len(rows), list(map(sum, columns)), [sum(n * n for n in c) for c in columns])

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

    def close(self, runs: Sequence[Run], baseline: Sequence[Run]) -> None:
        """Sum up a batch, whose runs have each been counted."""
        self.sums = Sums.of([run[3:] for run in runs])
        self.to_finish = Sums.of([[run.marks] for run in runs if run.finished])
        if baseline is not runs:
            pairs = zip(runs, baseline, strict=True)
            self.differences = Sums.of(
                [[getattr(a, name) - getattr(b, name) for name in MEASURES] for a, b in pairs]
            )
        self.values, self.survivors = _values(runs), _values([r for r in runs if not r.died])
        self.endings.update(run.ending for run in runs)
        self.causes.update(run.cause for run in runs if run.died)
        self.worst = sorted((run.marks, run.run, run.cause) for run in runs if run.died)

    def count(
        self, number: int, happened: list[Any], start: "Start", state: State, ending: str
    ) -> Run:
        """Count one run's events."""
        at, terrain = start.at, start.terrain
        walked, troubled, pools, met = [], [], [], []
        lost = rations = torches = wilds = specials = found = taken = anchors = recursions = 0
        strays = missed = went_dark = 0
        for event in happened:
            kind = type(event)
            if kind not in _COUNTED:
                continue
            if kind is events.Danger:
                pools.append((event.pool, event.read))
            elif kind is events.Move:
                at, terrain = (
                    start.grid.parse(event.truly) if event.truly else event.place,
                    event.terrain,
                )
                walked.append(at)
                taken += event.by == "portal"
            elif kind is events.Encounter:
                met.append((event.name, event.rarity, terrain))
                troubled.append(at)
            elif kind is events.Special:
                self.specials[event.name] += 1
                specials += 1
                found += event.name == "Portal"
            elif kind is events.Dawn:
                rations += (eaten := events.rations_used(event))
                missed += 0 if event.fed else max(1, start.mouths - eaten)
            elif kind is events.Goods:
                rations += events.rations_used(event)
            elif kind is events.Vitality:
                lost -= min(event.change, 0)
            elif kind is events.Wilds:
                self.wilds[event.region, sum(event.dice)] += 1
                wilds += 1
            elif kind is events.Throw:
                terms = event.dice, event.modifier, event.chance, event.target
                self.throws[event.check, *terms, event.result] += 1
            elif kind is events.Lost:
                strays += event.hidden
            elif kind is events.Light:
                torches += event.what == "torch"
                went_dark |= event.what == "dark"
            elif kind is events.Anchor:
                anchors += 1
            else:
                recursions += event.what == "remade"
        self.went_dark += went_dark
        self.by_pool.update(pools)
        self.encounters.update(met)
        self.walked.update(walked)
        self.troubled.update(troubled)
        if state.ending_name:
            self.named_endings[state.ending_name] += 1
        if ending == "death":
            self.died[at] += 1
        rarities = [rarity for _, rarity, _ in met]
        return Run(
            number, ending, state.cause, int(ending in ENDINGS[:2]), int(ending == "death"),
            state.clock - start.clock, len(walked), lost, rations, torches, len(pools), wilds,
            rarities.count("common"), rarities.count("uncommon"), rarities.count("rare"),
            specials, found, taken, anchors, recursions, strays, rations + missed,
        )  # fmt: skip


def _values(runs: Sequence[Run]) -> Counter[tuple[str, int]]:
    columns = zip(MEASURES, list(zip(*runs, strict=True))[3:], strict=False)
    return Counter({(name, n): times for name, ns in columns for n, times in Counter(ns).items()})


class Start(NamedTuple):
    at: Cell
    terrain: str
    clock: int
    grid: Grid
    mouths: int


_COUNTED: Final = frozenset(
    {
        events.Danger, events.Move, events.Encounter, events.Special, events.Dawn, events.Vitality,
        events.Wilds, events.Light, events.Goods, events.Anchor, events.Recursion, events.Throw,
        events.Lost,
    }
)  # fmt: skip
