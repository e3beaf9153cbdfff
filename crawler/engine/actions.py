"""What a player can do, as data. `str` gives an action's words, and `verbs.read` reads them."""

from typing import ClassVar, Literal, final

from msgspec import Struct

from crawler.base.rolling import Tables
from crawler.content.goods import money
from crawler.content.terms import Pace


def _words(*words: object) -> str:
    return " ".join(str(word) for word in words if word)


@final
class Move(Struct, frozen=True):
    verb: ClassVar = "move"
    direction: str
    """One of the grid's, such as `NE`."""

    def __str__(self) -> str:
        return f"move {self.direction}"


class Go(Struct, frozen=True):
    """Follow a route to an address. With none, go on along the last route."""

    verb: Literal["travel", "step"]
    place: str = ""
    manner: Literal["quickest", "safest"] | None = None

    def __str__(self) -> str:
        return _words(self.verb, self.place, self.manner)


class Portal(Struct, frozen=True):
    verb: ClassVar = "portal"
    place: str
    """The address of a sub-hex, or of a hex to land as near the middle of as is known."""

    def __str__(self) -> str:
        return f"portal {self.place}"


@final
class Rest(Struct, frozen=True):
    verb: Literal["rest", "camp"]
    marks: int | None = None
    guard: Literal["guarded", "unguarded"] | None = None

    def __str__(self) -> str:
        return _words(self.verb, self.marks, self.guard)


class SetPace(Struct, frozen=True):
    verb: ClassVar = "pace"
    pace: Pace

    def __str__(self) -> str:
        return f"pace {self.pace}"


class SetLight(Struct, frozen=True):
    verb: ClassVar = "light"
    on: bool

    def __str__(self) -> str:
        return "light on" if self.on else "light off"


@final
class Task(Struct, frozen=True):
    """An action of one word."""

    verb: Literal[
        "explore", "forage", "linger", "market", "face", "stand", "inspire", "recursion", "haggle",
        "leave", "listen", "work", "read", "hire", "train",
    ]  # fmt: skip

    def __str__(self) -> str:
        return self.verb


class Handle(Struct, frozen=True):
    """Do something with goods. `take` and `sell` with no item mean all that they can."""

    verb: Literal["take", "drop", "use", "buy", "sell", "identify", "order"]
    item: str = ""
    number: int | None = None
    wait: bool = False

    def __str__(self) -> str:
        return _words(self.verb, self.item, self.number, self.wait and "wait")


@final
class Choose(Struct, frozen=True):
    """Take one of the choices of a meeting or a scripted scene."""

    verb: str

    def __str__(self) -> str:
        return self.verb


class Call(Struct, frozen=True):
    verb: ClassVar = "call"
    thread: int | None = None

    def __str__(self) -> str:
        return _words("call", self.thread)


class Resolve(Struct, frozen=True):
    """Close the open scene with what it cost and gave when played by another game's rules."""

    verb: ClassVar = "resolve"
    harm: int = 0
    marks: int = 0
    paid: int = 0
    loot: tuple[str, ...] = ()
    note: str = ""
    lost: bool = False
    """A Challenge or Ordeal was not overcome."""
    on: str = ""
    """The member who takes the harm."""

    def __str__(self) -> str:
        harm = _words(self.harm, self.harm and self.on and f"on {self.on}")
        terms = {"harm": harm, "marks": self.marks, "paid": self.paid and money(self.paid)}
        given = (f"{k} {v}" for k, v in (terms | {"loot": ", ".join(self.loot)}).items() if v)
        return _words("resolve", *given, self.lost and "lost", self.note and f"note {self.note}")


class Decide(Struct, frozen=True):
    """Take one of a scene's choices, whose check has been made by another game's rules."""

    verb: ClassVar = "resolve"
    word: str
    success: bool

    def __str__(self) -> str:
        return _words("resolve as", self.word, not self.success and "failed")


class Advance(Struct, frozen=True):
    verb: ClassVar = "advance"
    what: str
    member: str = ""

    def __str__(self) -> str:
        return _words("advance", self.what, self.member and f"for {self.member}")


class SetOrder(Struct, frozen=True):
    verb: ClassVar = "orders"
    subject: str
    answer: str

    def __str__(self) -> str:
        return f"orders {self.subject} {self.answer}"


class Record(Struct, frozen=True):
    """Add to the story, or move on, something of the player's own; or let a companion go."""

    verb: Literal["vow", "keep", "forsake", "person", "clock", "tick", "dismiss"]
    text: str = ""
    number: int | None = None

    def __str__(self) -> str:
        return _words(self.verb, self.text, self.number)


class Note(Struct, frozen=True):
    verb: ClassVar = "note"
    text: str
    place: str = ""

    def __str__(self) -> str:
        return _words("note", self.place and f"@{self.place}", self.text)


class Ask(Struct, frozen=True):
    verb: ClassVar = "ask"
    question: str
    likelihood: str = "even"

    def __str__(self) -> str:
        return f"ask {self.likelihood} {self.question}"


class Roll(Struct, frozen=True):
    verb: ClassVar = "roll"
    what: str
    from_file: tuple[str, Tables] | None = None
    """If `what` is a file's table: its name there, and that file's tables, once they are read."""

    def __str__(self) -> str:
        return f"roll {self.what}"


class Ruling(Struct, frozen=True):
    verb: ClassVar = "referee"
    subject: str
    value: str

    def __str__(self) -> str:
        return _words("referee", self.subject, self.value)


class TakeBack(Struct, frozen=True):
    """This is for a `SavedGame`, since a journey alone has no past."""

    verb: Literal["undo", "redo", "reroll"]

    def __str__(self) -> str:
        return self.verb


class PassThen(Struct, frozen=True):
    """Pass whatever is harmless and, if that leaves the way clear, go on in the same turn."""

    verb: ClassVar = "pass"
    action: "Action"

    def __str__(self) -> str:
        return f"pass, then {self.action}"


Other = (
    Go | Portal | SetPace | SetLight | Handle | Call | Resolve | Note | Ask | Roll | Ruling
    | TakeBack | PassThen | Decide | Advance | SetOrder | Record
)  # fmt: skip
"""All but the four commonest."""
Action = Move | Choose | Task | Rest | Other
