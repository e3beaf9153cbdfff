"""What a front end shows: a `Screen` of plain data, which takes one answer.

A dialogue is a generator that yields screens and is sent their answers. It is written as if it
could prompt, and yet never waits on anything, so a terminal, a server or a test can drive it.
"""

from collections.abc import Callable, Generator, Iterable, Sequence
from typing import Final, Generic, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from crawler.base.errors import Refusal
from crawler.base.hexes import Cell
from crawler.present.maps import MapData
from crawler.story.document import TextLine

T = TypeVar("T")

KEYS: Final = "123456789abcdefghijklmnoprstuvwxyz"


class MenuItem(Struct):
    id: str
    """The answer that picks it."""
    label: str
    hint: str = ""
    key: str = ""
    minor: bool = False
    """Its key is enough, if there is no room to list it."""
    path: Sequence[Cell] = ()
    """Where it leads, for a front end that can draw that."""


class Paragraph(Struct):
    prose: str
    dice: str
    secret: str = ""
    """Only a Referee's has any."""


class Direction(Struct):
    """A direction, with what is known of the step that way."""

    key: str
    direction: str
    to: Cell
    ground: str
    is_open: bool
    is_guess: bool = False
    minutes: int = 0
    """0 if the ground is unseen."""
    pool: int = 0

    @property
    def cost(self) -> str:
        """`1h30 3d6`."""
        hours, minutes = divmod(self.minutes, 60)
        time = f"{hours}h{f'{minutes:02}' if minutes else ''}" if self.minutes else ""
        return " ".join(filter(None, (time, f"{self.pool}d6" if self.pool else "")))


class Panel(Struct, kw_only=True):
    """How the party stands."""

    time: str
    date: str
    sky: str
    place: str
    goal: str
    vitality: tuple[int, int]
    fatigue: tuple[int, int]
    supplies: str
    scene: str
    """The open scene, or the ending."""
    ways: list[Direction]
    """Empty unless a step can be taken."""
    effects: list[str]
    lead: str
    clocks: list[str]


class Screen(Struct, kw_only=True):
    """Its answer is the text typed, if it has a `prompt`; or else the `id` of one of its `items`
    or `shortcuts`. A prompt's `items` are only ready answers. None goes back, or closes it."""

    title: str = ""
    lines: list[TextLine] = []
    from_end: bool = False
    """Whether the last of the lines are the ones to show first."""
    panel: Panel | None = None
    map: MapData | None = None
    story: list[Paragraph] = []
    is_old: bool = False
    """Whether the story has been shown before."""
    notice: str = ""
    items: list[MenuItem] = []
    shortcuts: list[MenuItem] = []
    pointed: str = ""
    """The item that a careless Enter should pick."""
    prompt: str = ""
    typed: str = ""
    """What was last typed at this prompt, and refused."""
    is_long_text: bool = False
    takes_place: bool = False
    """Whether `@` and an address is an answer too, for a front end that can point at the map."""
    about: Cell | None = None
    """The place that it speaks of."""


Dialogue = Generator[Screen, str | None, T]


class Session(Generic[T]):
    """A dialogue under way, for a front end that is called and does not loop."""

    def __init__(self, dialogue: Dialogue[T]) -> None:
        self._dialogue = dialogue
        self.screen: Screen | None = None
        """None once the dialogue is over."""
        self.result: T | None = None
        self.answer(None)

    def answer(self, answer: str | None) -> None:
        try:
            self.screen = self._dialogue.send(answer)
        except StopIteration as end:
            self.screen, self.result = None, end.value


class Offer(NamedTuple, Generic[T]):
    """An item, with the value that picking it gives."""

    value: T
    label: str
    hint: str = ""
    key: str = ""
    minor: bool = False
    path: Sequence[Cell] = ()

    def item(self) -> MenuItem:
        name = getattr(getattr(self.value, "func", self.value), "__name__", None)
        return MenuItem(f"/{name}" if name else str(self.value), *self[1:])


def keyed(choices: Iterable[Offer[T]], keys: str = KEYS) -> list[Offer[T]]:
    """Give a key to each choice that has none, for as long as there are keys."""
    return [each._replace(key=each.key or keys[n : n + 1]) for n, each in enumerate(choices)]


def prose(lines: Iterable[str]) -> list[TextLine]:
    return [TextLine("prose", line) for line in lines]


def pick(
    title: str, choices: Sequence[Offer[T]], lines: Sequence[TextLine] = ()
) -> Dialogue[T | None]:
    """A menu on a screen of its own."""
    items = [each.item() for each in keyed(choices)]
    return picked((yield Screen(title=title, lines=list(lines), items=items)), choices)


def picked(answer: str | None, choices: Iterable[Offer[T]]) -> T | None:
    return next((each.value for each in choices if each.item().id == answer), None)


def ask(
    prompt: str, check: Callable[[str], object] = str, lines: Sequence[TextLine] = ()
) -> Dialogue[str]:
    """A line of text, asked for until `check` does not refuse it. It is empty if none is given."""
    return (yield from form(Screen(prompt=prompt, lines=list(lines)), check)) or ""


def ask_at_length(prompt: str) -> Dialogue[str]:
    """Text that may run to several lines, as it was typed. It is empty if that is blank."""
    text = yield Screen(prompt=prompt, is_long_text=True)
    return text if text and text.strip() else ""


def form(screen: Screen, check: Callable[[str], object]) -> Dialogue[str | None]:
    """As `ask`, but going back gives None."""
    while typed := (answer := (yield screen)) and answer.strip():
        try:
            check(typed)
            break
        except Refusal as refusal:
            screen = replace(screen, lines=[], notice=str(refusal), typed=typed)
    return typed
