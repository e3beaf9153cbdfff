"""A journal or a log, laid out in days and passages, before it takes any one format."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from itertools import groupby

import msgspec

from crawler.content.wording import count
from crawler.engine.journey import Journey
from crawler.state import events
from crawler.state.entries import ASIDES, Entry
from crawler.story.writer import QUIET

CREDIT = (
    "Made with Hexcrawler, an unofficial tool. Sigil is copyright Johnathan L. Bingham & "
    "Ostensible Cat Design."
)

TOLD_BY_DETAIL = ("ask", "roll", "referee", "reroll")
"""These have no prose, so their detail is given even without the dice."""

_OF_THE_CLOCK = ("weather", "wilds", "nightfall", "fatigue")
_OPENERS = ("move", "end", "reroll", "referee", *ASIDES)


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
        timely = (entry for entry in self.entries if entry.kind not in _OF_THE_CLOCK)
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
    journey: Journey
    referee: bool = False
    dice: bool = True
    spares: dict[str, list[Passage]] = field(default_factory=dict)
    closing: str = ""


def days(
    entries: Sequence[Entry], journey: Journey, lay_out: Callable[[list[Entry]], list[Passage]]
) -> list[Day]:
    laid_out, start = [], entries[0].at if entries else ""
    a_step, steps = journey.atlas.grid.miles_a_step, 0
    for number, grouped in groupby(entries, lambda entry: entry.day):
        day = list(grouped)
        # Rounding the running total makes the days add up to it.
        before, steps = steps, steps + steps_in(day)
        miles = round(steps * a_step) - round(before * a_step)
        laid_out.append(Day(number, _summary(day, start, miles), lay_out(day)))
        start = day[-1].at
    return laid_out


def steps_in(entries: Sequence[Entry]) -> int:
    """Those that were walked, as against a Portal's and the like."""
    return sum(entry.kind == "move" and entry.data["marks"] > 0 for entry in entries)


def supplies_in(entries: Sequence[Entry]) -> tuple[int, int]:
    """The rations and the torches used."""
    kinds = {"dawn": events.Dawn, "goods": events.Goods}
    used = (msgspec.convert(e.data, kinds[e.kind]) for e in entries if e.kind in kinds)
    torches = sum(entry.kind == "light" and entry.data["what"] == "torch" for entry in entries)
    return sum(map(events.rations_used, used)), torches


def split(entries: Sequence[Entry]) -> list[list[Entry]]:
    """A passage begins with each step, rest or word from the player, or when time has passed."""
    passages: list[list[Entry]] = []
    for entry in entries:
        if not passages or _opens(entry, passages[-1]):
            passages.append([])
        passages[-1].append(entry)
    # A change of weather with nothing after it is no passage by itself.
    if len(passages) > 1 and _is_of_the_clock(passages[-1]) and passages[-2][0].kind not in ASIDES:
        passages[-2:] = [passages[-2] + passages[-1]]
    return passages


def is_quiet(part: list[Entry], unsaid: Collection[str] = ()) -> bool:
    """Whether a passage is a step that met nothing. Entries of the `unsaid` kinds do not count."""
    moves = [entry.data for entry in part if entry.kind == "move"]
    walked = any(not move["site"] and move["by"] in ("foot", "road") for move in moves)
    return walked and all(entry.kind in QUIET or entry.kind in unsaid for entry in part)


def secret_lines(entry: Entry) -> list[str]:
    it_is = "it is " if entry.kind == "thread" else ""
    secrets = (entry.secret.get(key) for key in ("secret", "about"))
    return [f"Referee only: {it_is}{secret}" for secret in secrets if secret]


def _is_of_the_clock(passage: list[Entry]) -> bool:
    return all(entry.kind in _OF_THE_CLOCK for entry in passage)


def _opens(entry: Entry, last: list[Entry]) -> bool:
    if last[0].kind in ASIDES:
        return True
    if entry.kind == "rest":
        return entry.data["what"] in ("rest", "camp")
    # What the clock brings on the way is told with whatever comes next.
    if _is_of_the_clock(last):
        return entry.kind in ASIDES
    if entry.kind in _OF_THE_CLOCK or entry.kind == "danger":
        return entry.hour != last[-1].hour
    return entry.kind in _OPENERS


def _summary(entries: Sequence[Entry], start: str, miles: int) -> str:
    """`0404/5 to 0405/3, 11 miles. Drizzle, then fog from 14:00. Used 1 ration.`"""
    end = entries[-1].at
    way = f"{start} to {end}, {count(miles, 'mile')}" if miles else f"At {end}"
    spells = {entry.hour: entry.weather for entry in entries}
    changes = [next(same) for _, same in groupby(spells.items(), lambda spell: spell[1])]
    later = ", ".join(f"{weather} from {hour:02}:00" for hour, weather in changes[1:])
    sky = (changes[0][1].capitalize() + (f", then {later}" if later else "")).replace("-", " ")

    eaten, burnt = supplies_in(entries)
    used = [count(eaten, "ration")] * bool(eaten) + [count(burnt, "torch", "torches")] * bool(burnt)
    return f"{way}. {sky}." + (f" Used {' and '.join(used)}." if used else "")
