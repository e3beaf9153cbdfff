"""Hexcrawler from Python: make a game, step it, read it, and simulate with your own autopilot.

docs/python.md is the manual. What it does not show may change without notice.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from crawler.base.dice import parse_faces
from crawler.base.errors import Illegal, Malformed, Refusal
from crawler.engine.view import View
from crawler.files import campaigns
from crawler.play.autopilot import pilots
from crawler.play.autopilot.pilots import Policy
from crawler.play.saved_game import write_save
from crawler.play.simulation import batches, study, summary
from crawler.play.telling import Telling
from crawler.present import status
from crawler.state.campaign import Campaign

__all__ = [
    "Campaign", "Game", "Illegal", "Malformed", "Policy", "Refusal", "View",
    "autopilot", "load", "reopen", "simulate",
]  # fmt: skip


def load(
    campaign: str | Path | None = None,
    map: str | Path | None = None,
    settings: Mapping[str, object] | None = None,
    seed: str | int = "0",
) -> Campaign:
    """A campaign, as --campaign, --map and --set would make it. `seed` grows a generated map."""
    pairs = [
        f"{key}={','.join(value) if isinstance(value, list | tuple) else value}"
        for key, value in (settings or {}).items()
    ]
    return campaigns.load(str(campaign or ""), str(map or ""), pairs, str(seed))


def _loaded(campaign: Campaign | str) -> Campaign:
    return campaign if isinstance(campaign, Campaign) else load(campaign)


class Game:
    """A narrated journey, held in memory."""

    def __init__(self, campaign: Campaign | str, seed: str | int) -> None:
        campaign = _loaded(campaign)
        self._campaign, self._seed = campaign, str(seed)
        self._telling = Telling(campaign, self._seed)
        self._turns = [self._telling.begin()]

    @property
    def view(self) -> View:
        """What the party knows."""
        return self._telling.game.view

    def status(self) -> dict[str, Any]:
        """As `crawler status --json` gives it."""
        return status.as_json(self._telling.game, self._telling.game.options())

    def do(self, action: str, dice: Sequence[int] | str = ()) -> list[dict[str, Any]]:
        """Play a turn, and return its events. A Refusal changes nothing."""
        dice = parse_faces(dice) if isinstance(dice, str) else dice
        turn = self._telling.play(action, dice)
        self._turns.append(turn)
        return [entry.as_json() for entry in turn.entries]

    def events(self) -> list[dict[str, Any]]:
        """The whole journal so far."""
        return [entry.as_json() for turn in self._turns for entry in turn.entries]

    def save(self, path: str | Path) -> None:
        """Write a new save, which every command can open."""
        write_save(Path(path), self._campaign, self._seed, self._turns)


def autopilot(name: str, campaign: Campaign) -> Policy:
    """One of ours: cautious, bold, explorer or random."""
    return pilots.by_name(name, campaign)


def simulate(
    campaign: Campaign | str,
    runs: int,
    days: int,
    policy: str | Policy = "cautious",
    seed: str | int = "0",
    jobs: int = 1,
) -> dict[str, Any]:
    """As `crawler simulate --json` gives it. With more than one job, `policy` must pickle."""
    job = batches.Job([batches.Variant("", _loaded(campaign), policy)], str(seed), days)
    return summary.summarise(study.conduct(job, runs, jobs))


def reopen(
    campaign: Campaign,
    run: int,
    path: str | Path,
    seed: str | int,
    days: int,
    policy: str | Policy = "cautious",
) -> None:
    """Play one run of a simulation again, narrated, into a new save."""
    replay(batches.Variant("", campaign, policy), run, Path(path), str(seed), days)


def replay(variant: batches.Variant, run: int, path: Path, seed: str, days: int) -> None:
    telling = Telling(variant.campaign, batches.seed_of(seed, run))
    turns = [telling.begin()]
    pilot, stops = variant.pilot(), variant.stops
    batches.play_out(telling.game, pilot, days, lambda do: turns.append(telling.play(do)), stops)
    write_save(path, variant.campaign, telling.game.journey.seed, turns)
