"""A journal or a log, laid out in days and passages, before it takes any one format."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, NamedTuple

from crawler.base.hexes import Grid
from crawler.base.words import capital, count
from crawler.content import calendar
from crawler.engine.view import View
from crawler.state import events
from crawler.state.entries import Entry
from crawler.story import captions, wording
from crawler.story.writer import Quiet

_MADE_WITH = "Made with Hexcrawler"
CREDIT = (
    f"{_MADE_WITH}, an unofficial tool. Sigil is copyright Johnathan L. Bingham & "
    "Ostensible Cat Design."
)

ToldByDetail = events.Ask | events.Roll | events.Referee | events.Reroll | events.Orders
"""These have no prose, so their detail is given even without the dice."""
_OfTheClock = events.Weather | events.Wilds | events.Throw | events.Nightfall | events.Fatigue
Opener = (
    events.Rest
    | events.Move
    | events.Headway
    | events.End
    | events.Reroll
    | events.Referee
    | events.Aside
)


class TextLine(NamedTuple):
    role: Literal["title", "day", "heading", "prose", "dice", "gap"]
    text: str = ""
    margin: str | None = None
    """What stands to its left, such as the hour, if it is one of a passage's lines."""


@dataclass
class Passage:
    entries: list[Entry]
    prose: str = ""
    heading: str = ""
    lines: list[str] = field(default_factory=list)
    """Dice, numbers and choices."""

    @property
    def time(self) -> str:
        moves = [entry for entry in self.entries if entry.kind == "move"]
        if len(moves) > 1:
            return f"{moves[0].hour:02}–{moves[-1].hour:02}"
        timely = (entry for entry in self.entries if not isinstance(entry.event, _OfTheClock))
        return (moves[0] if moves else next(timely, self.entries[0])).time

    @property
    def at(self) -> str:
        return self.entries[-1].at

    @property
    def is_note(self) -> bool:
        return self.entries[0].kind == "note"


@dataclass
class Day:
    number: int
    summary: str
    passages: list[Passage]


@dataclass
class Document:
    title: str
    preface: list[str]
    days: list[Day]
    entries: list[Entry]
    history: list[Entry]
    """Every entry since the journey began, shown or not, for the page's map."""
    view: View
    """This, like the entries, holds only what the document's audience may know."""
    dice: bool = True
    spares: dict[str, list[Passage]] = field(default_factory=dict)
    closing: str = ""

    @property
    def credit(self) -> str:
        return CREDIT if self.view.rulebook.is_sigil else f"{_MADE_WITH}."

    def lines(self) -> Iterator[TextLine]:
        """All of it, as lines of any length."""
        yield TextLine("title", self.title)
        yield from (TextLine("dice", line) for line in self.preface)
        for day in self.days:
            yield from (TextLine("gap"), TextLine("day", day.summary, f"Day {day.number}"))
            for passage in day.passages:
                yield from _lines(passage, passage.time)
        if self.closing:
            yield from (TextLine("gap"), TextLine("prose", self.closing))
        for terrain, passages in self.spares.items():
            yield from (
                TextLine("gap"),
                TextLine("day", f"Spare encounters: {terrain.replace('-', ' ')}"),
            )
            for number, passage in enumerate(passages, 1):
                yield from _lines(passage, str(number))


def _lines(passage: Passage, margin: str) -> Iterator[TextLine]:
    prose = f"Note: {passage.prose}" if passage.is_note else passage.prose
    lines = [TextLine("heading", passage.heading), TextLine("prose", prose)]
    yield TextLine("gap")
    for role, text, _ in lines + [TextLine("dice", line) for line in passage.lines]:
        if text:
            yield TextLine(role, text, margin)
            margin = ""


def days(
    entries: Sequence[Entry], view: View, lay_out: Callable[[list[Entry]], list[Passage]]
) -> list[Day]:
    laid_out, start = [], entries[0].at if entries else ""
    for number, grouped in groupby(entries, lambda entry: entry.day):
        day = list(grouped)
        date = f"{date_line(view.almanac.day(number))}. " if view.almanac else ""
        laid_out.append(
            Day(number, date + _summary(day, start, used(day, view.grid)), lay_out(day))
        )
        start = day[-1].at
    return laid_out


def date_line(day: calendar.Day) -> str:
    """`14 October 1172, autumn, full moon`."""
    return ", ".join(filter(None, day))


class Used(NamedTuple):
    miles: int
    rations: int
    torches: int


def used(day: Sequence[Entry], grid: Grid) -> Used:
    """What a day took. A Portal, or being borne, adds no miles."""
    happened = [entry.event for entry in day]
    steps = sum(isinstance(event, events.Move) and bool(event.direction) for event in happened)
    torches = sum(isinstance(event, events.Light) and event.what == "torch" for event in happened)
    return Used(round(steps * grid.miles_a_step), sum(map(events.rations_used, happened)), torches)


def split(entries: Sequence[Entry]) -> list[list[Entry]]:
    """A passage begins with each step, rest or word from the player, or when time has passed."""
    passages: list[list[Entry]] = []
    for entry in entries:
        if not passages or _opens(entry, passages[-1]):
            passages.append([])
        passages[-1].append(entry)
    # A change of weather with nothing after it is no passage by itself.
    if len(passages) > 1 and _is_of_the_clock(passages[-1]) and not _is_aside(passages[-2]):
        passages[-2:] = [passages[-2] + passages[-1]]
    return passages


def is_quiet(part: list[Entry], unsaid: Collection[str] = ()) -> bool:
    """Whether a passage is a step that met nothing. Entries of the `unsaid` kinds do not count."""
    walked = any(
        isinstance(e.event, events.Move)
        and e.event.by in ("foot", "road")
        and not (e.site or e.event.secret or e.event.truly)
        for e in part
    )
    return walked and all(isinstance(e.event, Quiet) or e.kind in unsaid for e in part)


def is_distant_sound(entry: Entry) -> bool:
    return isinstance(entry.event, events.Still) and entry.event.name == "Distant sound"


def secret_of(entry: Entry) -> str:
    """A row's note, what a lead holds, or the like. Only a Referee's entries have any."""
    event = entry.event
    if isinstance(event, events.Throw) and event.hidden:
        return captions.roll(event)
    if isinstance(event, events.Lost) and event.hidden:
        return f"the party is lost, and veers to the {event.what}"
    if isinstance(event, events.Move) and event.truly:
        return f"it is truly at {event.truly}"
    return event.about if isinstance(event, events.Encounter) else getattr(event, "secret", "")


def secret_lines(entry: Entry) -> list[str]:
    it_is = "it is " if isinstance(entry.event, events.Thread) else ""
    return f"Referee only: {it_is}{secret}".split("\n") if (secret := secret_of(entry)) else []


def _is_aside(passage: list[Entry]) -> bool:
    return isinstance(passage[0].event, events.Aside)


def _is_of_the_clock(passage: list[Entry]) -> bool:
    return all(isinstance(e.event, _OfTheClock) or events.is_hidden(e.event) for e in passage)


def _opens(entry: Entry, last: list[Entry]) -> bool:
    event = entry.event
    if _is_aside(last):
        return True
    if entry.in_scene and last[-1].in_scene and not isinstance(event, Opener):
        return False
    if isinstance(event, events.Rest):
        return event.what in ("rest", "camp")
    # What the clock brings on the way is told with whatever comes next.
    if _is_of_the_clock(last):
        return isinstance(event, events.Aside)
    if isinstance(event, _OfTheClock | events.Danger):
        return entry.hour != last[-1].hour
    return isinstance(event, Opener) or (bool(entry.chosen) and entry.kind in ("place", "trade"))


def _summary(entries: Sequence[Entry], start: str, took: Used) -> str:
    """`0404/5 to 0405/3, 11 miles. Drizzle, then fog from 14:00. Used 1 ration.`"""
    end = entries[-1].at
    way = f"{start} to {end}, {count(took.miles, 'mile')}" if took.miles else f"At {end}"
    spells = {entry.hour: wording.weather(entry.weather) for entry in entries}
    changes = [next(same) for _, same in groupby(spells.items(), lambda spell: spell[1])]
    later = ", ".join(f"{weather} from {hour:02}:00" for hour, weather in changes[1:])
    sky = capital(changes[0][1]) + (f", then {later}" if later else "")
    supplies = (took.rations, "ration", "rations"), (took.torches, "torch", "torches")
    spent = " and ".join(count(*supply) for supply in supplies if supply[0])
    return f"{way}. {sky}." + (f" Used {spent}." if spent else "")
