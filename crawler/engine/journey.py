"""Everything that a rule works on."""

from collections.abc import Callable
from typing import NamedTuple

from crawler.base.dice import Dice
from crawler.base.errors import Illegal
from crawler.base.hexes import Cell
from crawler.content.terms import WildsResult
from crawler.state import Drawn, Land, State, Tale
from crawler.state.campaign import Campaign
from crawler.state.events import Event


class Borne(NamedTuple):
    """The party is put somewhere else."""

    to: Cell
    willing: bool


class Rolled(NamedTuple):
    """A Wilds result, which takes effect once the party has arrived."""

    result: WildsResult
    region: str


Sequel = Tale | Drawn | Borne | Rolled


class JourneyOver(Exception):
    """Raised to stop the turn wherever it is, once the journey has ended."""


class Journey:
    """A journey in progress: its campaign, its state, its dice, and a listener."""

    def __init__(
        self,
        campaign: Campaign,
        seed: str,
        state: State,
        land: Land,
        kind_of_dice: type[Dice],
        emit: Callable[[Event], object],
    ) -> None:
        self.campaign = campaign
        self.seed = seed
        self.atlas = campaign.atlas
        self.rulebook = campaign.rulebook
        self.house = campaign.rulebook.house
        self.tables = campaign.rulebook.tables
        self.state = state
        self.party = state.party
        self.land = land
        self.dice = kind_of_dice(f"{seed}/rules")
        self.world_dice = Dice(f"{seed}/world")
        """For what the party cannot see being decided. They never take a player's faces."""
        self.oracle_dice = kind_of_dice(f"{seed}/oracle")
        self.pilot_dice = Dice(f"{seed}/autopilot")
        self.emit = emit
        self.agenda: list[Sequel] = []
        """What one rule leaves for another, later in the turn: see `agenda.settle`."""
        self.goal = campaign.goal if campaign.ends_at_goal else None
        """Where arriving ends the journey."""
        self.sheltered = False
        """As in a Referee's log: supplies last, nothing harms, and choices are left open."""
        self.endless = False
        """As in a Referee's log, only death ends the journey."""


def refuse(reason: str) -> None:
    """Raise Illegal if there is a reason to."""
    if reason:
        raise Illegal(reason)
