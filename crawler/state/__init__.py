"""What a journey is at one moment: `State`, which the party knows, and `Land`, which it may not.

Saves hold these structs field by field, so a change to one needs a default or a migration.
"""

from typing import Final, Literal

from msgspec import Struct, field

from crawler.base.hexes import Cell
from crawler.content.goods import RATION, SLOT
from crawler.content.terms import Mood, Pace, Rarity, Skill, ThreadKind, Tier

WATCH: Final = 4
DAY: Final = 24
DAWN_HOUR: Final = 6
NIGHTFALL: Final = 16
"""Marks from dawn to 22:00."""

REVEALED: Final = 1
VISITED: Final = 2

SEARCHED: Final = 1
FORAGED: Final = 2


LINGER: Final = "linger"
"""In `State.here` while there is a Spring, Fountain or Obelisk to linger at."""
OLD_PASSAGE: Final = "Old passage"
"""In `State.here` until it has helped an Explore."""


def day_of(clock: int) -> int:
    return clock // DAY + 1


def hour_of(clock: int) -> int:
    return (clock + DAWN_HOUR) % DAY


def is_night(clock: int) -> bool:
    return clock % DAY >= NIGHTFALL


class Member(Struct, kw_only=True, gc=False):
    name: str
    size: int = 1
    """How many it stands for. A sheet that several share is one member."""
    vitality: int
    most_vitality: int
    skills: dict[Skill, int]
    conditions: dict[str, int] = {}
    """Each Condition's grade: 0 Minor, 1 Severe, 2 Extreme."""
    background: str = ""
    reason: str = ""
    knacks: list[str] = []
    gear: list[str] = []
    """Their own, which takes no room in the pack."""
    scars: list[str] = []
    wage: int = 0
    """A hired companion's, in cp a day."""


class Party(Struct, kw_only=True, gc=False):
    name: str
    members: list[Member]
    experience: int = 0
    """Not yet spent on advances."""
    evasion: int
    ceiling: int
    slots: int
    purse: int
    pack: dict[str, int] = {}
    load: int = 0
    """The bulk of the pack, kept in step with it."""
    gear: dict[Skill, int] = {}
    """The best bonus to each skill in the pack, kept in step with it."""
    fatigue: int = 0
    marched: int = 0
    """Marks of travel since a full rest or, where a day's march is so many miles, since dawn."""
    marched_minutes: int = 0
    overrun: int = 0
    """Minutes by which a step has run past the day's march. They come out of the next."""
    hunger: int = 0
    """Days unfed in a row."""
    light: int = 0
    """Marks left in the torch now burning."""
    unlit: bool = False
    pace: Pace = "normal"
    brewed_until: int = -1

    @property
    def size(self) -> int:
        return sum([member.size for member in self.members])

    @property
    def vitality(self) -> int:
        total = 0
        for member in self.members:
            total += member.vitality
        return total

    @property
    def most_vitality(self) -> int:
        return sum([member.most_vitality for member in self.members])

    @property
    def conditions(self) -> dict[str, int]:
        """The worst grade at which anyone has each."""
        if len(self.members) == 1:
            return self.members[0].conditions
        held = (pair for member in self.members for pair in member.conditions.items())
        return dict(sorted(held, key=lambda pair: pair[1]))

    @property
    def has_food(self) -> bool:
        """Whether there is a ration for each of its own members, who eat before any companion."""
        return self.pack.get(RATION, 0) >= sum([not member.wage for member in self.members])

    def name_of(self, member: Member) -> str:
        """Empty if there is nobody to tell them from."""
        return member.name if len(self.members) > 1 else ""

    @property
    def slots_used(self) -> int:
        return -(-self.load // SLOT)

    def room(self, slots_left: int = 1) -> int:
        """The bulk that can be added with so many slots left free. To move, a party needs one."""
        return (self.slots - slots_left) * SLOT - self.load

    @property
    def immobile(self) -> bool:
        return self.load > (self.slots - 1) * SLOT


class Meeting(Struct, tag=True, gc=False):
    """A creature, met and not yet dealt with."""

    row: str
    """The table's row that named it, less its note."""
    rarity: Rarity
    name: str
    number: int
    mood: Mood | None
    """None for a user's row that may not be a creature at all."""
    calm: bool
    """It can be passed with no check."""
    edge: int
    """Added to the party's next check: surprise, one way or the other."""
    watched: bool = False
    spoken: bool = False
    hits_left: int = 0
    """Above 0, this is a fight, and so many successes win it."""
    tried: list[str] = []
    """The tactics that have been."""
    exchanges: int = 0
    person: str = ""
    """Somebody among them whom the party knows."""


class Tale(Struct, tag=True, gc=False):
    """A scripted scene, at one of its stages."""

    script: str
    stage: str
    variant: int


class Market(Struct, tag=True, gc=False):
    keeper: Literal["alchemist", "smith", "trader", "settlement"]
    tier: Tier
    stock: dict[str, int]
    haggle: Literal["untried", "won", "lost"] = "untried"
    prices: dict[str, int] = {}
    """Those that a place's own wares have, in place of the usual."""


Scene = Meeting | Tale | Market

Source = Literal[
    "danger", "silence", "threat", "encounter", "shift", "chance", "lead", "lair", "check"
]
"""What drew a row: the Danger Die, a broken silence, a Wilds result, a lead, the key, or a
procedure's check."""


class Drawn(Struct, tag=True, gc=False):
    """A row that has been drawn from a table, and is yet to be played."""

    row: str
    source: Source
    rarity: Rarity = "common"


class Rest(Struct, gc=False):
    """A rest that is under way, or was interrupted."""

    marks: int
    guarded: bool
    until: int | None
    """The dawn at which a camp ends."""
    done: int = 0
    rolled: bool = False
    rested: bool = False
    """It has given what a full rest gives."""


class Pursuit(Struct, gc=False):
    row: str
    rarity: Rarity
    number: int
    failures: int = 0


class Boon(Struct, gc=False):
    name: str
    on: dict[str, int]
    until: int | None
    """The last Mark at which it holds, or None if it lasts."""


class Job(Struct, frozen=True):
    """Work from the key, and where its pay is to be had."""

    home: Cell
    pay: int
    done: bool = False


class Thread(Struct, gc=False):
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


class Dealings(Struct, frozen=True, omit_defaults=True):
    """What has passed between the party and a place."""

    entered: bool = False
    """The party has been in its hex."""
    reached: bool = False
    """It has stood at the place itself."""
    shown: bool = False
    """The map's hidden site there is found."""
    searched: bool = False
    """What the key calls Hidden is found."""
    cleared: bool = False
    revealed: bool = False
    """Its Secret is told."""
    read: bool = False
    heard: int = 0
    hired: int = 0
    bought: dict[str, int] = {}
    recruited: bool = False
    trained: bool = False
    felt: dict[str, int] = {}
    """For each clock, the latest phase that has been told here."""


class Person(Struct, frozen=True, omit_defaults=True):
    """Somebody with a name, as the party knows them."""

    about: str = ""
    want: str = ""
    home: Cell | None = None
    regard: int = 0
    memory: str = ""
    """What they remember the party by, to follow "remembers that"."""
    kind: str = ""
    """The scene or the creature as which they are met."""
    seen_on: int = 0
    felt: dict[str, int] = {}
    is_own: bool = False
    """The player has made them up."""


class Progress(Struct, gc=False):
    """How far a clock has run."""

    filled: int
    segments: int
    furthest: int = 0
    """It may be wound back, but no phase comes twice."""


class Quest(Struct, gc=False):
    """How far the party has come with a Challenge or Ordeal."""

    found: int = 0
    hinted: bool = False
    begins: int | None = None
    done: bool = False


class Skirt(Struct, gc=False):
    """An autopilot's way round something that bars its bearing."""

    target: Cell
    met_at: int
    """How far off the target was then."""
    hand: int = 0
    """1 to go round turning clockwise, -1 the other way."""
    turned: bool = False
    steps: int = 0


class Plan(Struct, gc=False):
    """What an autopilot has in mind. It is saved so that a run can be carried on."""

    waypoint: Cell | None = None
    skirt: Skirt | None = None
    off_chart: Cell | None = None
    stops: list[Cell] = []
    stops_made: int = 0
    shopped_on: int = 0
    foraged_on: int = 0
    given_up: list[Cell] = []


class SigilState(Struct, gc=False):
    still_count: int = 0
    carried: str = ""
    """What the last Still Watch left for the next Danger roll."""


class WildsState(Struct, gc=False):
    """The last days on which scouting, and noise, moved a result."""

    scouted_on: int = 0
    noisy_on: int = 0


class Veterans(Struct, gc=False):
    """A party as it comes from another journey, with what it owes and whom it knows."""

    party: Party
    threads: list[Thread]
    """Each is due so many Marks after the outset."""
    people: dict[str, Person]
    standing: dict[str, int]
    met: dict[str, int]
    memories: dict[str, Tale]
    clocks: dict[str, Progress] = {}
    """Only the player's own."""


class State(Struct, kw_only=True, gc=False):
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
    checked: dict[str, int] = {}
    """The last day on which each check that is made once a day was made."""
    headway: tuple[int, float] | None = None
    """The way of a step that night has cut short, and the share of it that is done."""
    here: list[str] = []
    """What serves only in this sub-hex: True quiet, Old passage, a Spring to linger at."""
    ground: dict[str, int] = {}
    """Goods lying in this sub-hex."""

    afoot_until: int = -WATCH
    """When the party last travelled or explored."""

    scenes: list[Scene] = []
    rest: Rest | None = None
    pursuit: Pursuit | None = None
    boons: list[Boon] = []
    route: list[Cell] = []
    """The steps still to take, the last step first."""
    safest: bool = False
    travelling: bool = False
    """Whether a scene has only interrupted `travel`."""
    standing_orders: dict[str, str] = {}
    """Those that differ from the house's."""
    planned_on: int = 0
    """How many sub-hexes were known when the route was last planned."""
    no_way_to: Cell | None = None
    plan: Plan = field(default_factory=Plan)

    threads: list[Thread] = []
    threads_opened: int = 0
    met: dict[str, int] = {}
    memories: dict[str, Tale] = {}
    standing: dict[str, int] = {}
    quests: dict[str, Quest] = {}
    clocks: dict[str, Progress] = {}
    orders: list[tuple[str, int]] = []
    """Brews to collect, each with the Mark at which it is ready."""

    ending: Literal["", "arrival", "victory", "death"] = ""
    cause: str = ""
    ending_name: str = ""
    """Which of the campaign's endings it is."""


class Land(Struct, kw_only=True, gc=False):
    """What has become of the map, and what it holds in store. The dicts' values are only ever
    replaced, never changed in place, so that a save can write just what a turn touched."""

    waiting: list[Drawn | Tale] = []
    """What comes once the open scene is over."""
    edition: int = 0
    """How many times the campaign has been updated."""
    wilds_call: str = ""
    """The Referee's word on the next Wilds roll."""
    intents: dict[str, str] = {}
    """What a good parley leads to, by the name of a creature that is being met."""

    veer: int = 0
    """While the party is lost: 1 if its steps turn clockwise, or -1."""
    drift: int = 0
    """Where it truly is, less `State.at`, which is where it believes that it is."""
    mistaken: dict[Cell, str] = {}
    """The terrain that it has seen meanwhile, by where it has drawn that on its map."""
    strayed: dict[Cell, int] = {}
    """Where it has truly been meanwhile."""

    fold: int = 0
    """How the last recursion laid out the land: see `Atlas.terrain_at`."""
    kept: dict[Cell, int] = {}
    """The hexes that it spared, each with the fold that it still shows."""
    reshaped: dict[Cell, str] = {}
    """The terrain of each sub-hex that a scene has changed."""
    anchors: dict[Cell, int] = {}
    known: dict[Cell, int] = {}
    hidden: dict[Cell, int] = {}
    """What the Referee has taken off the party's map. It counts until it is seen again."""
    spent: dict[Cell, int] = {}
    portals: dict[Cell, int] = {}
    landmarks: dict[Cell, str] = {}
    shut: dict[Cell, int] = {}
    """For each cell, a bit for each direction in which the path is closed."""
    opened: dict[Cell, int] = {}
    """Likewise, where a quick path has opened."""
    fords: dict[Cell, int] = {}
    wards: dict[Cell, str] = {}
    places: dict[Cell, Dealings] = {}
    people: dict[str, Person] = {}
    known_kinds: dict[str, int] = {}
    """The creatures that the party has had dealings with."""
    lines_found: dict[str, int] = {}
    left: dict[Cell, dict[str, int]] = {}
    """Goods that lie where the party has left them."""
    secrets: dict[int, str] = {}
    """What lies at the end of each lead, by the number of its thread."""
