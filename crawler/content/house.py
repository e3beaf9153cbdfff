"""The shapes of the house rules. Their values, and what each means, are in tables/house.toml."""

from typing import Annotated, Literal

from msgspec import Meta

from crawler.base.circumstances import When
from crawler.base.notation import Notation
from crawler.content.terms import Count, Data, Mood, Positive, Rarity, Ratio, Skill
from crawler.world.drawn_map import Region

Colour = Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")]
Glyph = Annotated[str, Meta(pattern=r"^[^\x00-\x1f\x7f-\x9f]?$")]
Icon = Literal[
    "settlement", "plains", "hills", "forest", "desert", "swamp", "mountains", "dead-forest",
    "bleak-forest", "water", "none",
]  # fmt: skip


class Terrain(Data):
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


class MapWords(Data):
    """What the words of a Text Mapper file mean."""

    terrain: dict[str, str]
    colours: dict[str, str]
    settlements: list[str]
    sites: list[str]
    lines: list[str]
    aliases: dict[str, str] = {}
    """The word that each stands for. An empty one means nothing to us."""


class Travel(Data):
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


class Mode(Data):
    """A way of getting about, for a party that has its item."""

    item: str
    speed: dict[When, Ratio] = {}
    afloat: bool = False
    carried: Ratio = 1


class Resting(Data):
    usual: Positive
    longest: Positive
    full: Positive
    guarded_healing: Notation
    unguarded_healing: Notation
    recovery_target: int


class Task(Data):
    marks: Count
    skill: Skill
    target: int


class Meetings(Data):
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


class Prices(Data):
    components: dict[Rarity, Count]
    first_order: Count
    second_order: Count
    identify: Count


class Trade(Data):
    wares: Notation
    each: Notation
    supplies: Notation
    misfire_in_six: Count
    local_wares: Count


class Leads(Data):
    trail_steps: Notation
    steps: Notation
    trail_days: Positive
    days: Positive
    false_in_six: Count
    most_errands: Count
    most_standing: Count
    way_shown: Count


class FragmentType(Data):
    terrains: list[str]
    where: str


class Fragments(Data):
    in_six: Count
    known_in_six: Count
    cache_in_six: Count
    types: dict[str, FragmentType]


class Places(Data):
    lair_in_six: Count
    clock_in_six: Count
    listen_marks: Count
    rumours: Annotated[int, Meta(ge=0, le=20)]


class Growth(Data):
    discovery: Count
    promise: Count
    challenge: Count
    an_advance: Positive
    best_skill: int
    vitality: Count
    training: Count
    training_marks: Count


class Company(Data):
    scarred_at: Count
    hired_vitality: Positive
    days_in_advance: Count
    most_members: Positive


class Orders(Data):
    harmless: Literal["pass", "talk", "stop"]
    wary: Literal["evade", "stop"]
    traders: Literal["leave", "afford", "stop"]
    onward: Literal["on", "off"]


class House(Data):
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
