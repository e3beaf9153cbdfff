"""A simulation's work, cut into batches that any process or machine can play."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from crawler.base.errors import Refusal
from crawler.base.hexes import Cell
from crawler.engine import turns
from crawler.files import campaigns
from crawler.play.autopilot import pilots
from crawler.play.autopilot.pilots import Policy
from crawler.play.saved_game import SavedGame
from crawler.play.simulation.counting import Start, Tallier
from crawler.play.simulation.tally import Run, Tally
from crawler.state.campaign import Campaign
from crawler.state.events import Event
from crawler.state.hours import day_of


def seed_of(seed: str, run: int) -> str:
    return f"{seed}/{run}"


class Variant(NamedTuple):
    label: str
    campaign: Campaign
    policy: str | Policy
    settings: tuple[str, ...] = ()
    """Those that set it apart from the others."""
    stops: tuple[Cell, ...] = ()
    """The places to visit in turn, if there is more than the goal."""
    via: str = ""
    """The place or the road that gave the first of them."""
    was: str = ""
    """If its one setting is a nudge, what that was before."""

    def pilot(self) -> Policy:
        policy = self.policy
        return (
            pilots.by_name(policy, self.campaign, self.stops) if isinstance(policy, str) else policy
        )

    def reopen(self, run: int, seed: str, days: int) -> SavedGame:
        """Play one run again, narrated."""
        game = SavedGame.begin(self.campaign, seed_of(seed, run))
        pilots.play_out(game.journey, self.pilot(), days, self.stops, game.play)
        return game

    def check(self) -> None:
        """Raise Refusal if no run could ever arrive."""
        campaign, address = self.campaign, self.campaign.atlas.grid.address
        goal = [campaign.place("goal")] if campaign.settings.goal else []
        if campaign.goal is None and goal and not self.stops:
            raise Refusal(
                f"The party starts at its goal, {campaign.settings.goal}. "
                "Send it elsewhere with --to, or let it roam with --to none."
            )
        for stop in self.stops or goal:
            if not turns.can_reach(campaign, stop):
                raise Refusal(
                    f"No way leads from {address(campaign.start)} to {address(stop)}: water or "
                    "the map's edge lies between. Choose another place, or add a road."
                )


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
        return [variant.pilot() for variant in self.variants]

    def play(self, runs: range) -> Batch:
        """Every variant plays the same seeds, so that differences can be taken run by run."""
        batch = Batch([], [])
        for variant, policy in zip(self.variants, self._policies, strict=True):
            tallier = Tallier(variant.campaign)
            batch.rows.append([self._run(variant, policy, run, tallier) for run in runs])
            batch.tallies.append(tallier.tally(batch.rows[-1], batch.rows[0]))
        return batch if self.keeps_rows else Batch(batch.tallies, [])

    def _run(self, variant: Variant, policy: Policy, run: int, tallier: Tallier) -> Run:
        happened: list[Event] = []
        journey = turns.begin(variant.campaign, seed_of(self.seed, run), happened.append)
        state, journey.is_told = journey.state, False
        start = Start(state.clock, len(state.party.members))
        try:
            ending = pilots.play_out(journey, policy, self.days, variant.stops)
        except Refusal as refusal:
            raise Refusal(f"In run {run}, on day {day_of(state.clock)}: {refusal}") from refusal
        return tallier.count(run, happened, start, state, ending)

    def __reduce__(self) -> tuple[Any, ...]:
        """Only what a save would hold is sent to a worker, which builds the rest again."""
        variants = [(label, each.parts(), *rest) for label, each, *rest in self.variants]
        return _rebuild, (variants, self.seed, self.days, self.keeps_rows)


def _rebuild(variants: list[Any], seed: str, days: int, keeps_rows: bool) -> Job:
    made = [Variant(label, campaigns.restore(*parts), *rest) for label, parts, *rest in variants]
    return Job(made, seed, days, keeps_rows)
