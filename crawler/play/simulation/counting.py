"""Counting the events of a batch of runs."""

from collections import Counter
from collections.abc import Iterable, Sequence
from operator import sub
from typing import Any, Final, NamedTuple

from crawler.base.hexes import Cell
from crawler.engine.procedures.sigil import pool
from crawler.play.simulation.tally import ENDINGS, MEASURES, Run, Sums, Tally
from crawler.state import events
from crawler.state.campaign import Campaign
from crawler.state.known import State

_KINDS: Final[dict[type, str]] = {kind: name for name, kind in events.KINDS.items()}


class Start(NamedTuple):
    clock: int
    mouths: int


class Tallier:
    """It lists what happens in each run, and counts the lists only at the end, which is quicker."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._reads: list[list[str]] = [[] for _ in range(pool.MOST + 1)]
        """The Danger Die's, by the size of the pool."""
        self._wilds: list[tuple[str, int]] = []
        self._throws: list[tuple[str, str, int, int | None, int | None, str]] = []
        self._met: list[tuple[str, str, str]] = []
        self._specials: list[str] = []
        self._walked: list[Cell] = []
        self._troubled: list[Cell] = []
        self._died: list[Cell] = []
        self._went_dark = 0

    def count(
        self, number: int, happened: list[Any], start: Start, state: State, ending: str
    ) -> Run:
        """Take in one run's events, and return its row."""
        at, atlas = self._campaign.start, self._campaign.atlas
        terrain, rarities = atlas.terrain[at], []
        steps = rolls = lost = rations = torches = wilds = specials = found = taken = 0
        anchors = recursions = strays = missed = went_dark = 0
        for event in happened:
            match _KINDS[type(event)]:  # none of these waits on `Journey.is_told`
                case "danger":
                    self._reads[event.pool].append(event.read)
                    rolls += 1
                case "move":
                    at = atlas.grid.parse(event.truly) if event.truly else event.place
                    terrain, steps = event.terrain, steps + 1
                    self._walked.append(at)
                    taken += 1 if event.by == "portal" else 0
                case "encounter":
                    self._met.append((event.name, event.rarity, terrain))
                    self._troubled.append(at)
                    rarities.append(event.rarity)
                case "wilds":
                    self._wilds.append((event.region, sum(event.dice)))
                    wilds += 1
                case "goods":
                    rations += events.rations_used(event)
                case "special":
                    self._specials.append(event.name)
                    specials += 1
                    found += event.name == "Portal"
                case "dawn":
                    rations += (eaten := events.rations_used(event))
                    missed += 0 if event.fed else max(1, start.mouths - eaten)
                case "vitality":
                    lost -= min(event.change, 0)
                case "light":
                    torches += event.what == "torch"
                    went_dark |= event.what == "dark"
                case "throw":
                    terms = event.dice, event.modifier, event.chance, event.target
                    self._throws.append((event.check, *terms, event.result))
                case "lost":
                    strays += event.hidden
                case "anchor":
                    anchors += 1
                case "recursion":
                    recursions += event.what == "remade"
        self._went_dark += went_dark
        self._died += [at] if ending == "death" else []
        return Run(
            number, ending, state.cause, int(ending in ENDINGS[:2]), int(ending == "death"),
            state.clock - start.clock, steps, lost, rations, torches, rolls, wilds,
            rarities.count("common"), rarities.count("uncommon"), rarities.count("rare"),
            specials, found, taken, anchors, recursions, strays, rations + missed,
            state.ending_name,
        )  # fmt: skip

    def tally(self, runs: Sequence[Run], baseline: Sequence[Run]) -> Tally:
        """Sum up the runs that it has counted. `baseline` are those of the first variant."""
        dead = [run for run in runs if run.died]
        pairs = [] if baseline is runs else list(zip(runs, baseline, strict=True))
        return Tally(
            sums=Sums.of([run.measures for run in runs]),
            to_finish=Sums.of([[run.marks] for run in runs if run.finished]),
            differences=Sums.of([list(map(sub, a.measures, b.measures)) for a, b in pairs]),
            values=_values(runs),
            survivors=_values([run for run in runs if not run.died]),
            went_dark=self._went_dark,
            endings=Counter([run.ending for run in runs]),
            causes=Counter([run.cause for run in dead]),
            by_pool=_counted(enumerate(self._reads)),
            wilds=Counter(self._wilds),
            throws=Counter(self._throws),
            encounters=Counter(self._met),
            specials=Counter(self._specials),
            named_endings=Counter([run.named_ending for run in runs if run.named_ending]),
            walked=Counter(self._walked),
            troubled=Counter(self._troubled),
            died=Counter(self._died),
            worst=sorted([(run.marks, run.run, run.cause) for run in dead]),
        )


def _values(runs: Sequence[Run]) -> Counter[tuple[str, int]]:
    columns = zip(MEASURES, zip(*[run.measures for run in runs], strict=True), strict=False)
    return _counted(columns)


def _counted(lists: Iterable[tuple[Any, Iterable[Any]]]) -> Counter[tuple[Any, Any]]:
    """How often each value is in each list, by that list's key and the value."""
    return Counter({(key, n): times for key, ns in lists for n, times in Counter(ns).items()})
