"""The variants that a designer's question compares."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from math import prod
from operator import ne
from typing import Final, NamedTuple

from crawler.base import hexes, names
from crawler.base.errors import Malformed, Refusal
from crawler.base.hexes import Cell
from crawler.base.notation import Notation
from crawler.files import shapes
from crawler.play.autopilot.pilots import POLICIES
from crawler.play.simulation.batches import Job, Variant
from crawler.state.campaign import Campaign
from crawler.world.drawn_map import ROADS

MOST_VARIANTS: Final = 100
_ALONG_A_ROAD: Final = 2
"""Steps between stops."""
_TRIAL_RUNS: Final = 25


class Question(NamedTuple):
    load: Callable[..., Campaign]
    """Gives the campaign, with any more `KEY=VALUE` settings."""
    stops: Sequence[str]
    policy: str
    via: str

    def variant(self, pairs: Sequence[str] = ()) -> Variant:
        """`pairs` are settings, or a `policy` or a `via` in place of the question's own."""
        own, settings = {"policy": self.policy, "via": self.via}, []
        for pair in pairs:
            key, _, value = pair.partition("=")
            if key.lower() in own:
                own[key.lower()] = value
            else:
                settings.append(pair)
        policy, stops = names.match(own["policy"], POLICIES, "policy"), self.stops
        goal = [f"goal={stop}" for stop in stops[-1:] if names.name_key(stop) != "goal"]
        campaign = self.load(*goal, *settings)
        usual = self.load(*settings) if goal and stops[1:] else campaign  # for `--to goal`
        cells = [usual.ground(stop, "stop") for stop in stops] if stops[1:] else []
        if way := _by_way_of(campaign, own["via"]):
            if campaign.goal is None and not cells:
                raise Refusal("`via` needs somewhere to go on to. Add --to.")
            end = [campaign.goal] if campaign.goal is not None and campaign.ends_at_goal else []
            cells = way + (cells or end)
        label = names.printable(" ".join(pairs))
        return Variant(label, campaign, policy, tuple(settings), tuple(cells), own["via"])

    def varied(self, axes: Sequence[str]) -> list[Variant]:
        """Every combination of the values of each `KEY=A,B`."""
        choices = []
        for axis in axes:
            key, _, listed = axis.partition("=")
            values = dict.fromkeys(value.strip() for value in listed.split(","))
            if len(values) < 2:
                raise Malformed(
                    f"--vary {names.quote(axis)} needs two values or more: party.evasion=0,1"
                )
            choices.append([f"{key.strip()}={value}" for value in values])
        if prod(map(len, choices)) > MOST_VARIANTS:
            raise Refusal(f"That makes over {MOST_VARIANTS} variants. Vary fewer things at once.")
        return [self.variant(pairs) for pairs in product(*choices)]

    def nudged(
        self, seed: str, days: int, runs: int, on_each: Callable[[int, int], object]
    ) -> list[Variant]:
        """The campaign as it is, and then with each number nudged that changes some trial run.

        As each number is tried, `on_each` is given 1, and how many there are.
        """

        def trials(variant: Variant) -> Iterator[object]:
            job = Job([variant], seed, days, keeps_rows=True)
            return (job.play(range(n + 1, n + 2)).rows for n in range(min(runs, _TRIAL_RUNS)))

        variants = [self.variant()]
        variants[0].check()
        usual, campaign = list(trials(variants[0])), variants[0].campaign
        terrains = sorted(set(campaign.atlas.terrain.values()))
        numbers = [
            *_numbers("party", campaign.party),
            *_numbers("house", campaign.rulebook.house),
            *((f"terrains.{t}.marks", campaign.rulebook.terrains[t].marks) for t in terrains),
        ]
        for key, was in numbers:
            on_each(1, len(numbers))
            with suppress(Refusal):  # it is at its limit, or this campaign cannot have it so
                variant = self.variant([f"{key}={_raised(was)}"])
                if any(map(ne, trials(variant), usual)):
                    variants.append(variant._replace(was=str(was)))
        return variants


def _raised(number: int | Notation) -> str:
    if isinstance(number, int):
        return str(number + max(1, round(number / 5)))
    dice, added = re.subn(r"(?:^|\+)\d+$", lambda n: f"{int(n[0]) + 1:+}", str(number))
    return dice.lstrip("+") if added else f"{number}+1"


def _numbers(key: str, value: object) -> Iterator[tuple[str, int | Notation]]:
    if isinstance(value, int | Notation) and not isinstance(value, bool):
        yield key, value
    elif isinstance(value, dict):
        for name, part in value.items():
            yield from _numbers(f"{key}.{name}", part)
    elif shapes.has_keys(type(value)):
        kind: type = type(value)
        yield from _numbers(key, {name: getattr(value, name) for name in shapes.fields_of(kind)})


def _by_way_of(campaign: Campaign, via: str) -> list[Cell]:
    """A place, or a road from where it is nearest the start to where it is nearest the goal."""
    if names.name_key(via) in ("", "none"):
        return []
    atlas = campaign.atlas
    roads = {line.name: line for line in atlas.drawn.lines if line.kind in ROADS and line.name}
    if not (name := names.find(via, roads) or names.find(f"The {via}", roads)):
        try:
            return [campaign.ground(via, "stop")]
        except Malformed as error:
            raise Malformed(f"{error} Roads: {', '.join(roads) or 'none is named'}.") from None
    runs = (cells for line, cells in atlas.runs if line.name == name)
    run = [cell for cells in runs for cell in cells if cell in atlas.walkable]

    def nearest(place: Cell | None) -> int:
        end = campaign.start if place is None else place
        return min(range(len(run)), key=lambda n: hexes.distance(run[n], end), default=0)

    on, off = nearest(campaign.start), nearest(campaign.goal)
    along = run[on : off + 1] if on <= off else run[off : on + 1][::-1]
    return [cell for cell in along[::_ALONG_A_ROAD] if cell != campaign.goal]
