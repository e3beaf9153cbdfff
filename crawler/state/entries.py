"""A journal's entries, and the turns that they belong to."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct, to_builtins
from msgspec.structs import asdict, replace

from crawler.base.dice import Roll
from crawler.state import events

Sighting = tuple[str, str, str] | None
"""A sub-hex's terrain, and its site's kind and name; or None as it returns to the fog."""


class Layout(Struct, gc=False):
    """How the land lies after it has been remade: these fields of `Land`."""

    fold: int
    kept: dict[int, int]
    reshaped: dict[int, str] = {}


class Branch(Struct, kw_only=True, omit_defaults=True, gc=False):
    """One choice of a scene, written out for a Referee to run from paper."""

    step: int = 0
    """In a scripted scene, which of its sets of choices this is in."""
    label: str
    cost: str
    check: str = ""
    success: str = ""
    failure: str = ""
    talk: str = ""
    spoils: str = ""


class Entry(Struct, kw_only=True, gc=False):
    """An event, with its time and place and its finished words."""

    event: events.AnyEvent
    day: int
    hour: int
    minute: int = 0
    at: str
    terrain: str
    weather: str
    text: str
    """The narrator's prose. Bookkeeping has none."""
    detail: str
    """The same event as dice and numbers."""
    rolls: list[Roll]
    """The dice rolled since the entry before."""
    sight: dict[int, Sighting]
    """How the party's map changed, by cell."""
    layout: Layout | None = None
    played_at: str = ""
    place: str = ""
    """The address of the event's `place`, if it has one."""
    site: str = ""
    """What stands where a move ends."""
    stretch: str = ""
    """A sentence that can stand for this quiet step and those around it."""
    chosen: str = ""
    """The menu's label for the choice that this is the first entry of."""
    in_scene: bool = False
    """A scene was open, so that this belongs to its passage."""
    filler: bool = False
    """Its prose is something to read on the screen, and no part of the story."""
    choices: list[Branch] = []
    """For a Referee."""

    @property
    def kind(self) -> str:
        return str(self.event.__struct_config__.tag)

    @property
    def time(self) -> str:
        return f"{self.hour:02}:{self.minute:02}"

    def without_secrets(self) -> "Entry":
        secrets = {key: "" for key in self.event.secrets if getattr(self.event, key, "")}
        if not (secrets or self.choices):
            return self
        return replace(self, event=replace(self.event, **secrets), choices=[])

    def data(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """The keys that its kind adds in JSON: those that anyone may read, and the secret ones."""
        data = to_builtins(asdict(self.event))
        secret = {key: told for key in self.event.secrets if (told := data.pop(key, ""))}
        if events.is_hidden(self.event):
            data, secret = {}, data
        elif isinstance(self.event, events.Move):
            data["site"] = self.site
        elif isinstance(self.event, events.Encounter):
            data["about"] = ""
        more = {"place": self.place, "stretch": self.stretch, "chosen": self.chosen}
        marks = {"minute": self.minute, "in_scene": self.in_scene, "filler": self.filler}
        data |= {key: told for key, told in (more | marks).items() if told}
        return data, secret | ({"choices": to_builtins(self.choices)} if self.choices else {})

    def as_json(self) -> dict[str, Any]:
        data, secret = self.data()
        return {
            "kind": self.kind,
            "day": self.day,
            "hour": self.hour,
            "at": self.at,
            "terrain": self.terrain,
            "weather": self.weather,
            "text": self.text,
            "detail": self.detail,
            **data,
            **secret,
            "rolls": [roll._asdict() for roll in self.rolls],
        }


class Change(NamedTuple):
    """One fact of a save, before and after a turn, as JSON. None means that there is none."""

    book: str
    key: str | int
    before: str | None
    after: str | None


class Turn(NamedTuple):
    action: str
    entries: list[Entry]
    changes: list[Change]

    @property
    def is_aside(self) -> bool:
        return any(isinstance(entry.event, events.Aside) for entry in self.entries)


class Filter(NamedTuple):
    """Which entries of a journal to read. By default, all."""

    words: str = ""
    days: tuple[int, int] | None = None
    place: str = ""
    """An address: of a sub-hex, or of a whole hex."""
    kinds: Sequence[str] = ()
    last_turns: int | None = None
    turn: int = 0
    """Just this one, even if it has been undone."""
