"""All that the party knows of its journey at one moment: the `State`."""

from dataclasses import dataclass, field
from typing import Final, Literal

from crawler.base.hexes import Cell
from crawler.content.terms import Rarity, ThreadKind
from crawler.state import Scene, Tale
from crawler.state.hours import WATCH
from crawler.state.party import Party
from crawler.state.records import Job

LINGER: Final = "linger"
"""In `State.here` while there is a Spring, Fountain or Obelisk to linger at."""
OLD_PASSAGE: Final = "Old passage"
"""In `State.here` until it has helped an Explore."""


@dataclass(slots=True)
class Rest:
    """A rest that is under way, or was interrupted."""

    marks: int
    guarded: bool
    until: int | None
    """The dawn at which a camp ends."""
    done: int = 0
    rolled: bool = False
    rested: bool = False
    """It has given what a full rest gives."""


@dataclass(slots=True)
class Pursuit:
    row: str
    rarity: Rarity
    number: int
    failures: int = 0


@dataclass(slots=True)
class Boon:
    name: str
    on: dict[str, int]
    until: int | None
    """The last Mark at which it holds, or None if it lasts."""


@dataclass(slots=True)
class Thread:
    """Something that the world will remember."""

    number: int
    kind: ThreadKind
    title: str
    place: Cell | None = None
    due: int | None = None
    """The dawn at which it comes due or goes cold."""
    tale: Tale | None = None
    """The scene that opened it, with the name of its strand in place of a stage."""
    job: Job | None = None

    @property
    def is_keyed(self) -> bool:
        """Whether its title is a rumour or an offer of work, in the key's own words."""
        return not self.job.done if self.job else self.kind == "rumour" and not self.tale


@dataclass(slots=True)
class Progress:
    """How far a clock has run."""

    filled: int
    segments: int
    furthest: int = 0
    """It may be wound back, but no phase comes twice."""


@dataclass(slots=True)
class Quest:
    """How far the party has come with a Challenge or Ordeal."""

    found: int = 0
    hinted: bool = False
    begins: int | None = None
    done: bool = False


@dataclass(slots=True)
class Skirt:
    """An autopilot's way round something that bars its bearing."""

    target: Cell
    met_at: int
    """How far off the target was then."""
    hand: int = 0
    """1 to go round turning clockwise, -1 the other way."""
    turned: bool = False
    steps: int = 0


@dataclass(slots=True)
class Plan:
    """What an autopilot has in mind. It is saved so that a run can be carried on."""

    waypoint: Cell | None = None
    skirt: Skirt | None = None
    off_chart: Cell | None = None
    stops: list[Cell] = field(default_factory=list)
    stops_made: int = 0
    shopped_on: int = 0
    foraged_on: int = 0
    given_up: list[Cell] = field(default_factory=list)


@dataclass(slots=True)
class SigilState:
    still_count: int = 0
    carried: str = ""
    """What the last Still Watch left for the next Danger roll."""


@dataclass(slots=True)
class WildsState:
    """The last days on which scouting, and noise, moved a result."""

    scouted_on: int = 0
    noisy_on: int = 0


@dataclass(slots=True, kw_only=True)
class State:
    party: Party
    at: Cell
    clock: int
    """Marks since 06:00 on day 1."""
    minutes: int = 0
    """Past the Mark."""
    weather: str
    weather_holds_until: int = 0
    facing: int = 1
    came_from: Cell | None = None

    sigil: SigilState = field(default_factory=SigilState)
    wilds: WildsState = field(default_factory=WildsState)
    checked: dict[str, int] = field(default_factory=dict)
    """The last day on which each check that is made once a day was made."""
    headway: tuple[int, float] | None = None
    """The way of a step that night has cut short, and the share of it that is done."""
    here: list[str] = field(default_factory=list)
    """What serves only in this sub-hex: True quiet, Old passage, a Spring to linger at."""
    ground: dict[str, int] = field(default_factory=dict)
    """Goods lying in this sub-hex."""

    afoot_until: int = -WATCH
    """When the party last travelled or explored."""

    scenes: list[Scene] = field(default_factory=list)
    rest: Rest | None = None
    pursuit: Pursuit | None = None
    boons: list[Boon] = field(default_factory=list)
    route: list[Cell] = field(default_factory=list)
    """The steps still to take, the last step first."""
    safest: bool = False
    travelling: bool = False
    """Whether a scene has only interrupted `travel`."""
    standing_orders: dict[str, str] = field(default_factory=dict)
    """Those that differ from the house's."""
    planned_on: int = 0
    """How many sub-hexes were known when the route was last planned."""
    no_way_to: Cell | None = None
    plan: Plan = field(default_factory=Plan)

    threads: list[Thread] = field(default_factory=list)
    threads_opened: int = 0
    met: dict[str, int] = field(default_factory=dict)
    memories: dict[str, Tale] = field(default_factory=dict)
    standing: dict[str, int] = field(default_factory=dict)
    quests: dict[str, Quest] = field(default_factory=dict)
    clocks: dict[str, Progress] = field(default_factory=dict)
    orders: list[tuple[str, int]] = field(default_factory=list)
    """Brews to collect, each with the Mark at which it is ready."""

    ending: Literal["", "arrival", "victory", "death"] = ""
    cause: str = ""
    ending_name: str = ""
    """Which of the campaign's endings it is."""
