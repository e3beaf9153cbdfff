"""What every rule works on: a `Journey`, and the procedures by which it is travelled."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import ClassVar, NamedTuple
from zlib import crc32

from crawler.base.circumstances import Circumstances, word
from crawler.base.dice import Dice
from crawler.base.errors import Illegal
from crawler.base.hexes import Cell
from crawler.content.house import Terrain
from crawler.content.terms import Pace
from crawler.state.campaign import Campaign
from crawler.state.events import AnyEvent, Means
from crawler.state.hours import WATCH
from crawler.state.known import Rest, State
from crawler.state.land import Land
from crawler.state.party import Member
from crawler.world.drawn_map import Region


class JourneyOver(Exception):
    """Raised to stop the turn wherever it is, once the journey has ended."""


class Cause(NamedTuple):
    """The check whose effects are being played."""

    circumstances: Circumstances
    """As they were when it was rolled."""
    depth: int
    """How many checks have led to it, each by the time that the last one took."""


class Journey:
    """A journey in progress: its campaign, its state, its dice, and who hears its events."""

    def __init__(
        self,
        campaign: Campaign,
        procedures: list["Procedure"],
        seed: str,
        state: State,
        emit: Callable[[AnyEvent], object],
        kind_of_dice: type[Dice] = Dice,
    ) -> None:
        self.campaign, self.procedures, self.seed, self.emit = campaign, procedures, seed, emit
        self.is_told = True
        """Otherwise its events are only counted, and the commonest of the rest are not built."""
        self.atlas, self.rulebook = campaign.atlas, campaign.rulebook
        self.house, self.tables = campaign.rulebook.house, campaign.rulebook.tables
        self.state, self.party, self.land = state, state.party, Land()
        self.dice = kind_of_dice(f"{seed}/rules")
        self.world_dice = Dice(f"{seed}/world")
        """For what the party cannot see being decided. They never take a player's faces."""
        self.oracle_dice = kind_of_dice(f"{seed}/oracle")
        self.pilot_dice = Dice(f"{seed}/autopilot")
        self.salt = crc32(f"{seed}/".encode())
        """For checksums that stand in for dice, where the same answer is wanted every time."""
        self.agenda: list[Callable[[], object]] = []
        """What rules have put off until the end of this turn: see `agenda.settle`."""
        self.goal = campaign.goal if campaign.ends_at_goal else None
        """Where arriving ends the journey."""
        self.watch: int = campaign.rulebook.travel.watch_hours
        self.tick = WATCH if self.watch == WATCH and not campaign.rulebook.checks else 1
        """How often the clock must stop, in Marks, for nothing that is due to be missed."""
        self.cause: Cause | None = None
        self.exposed: Member | None = None
        """Who has just failed a check, and so takes what comes of that."""
        self.verdict: bool | None = None
        """How the next check goes, if that has been settled at the table."""
        self.sheltered = False
        """As in a Referee's log: supplies last, nothing harms, and choices are left open."""
        self.endless = False
        """As in a Referee's log, only death ends the journey."""


def refuse(reason: str | None) -> None:
    """Raise Illegal if there is a reason to. A rule's `why_not_…` function gives one."""
    if reason:
        raise Illegal(reason)


class Step:
    """A step as `steps.plan` works it out, before it is taken. At first it takes no time."""

    __slots__ = (
        "along", "arrival", "by", "fatigue", "marks", "minutes", "mode", "seen", "short", "terrain",
        "tiring", "to", "unlit",
    )  # fmt: skip

    def __init__(self, to: Cell, terrain: Terrain, by: Means = "foot", seen: bool = True) -> None:
        self.to, self.terrain, self.by = to, terrain, by
        self.seen = seen
        """Otherwise `terrain` is a guess."""
        self.along = ""
        """`road` or `river`, if it follows one."""
        self.mode = ""
        self.minutes = 0
        self.short = 0
        """The minutes of it that are left for another day."""
        self.marks = 0
        """How often the clock strikes on the way."""
        self.arrival = 0
        """The clock at its end."""
        self.tiring = 0
        """The Fatigue that the marching brings."""
        self.fatigue = 0
        """The party's Fatigue at its end, from marching and from any dawn without food."""
        self.unlit = False


class Pool(NamedTuple):
    """The dice that an entry calls for."""

    size: int
    modifiers: dict[str, int]
    """Each reason that the pool is not one die. Shared between rolls: never change it."""


class Situation(NamedTuple):
    """What bears on a single roll that is made outside any journey."""

    terrain: Terrain
    weather: str = "clear"
    night: bool = False
    at_risk: bool = False
    pursued: bool = False
    unguarded: bool = False
    evasion: int = 0
    watched: bool = False
    too_still: bool = False
    region: Region | None = None
    pace: Pace = "normal"
    modifier: int = 0
    more: Circumstances = ()
    """Such as a road, or a season."""

    def circumstances(self) -> Circumstances:
        words = [
            *self.more,
            self.terrain.name,
            self.terrain.kind,
            self.region or self.terrain.region,
            self.weather,
            "night" if self.night else "day",
            self.pace,
            "" if "resting" in self.more else "marching",
        ]
        return tuple(map(word, words))


class Odds(NamedTuple):
    chances: Mapping[str, Fraction]
    ways: int
    """In how many ways the dice can fall."""
    pool: Pool | None = None
    region: str = ""
    label: str = ""
    """What is rolled, for a check of a procedure file."""


class Procedure:
    """A game's way of rolling for travel. It overrides the hooks that it needs, keeps what it
    must remember in its own field of `State`, and is named in `procedures.of`."""

    title: str
    paces: ClassVar[tuple[Pace, ...]] = ("normal", "scouted")
    """Those that make a difference under it."""
    calls: ClassVar[tuple[str, ...]] = ()
    """What a Referee may say of its next roll, which it finds in `Land.wilds_call`."""

    def on_tick(self, journey: Journey, step: Step | None) -> None:
        """The clock has stopped, perhaps in the course of a step. It does at each Watch's end."""

    def on_setting_out(self, journey: Journey, way: int) -> None:
        """The party is about to take a step."""

    def on_overtime(self, journey: Journey, step: Step, hours: int) -> None:
        """The party has walked an hour past its day's march, after so many others."""

    def on_camp(self, journey: Journey) -> None:
        """The party settles down for the night, or for a full rest."""

    def on_entry(self, journey: Journey, step: Step) -> None:
        """The party has entered a sub-hex."""

    def on_encounter(self, journey: Journey) -> None:
        """Something is met, under this procedure or any other."""

    def marks_to_roll(self, journey: Journey, rest: Rest) -> int | None:
        """How much longer a rest runs before `on_rest` is due, if it is at all."""
        return None

    def on_rest(self, journey: Journey, rest: Rest) -> None:
        """A rest has run for the Marks that `marks_to_roll` gave."""

    def on_waking(self, journey: Journey) -> None:
        """A rest is over, or has done all the good that it can."""

    def pool(self, journey: Journey, step: Step) -> Pool | None:
        """The dice that a step calls for, if the weather holds."""
        return None

    def peril(self, journey: Journey, step: Step) -> float:
        """The encounters that a step brings on average, weighed by `terms.PERIL`."""
        raise NotImplementedError

    def odds(self, journey: Journey, situation: Situation) -> Odds:
        """The exact chance of each result of its roll."""
        raise NotImplementedError

    def consult(self, journey: Journey, situation: Situation) -> str:
        """Make its roll as play would, and return the table's row, without playing that."""
        raise NotImplementedError

    def spare(self, journey: Journey, terrain: Terrain) -> None:
        """Roll once toward a spare encounter for a Referee's log."""
        raise NotImplementedError
