"""A simulation's work, cut into batches that any process or machine can play."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from crawler.autopilot import pilots
from crawler.autopilot.pilots import Policy
from crawler.campaign import Campaign
from crawler.errors import Refusal
from crawler.events import Event
from crawler.formats import campaigns
from crawler.game import Game
from crawler.simulation.tally import Run, Start, Tally
from crawler.state import DAY, day_of


def seed_of(seed: str, run: int) -> str:
    return f"{seed}/{run}"


def play_out(game: Game, policy: Policy, days: int, do: Callable[[str], object]) -> str:
    """Let a policy play until the journey or its days run out. Returns how it ended."""
    for action in pilots.decisions(policy, game.view, days):
        do(action)
    return game.state.ending or ("stalled" if game.state.clock < days * DAY else "out-of-days")


class Variant(NamedTuple):
    label: str
    campaign: Campaign
    policy: str | Policy
    settings: tuple[str, ...] = ()
    """Those that set it apart from the others."""


class Batch(NamedTuple):
    """For each variant, a tally and its rows."""

    tallies: list[Tally]
    rows: list[list[Run]]


@dataclass(eq=False)
class Job:
    variants: list[Variant]
    seed: str
    days: int
    keeps_rows: bool = False

    @cached_property
    def _policies(self) -> list[Policy]:
        return [
            pilots.by_name(policy, campaign) if isinstance(policy, str) else policy
            for _, campaign, policy, _ in self.variants
        ]

    def play(self, runs: range) -> Batch:
        """Every variant plays the same seeds, so that differences can be taken run by run."""
        batch = Batch([], [])
        for (_, campaign, *_), policy in zip(self.variants, self._policies, strict=True):
            tally = Tally()
            batch.rows.append([self._run(campaign, policy, run, tally) for run in runs])
            tally.close(batch.rows[-1], batch.rows[0])
            batch.tallies.append(tally)
        return batch if self.keeps_rows else Batch(batch.tallies, [])

    def _run(self, campaign: Campaign, policy: Policy, run: int, tally: Tally) -> Run:
        happened: list[Event] = []
        game = Game(campaign, seed_of(self.seed, run), happened.append)
        game.set_out()
        start = Start(campaign.start, campaign.atlas.terrain[campaign.start], game.state.clock)
        try:
            ending = play_out(game, policy, self.days, game.do)
        except Refusal as refusal:
            raise Refusal(
                f"In run {run}, on day {day_of(game.state.clock)}: {refusal}"
            ) from refusal
        return tally.count(run, happened, start, game.state, ending)

    def __reduce__(self) -> tuple[Any, ...]:
        """Only what a save would hold is sent to a worker, which builds the rest again."""
        variants = [
            (label, (c.settings, c.atlas.sheet, c.extras), policy)
            for label, c, policy, _ in self.variants
        ]
        return _rebuild, (variants, self.seed, self.days, self.keeps_rows)


def _rebuild(variants: list[Any], seed: str, days: int, keeps_rows: bool) -> Job:
    made = [Variant(label, campaigns.restore(*parts), policy) for label, parts, policy in variants]
    return Job(made, seed, days, keeps_rows)
