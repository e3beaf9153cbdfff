"""What happens in a journey. The rules emit these; the narrator and the tally read them.

An event's tag is its `kind` in JSON, and its fields are JSON keys. A field called `place` holds
a cell, and those that a class lists as `secrets` are for the Referee alone.
"""

from typing import ClassVar, Literal, get_args

from msgspec import Struct

from crawler.base.hexes import Cell
from crawler.content import terms
from crawler.content.terms import DangerResult, Grade, Mood, Rarity, Skill, Tier, WildsResult

Means = Literal[
    "foot", "road", "ford", "ferry", "boat", "portal", "displacement", "carriage", "ruling"
]

ThreadTurn = Literal[
    "opened",
    "closed",
    "reached",
    "due",
    "called",
    "cold",
    "false",
    "lost",
    "urged",
    "kept",
    "forsaken",
]
Parting = Literal["unpaid", "unfed", "dismissed"]
Deed = Literal["discovery", "promise", "challenge", "lesson"]
RestTurn = Literal["rest", "camp", "resume", "done", "full"]
ChaseTurn = Literal["begun", "closer", "shaken", "dropped", "caught"]
Outcomes = Literal[
    "passed", "slipped", "delayed", "watched", "avoided", "talked", "rebuffed", "fed", "paid",
    "escaped", "attacked", "hit", "struck", "won", "dismissed",
]  # fmt: skip


class Event(Struct, tag_field="kind", tag=str.lower, gc=False):
    secrets: ClassVar[tuple[str, ...]] = ("secret",)


# Time and travel


class Begin(Event):
    secret: str = ""


class End(Event):
    what: Literal["arrival", "victory", "death"]
    cause: str
    name: str = ""
    """Of the campaign's ending that it is."""


class Move(Event):
    secrets = ("secret", "truly")

    place: Cell
    terrain: str
    by: Means
    direction: str
    marks: int
    again: bool
    secret: str = ""
    """The key's entry for a hex that is newly entered."""
    minutes: int = 0
    """Beyond the Marks."""
    mode: str = ""
    """Empty on foot."""
    truly: str = ""
    """Where a lost party really is."""


class Headway(Event):
    """The day's march ends part of the way through a step."""

    direction: str
    marks: int
    minutes: int


class Lost(Event):
    what: Literal["left", "right", "found"]
    """The side to which the party begins to veer, or that it has learnt where it is."""
    thought: str = ""
    """Where it had believed that it was."""
    hidden: bool = False


class Halt(Event):
    what: Literal["arrived", "no-way"]


class Dawn(Event):
    fed: bool
    rations: int | None = None
    """How many are eaten, for a party of several members."""


class Nightfall(Event):
    pass


class Weather(Event):
    weather: str
    was: str
    secret: str = ""


class Light(Event):
    what: Literal["torch", "dark", "doused", "allowed"]
    torches: int = 0


class Pace(Event):
    pace: terms.Pace


class Rest(Event):
    what: RestTurn
    marks: int
    guarded: bool


# Procedures


class Throw(Event):
    """One of a procedure file's checks is rolled."""

    check: str
    dice: str
    modifier: int
    total: int
    chance: int | None
    """The highest total that gives `yes`, if its results are only that and `no`."""
    target: int | None
    """Likewise, the lowest that gives `passed`, and not `failed`."""
    result: str
    because: str
    """The circumstance that set its chance."""
    hidden: bool = False


class Danger(Event):
    pool: int
    dice: list[int]
    modifiers: dict[str, int]
    result: DangerResult
    read: DangerResult
    """The result as the dice read, before Too still's promotion."""


class Still(Event):
    name: str
    total: int
    secret: str = ""


class Special(Event):
    name: str
    tier: Tier
    secret: str = ""


class Wilds(Event):
    dice: list[int]
    result: WildsResult
    region: str
    moved_by: list[str]
    skipped: bool = False


class Encounter(Event):
    """A creature or, with no number, a scene such as a Rare one."""

    secrets = ("intent", "about")

    name: str
    rarity: Rarity
    number: int = 0
    paces: int = 0
    surprise: Literal["", "party", "creature"] = ""
    """Who has been taken by surprise."""
    activity: str = ""
    mood: Mood | None = None
    intent: str = ""
    about: str = ""
    told: str = ""
    """A user's row as it was written, with its dice rolled, if it names nothing that we know."""


# Scenes


class Beat(Event):
    """A scripted scene reaches a stage."""

    name: str
    stage: str
    variant: int
    again: bool = False
    secret: str = ""


class Gone(Event):
    """Something comes to nothing: it stays outside the gate, is run past or sent off, would
    change weather that the campaign holds, or is a Fragment when none is needed."""

    what: Literal["outside", "chased", "dismissed", "held", "unneeded"]
    name: str = ""


class Outcome(Event):
    """How a choice in a meeting turns out."""

    what: Outcomes
    name: str
    number: int


class Chase(Event):
    what: ChaseTurn
    name: str
    number: int


class Check(Event):
    skill: Skill
    die: int
    bonus: int
    target: int
    success: bool
    save: bool
    who: str = ""
    """The member who makes it, in a party of several."""


class Tactic(Event):
    what: Literal["worked", "nearly", "failed"]
    tactic: str
    name: str
    number: int
    who: str = ""


class Settled(Event):
    name: str
    note: str


class Trade(Event):
    what: terms.Keeper
    stock: dict[str, int]
    prices: dict[str, int]
    mood: Mood | None = None


class Deal(Event):
    what: Literal[
        "bought", "sold", "identified", "ordered", "brewed", "collected", "warned", "haggled",
        "refused", "offended", "left",
    ]  # fmt: skip
    item: str = ""
    number: int = 0
    cp: int = 0


# The party


class Vitality(Event):
    change: int
    now: int
    who: str = ""


class Member(Event):
    what: Literal["alone", "hired", "scarred", "fallen", "dead"] | Parting
    name: str
    about: str = ""
    """A companion's background, a scar, or a cause of death."""


class Growth(Event):
    what: Deed | Literal["advance"]
    change: int
    now: int
    name: str = ""
    about: str = ""
    """For an advance, whose it is and what it gives."""


class Fatigue(Event):
    change: int
    now: int


class Condition(Event):
    name: str
    grade: Grade | None
    """None when it lifts."""
    who: str = ""


class Goods(Event):
    what: Literal["found", "taken", "dropped", "used", "lost", "spent"]
    item: str
    number: int
    secret: str = ""


class Coin(Event):
    change: int
    now: int
    secret: str = ""


class Boon(Event):
    name: str
    on: dict[str, int]
    marks: int | None


class Task(Event):
    what: Literal[
        "explored", "searched", "missed", "foraged", "barren", "lingered", "misfire", "exhausted",
        "empty",  # only in journals of format 1
    ]  # fmt: skip


# The world


class Reveal(Event):
    sub_hexes: int
    place: Cell | None = None


class Anchor(Event):
    place: Cell
    hexes: int


class Landmark(Event):
    place: Cell
    site: str


class Place(Event):
    """Something of the key's is told, or something that the map hides is found."""

    what: Literal[
        "landmark", "person", "rumour", "work", "hidden", "found", "cleared", "read", "secret"
    ]
    name: str
    told: str = ""
    secret: str = ""


class Path(Event):
    what: Literal["opened", "shut", "ford"]
    direction: str


class Ward(Event):
    what: Literal["set", "spared"]
    name: str


class Recursion(Event):
    what: Literal["omen", "remade", "reshaped"]
    anchored: int = 0


class Thread(Event):
    what: ThreadTurn
    type: terms.ThreadKind
    title: str
    place: Cell | None = None
    due: int | None = None
    """The day at whose dawn it comes due."""
    secret: str = ""


class Standing(Event):
    faction: str
    change: int
    now: int


class Person(Event):
    what: Literal["met", "again", "regard", "noted"]
    name: str
    change: int = 0
    now: int = 0
    told: str = ""


class Clock(Event):
    what: Literal["set", "ticked", "felt"]
    name: str
    filled: int
    segments: int
    told: str = ""


class Orders(Event):
    subject: str
    answer: str


class Quest(Event):
    what: Literal["hinted", "found", "prepared", "fated", "begun", "overcome"]
    name: str
    about: str = ""
    """The type of Fragment hinted at, the Fragment found, or the time that the Omen sets."""


# The player and the Referee


class Note(Event):
    note: str
    place: Cell


class Ask(Event):
    question: str
    likelihood: str
    die: int
    answer: str
    twist: str


class Roll(Event):
    name: str
    total: int
    result: str


class Reroll(Event):
    action: str


class Referee(Event):
    ruling: str
    secret: str = ""


def is_hidden(event: Event) -> bool:
    """Whether even the fact of an event is for the Referee alone."""
    return isinstance(event, Throw | Lost) and event.hidden


def rations_used(event: Event) -> int:
    """Rations count as used when they are eaten at dawn, or spent on a choice."""
    if type(event) is Goods:
        return event.number if event.what == "spent" and event.item == "Ration" else 0
    if type(event) is Dawn:
        return event.fed if event.rations is None else event.rations
    return 0


AnyEvent = (
    Begin | End | Move | Halt | Dawn | Nightfall | Weather | Light | Pace | Rest | Danger | Still
    | Special | Wilds | Encounter | Beat | Gone | Outcome | Chase | Check | Settled | Trade | Deal
    | Vitality | Fatigue | Condition | Goods | Coin | Boon | Task | Reveal | Anchor | Landmark
    | Place | Path | Ward | Recursion | Thread | Standing | Quest | Note | Ask | Roll | Reroll
    | Referee | Headway | Lost | Throw | Tactic | Member | Growth | Person | Clock | Orders
)  # fmt: skip
KINDS: dict[str, type[AnyEvent]] = {kind.__name__.lower(): kind for kind in get_args(AnyEvent)}
Aside = Note | Ask | Roll
"""The player's own words and rolls, which are no part of the journey."""
