"""The shapes of the house rules. Their values, and what each means, are in tables/house.toml."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from crawler.base.circumstances import When
from crawler.base.notation import Notation
from crawler.content.terms import Count, Mood, Positive, Rarity, Ratio, Skill
from crawler.world.drawn_map import Region

Colour = Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")]
Glyph = Annotated[str, Meta(pattern=r"^[^\x00-\x1f\x7f-\x9f]?$")]
Icon = Literal[
    "settlement", "plains", "hills", "forest", "desert", "swamp", "mountains", "dead-forest",
    "bleak-forest", "water", "none",
]  # fmt: skip


@dataclass(slots=True, kw_only=True)
class Terrain:
    name: str = ""
    like: str = ""
    """The terrain whose rules, tables and prose it has, where it has none of its own."""
    danger: Annotated[int, Meta(ge=-10, le=10)] = 0
    marks: Annotated[int, Meta(ge=1, le=24)] = 1
    region: Region = "ordinary"
    barrier: bool = False
    dark: bool = False
    needs_guard: bool = False
    haven: bool = False
    glyph: Glyph = ""
    letter: Glyph = ""
    colour: Colour = "#cccccc"
    icon: Icon = "plains"

    @property
    def kind(self) -> str:
        return self.like or self.name

    @property
    def is_dark_coloured(self) -> bool:
        """Whether writing on it should be light."""
        return sum(bytes.fromhex(self.colour[1:])) < 420


@dataclass(slots=True, kw_only=True)
class MapWords:
    """What the words of a Text Mapper file mean."""

    terrain: dict[str, str]
    colours: dict[str, str]
    settlements: list[str]
    sites: list[str]
    lines: list[str]
    aliases: dict[str, str] = field(default_factory=dict)
    """The word that each stands for. An empty one means nothing to us."""


@dataclass(slots=True, kw_only=True)
class Travel:
    road_marks: Positive
    river_marks: Count
    ferry_marks: Count
    ferry_fare: Count
    scouting_marks: Count
    days_march: Positive
    exhausted_at: Positive
    exhaustion_harm: Count
    torch_marks: Positive
    spare_slots: Positive
    unknown_terrain: str


@dataclass(slots=True, kw_only=True)
class Mode:
    """A way of getting about, for a party that has its item."""

    item: str
    speed: dict[When, Ratio] = field(default_factory=dict)
    afloat: bool = False
    carried: Ratio = 1


@dataclass(slots=True, kw_only=True)
class Resting:
    usual: Positive
    longest: Positive
    full: Positive
    guarded_healing: Notation
    unguarded_healing: Notation
    recovery_target: int


@dataclass(slots=True, kw_only=True)
class Task:
    marks: Count
    skill: Skill
    target: int


@dataclass(slots=True, kw_only=True)
class Meetings:
    targets: dict[Rarity, int]
    harm: dict[Rarity, Notation]
    tolls: dict[Rarity, Count]
    mood_targets: dict[Mood, int]
    paces: Notation
    surprised_on: int
    unaware_from: int
    edge: int
    watch_marks: Count
    avoid_marks: Count
    delay_marks: Count
    harm_each: Count
    crowd: Positive
    caught_after: Positive
    near_miss: Count
    most_tactics: Count
    purposes: dict[str, Mood]


@dataclass(slots=True, kw_only=True)
class Prices:
    components: dict[Rarity, Count]
    first_order: Count
    second_order: Count
    identify: Count


@dataclass(slots=True, kw_only=True)
class Trade:
    wares: Notation
    each: Notation
    supplies: Notation
    misfire_in_six: Count
    local_wares: Count


@dataclass(slots=True, kw_only=True)
class Leads:
    trail_steps: Notation
    steps: Notation
    trail_days: Positive
    days: Positive
    false_in_six: Count
    most_errands: Count
    most_standing: Count
    way_shown: Count


@dataclass(slots=True, kw_only=True)
class FragmentType:
    terrains: list[str]
    where: str


@dataclass(slots=True, kw_only=True)
class Fragments:
    in_six: Count
    known_in_six: Count
    cache_in_six: Count
    types: dict[str, FragmentType]


@dataclass(slots=True, kw_only=True)
class Places:
    lair_in_six: Count
    clock_in_six: Count
    listen_marks: Count
    rumours: Annotated[int, Meta(ge=0, le=20)]


@dataclass(slots=True, kw_only=True)
class Growth:
    discovery: Count
    promise: Count
    challenge: Count
    an_advance: Positive
    best_skill: int
    vitality: Count
    training: Count
    training_marks: Count


@dataclass(slots=True, kw_only=True)
class Company:
    scarred_at: Count
    hired_vitality: Positive
    days_in_advance: Count
    most_members: Positive


@dataclass(slots=True, kw_only=True)
class Orders:
    harmless: Literal["pass", "talk", "stop"]
    wary: Literal["evade", "stop"]
    traders: Literal["leave", "afford", "stop"]
    onward: Literal["on", "off"]


@dataclass(slots=True, kw_only=True)
class House:
    travel: Travel
    modes: dict[str, Mode]
    rest: Resting
    explore: Task
    forage: Task
    conditions: dict[str, Skill]
    meetings: Meetings
    prices: Prices
    trade: Trade
    leads: Leads
    fragments: Fragments
    places: Places
    growth: Growth
    company: Company
    orders: Orders
    likelihoods: dict[str, int]
