"""A simulation's work, cut into batches that any process or machine can play."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

from crawler.base.errors import Refusal
from crawler.base.hexes import Cell
from crawler.engine import turns
from crawler.engine.actions import Action
from crawler.engine.journey import Journey
from crawler.engine.view import View
from crawler.files import campaigns
from crawler.play.autopilot import pilots
from crawler.play.autopilot.pilots import Policy
from crawler.play.saved_game import SavedGame
from crawler.play.simulation.tally import Run, Start, Tally
from crawler.state.campaign import Campaign
from crawler.state.events import Event
from crawler.state.hours import DAY, day_of


def seed_of(seed: str, run: int) -> str:
    return f"{seed}/{run}"


def play_out(
    journey: Journey,
    policy: Policy,
    days: int,
    do: Callable[[Action], object],
    stops: Sequence[Cell],
) -> str:
    """Let a policy play until the journey or its days run out. Returns how it ended."""
    state, view = journey.state, View(journey)
    for action in pilots.decisions(policy, view, days):
        if stops and journey.campaign.ends_at_goal:  # passing the last on the way is no arrival
            pilots.next_stop(view, stops)
            journey.goal = stops[-1] if state.plan.stops_made >= len(stops) - 1 else None
        do(action)
    return state.ending or ("stalled" if state.clock < days * DAY else "out-of-days")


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
        play_out(game.journey, self.pilot(), days, game.play, self.stops)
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
            tally = Tally()
            batch.rows.append([self._run(variant, policy, run, tally) for run in runs])
            tally.close(batch.rows[-1], batch.rows[0])
            batch.tallies.append(tally)
        return batch if self.keeps_rows else Batch(batch.tallies, [])

    def _run(self, variant: Variant, policy: Policy, run: int, tally: Tally) -> Run:
        campaign = variant.campaign
        happened: list[Event] = []
        journey = turns.begin(campaign, seed_of(self.seed, run), happened.append)
        state = journey.state
        terrain, mouths = campaign.atlas.terrain[campaign.start], len(state.party.members)
        start = Start(campaign.start, terrain, state.clock, campaign.atlas.grid, mouths)
        try:
            ending = play_out(
                journey, policy, self.days, partial(turns.play, journey), variant.stops
            )
        except Refusal as refusal:
            raise Refusal(f"In run {run}, on day {day_of(state.clock)}: {refusal}") from refusal
        return tally.count(run, happened, start, state, ending)

    def __reduce__(self) -> tuple[Any, ...]:
        """Only what a save would hold is sent to a worker, which builds the rest again."""
        variants = [
            (label, (c.settings, c.atlas.drawn, c.extras), *rest)
            for label, c, *rest in self.variants
        ]
        return _rebuild, (variants, self.seed, self.days, self.keeps_rows)


def _rebuild(variants: list[Any], seed: str, days: int, keeps_rows: bool) -> Job:
    made = [Variant(label, campaigns.restore(*parts), *rest) for label, parts, *rest in variants]
    return Job(made, seed, days, keeps_rows)
