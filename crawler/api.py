"""Hexcrawler from Python: make a game, step it, read it, and simulate with your own autopilot.

docs/python.md is the manual. What it does not show may change without notice.
"""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from operator import index
from pathlib import Path
from typing import Any

from crawler.base.dice import parse_faces
from crawler.base.errors import Illegal, Malformed, Refusal
from crawler.engine.view import View
from crawler.files import campaigns
from crawler.play.autopilot import pilots
from crawler.play.autopilot.pilots import Policy
from crawler.play.saved_game import SavedGame
from crawler.play.seats import Seat
from crawler.play.simulation import batches, study, summary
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
        self._game = SavedGame.begin(_loaded(campaign), str(seed))
        self._seat = Seat(self._game)
        self.view = self._seat.view
        """What the party knows."""

    def status(self) -> dict[str, Any]:
        """As `crawler status --json` gives it."""
        return deepcopy(status.as_json(self._seat))

    def do(self, action: str, dice: Sequence[int] | str = ()) -> list[dict[str, Any]]:
        """Play a turn, and return its events. A Refusal changes nothing."""
        faces = parse_faces(dice) if isinstance(dice, str) else list(map(index, dice))
        entries = self._game.play(action, faces)
        return [entry.as_json() for entry in self._seat.shown(entries)]

    def events(self) -> list[dict[str, Any]]:
        """The whole journal so far."""
        entries = (entry for turn in self._game.unsaved for entry in turn.entries)
        return [entry.as_json() for entry in self._seat.shown(entries)]

    def save(self, path: str | Path) -> None:
        """Write a new save, which every command can open."""
        self._game.save_as(Path(path))


def autopilot(name: str, campaign: Campaign) -> Callable[[View], str]:
    """One of ours: cautious, bold, explorer or random."""
    return _InWords(name, campaign)


class _InWords:
    def __init__(self, name: str, campaign: Campaign) -> None:
        self._name, self._campaign, self._policy = name, campaign, pilots.by_name(name, campaign)

    def __call__(self, view: View) -> str:
        return str(self._policy(view) or "")

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker is sent what a save would hold, and makes the rest again."""
        return _restored, (self._name, self._campaign.parts())


def _restored(name: str, parts: tuple[Any, ...]) -> _InWords:
    return _InWords(name, campaigns.restore(*parts))


def simulate(
    campaign: Campaign | str,
    runs: int,
    days: int,
    policy: str | Policy = "cautious",
    seed: str | int = "0",
    jobs: int = 1,
) -> dict[str, Any]:
    """As `crawler simulate --json` gives it. With more than one job, `policy` must pickle."""
    job = batches.Job([batches.Variant("", _loaded(campaign), policy)], str(seed), index(days))
    return summary.summarise(study.conduct(job, index(runs), index(jobs)))


def reopen(
    campaign: Campaign,
    run: int,
    path: str | Path,
    seed: str | int,
    days: int,
    policy: str | Policy = "cautious",
) -> None:
    """Play one run of a simulation again, narrated, into a new save."""
    batches.Variant("", campaign, policy).reopen(run, str(seed), index(days)).save_as(Path(path))
