"""Dates, seasons and the moon: in the ordinary calendar, or in a world's own."""

import datetime
import re
from bisect import bisect_right
from itertools import accumulate
from typing import Annotated, Final, NamedTuple

from msgspec import Meta

from crawler.base import names
from crawler.base.errors import Malformed
from crawler.content.terms import Data

_MONTHS: Final = {
    "January": 31, "February": 29, "March": 31, "April": 30, "May": 31, "June": 30, "July": 31,
    "August": 31, "September": 30, "October": 31, "November": 30, "December": 31,
}  # fmt: skip
_SEASONS: Final = {
    "spring": "1 March", "summer": "1 June", "autumn": "1 September", "winter": "1 December",
}  # fmt: skip
_A_FULL_MOON: Final = datetime.date(2000, 1, 21).toordinal() - 0.3
_LAST_YEAR: Final = 9000
_ANY_YEAR: Final = 2000
"""For a date that gives none. It is a leap year, so that every day is in it."""


class Calendar(Data):
    """A campaign's `[calendar]`. Whatever it leaves out is as in the ordinary calendar."""

    months: dict[str, Annotated[int, Meta(ge=1, le=1000)]] = {}
    weekdays: list[str] = []
    seasons: dict[str, str] = {}
    """The day on which each begins."""
    moon: Annotated[float, Meta(ge=8, le=1000)] = 29.530589
    """Days from one full moon to the next."""
    full_moon: str = ""


class Day(NamedTuple):
    date: str
    season: str
    """Empty in a calendar that has none."""
    moon: str


class _Date(NamedTuple):
    year: int | None
    month: int
    day: int


class Almanac:
    """Says what each day of a journey is."""

    def __init__(self, calendar: Calendar, first_day: str) -> None:
        """Raises Malformed if that, or a date in the calendar, is not one of its days."""
        self._calendar, self._months = calendar, calendar.months or _MONTHS
        self._starts = [0, *accumulate(self._months.values())]
        first = self._read(first_day)
        self._has_years, self._first = first.year is not None, self._number(first)
        seasons = calendar.seasons or ({} if calendar.months else _SEASONS)
        self._seasons = sorted((self._read(day)[1:], name) for name, day in seasons.items())
        self.seasons = list(seasons)
        self._full: float = 0 if calendar.months else _A_FULL_MOON
        if calendar.full_moon:
            full = self._read(calendar.full_moon)
            self._full = self._number(full._replace(year=full.year or first.year))
        self._days: dict[int, Day] = {}

    def day(self, number: int) -> Day:
        """The journey's first day is number 1."""
        if number not in self._days:
            self._days = {number: self._day(self._first + number - 1)}
        return self._days[number]

    def _day(self, number: int) -> Day:
        year, month, day = self._date(number)
        week, period = self._calendar.weekdays, self._calendar.moon
        name = list(self._months)[month - 1]
        parts = [
            week[(number - self._first) % len(week)] if week else "",
            day if self._months[name] > 1 else "",  # a feast between months has no number
            name,
            year if self._has_years else "",
        ]
        begun = [name for start, name in self._seasons if start <= (month, day)]
        season = begun[-1] if begun else self._seasons[-1][1] if self._seasons else ""
        age = (number - self._full + 1.5) % period
        phases = ["full", "waning", "new", "waxing"]
        phase = phases[bisect_right([3, period / 2, period / 2 + 3], age)]
        return Day(" ".join(str(part) for part in parts if part != ""), season, f"{phase} moon")

    def _number(self, date: _Date) -> int:
        year = _ANY_YEAR if date.year is None else date.year
        if self._calendar.months:
            return year * self._starts[-1] + self._starts[date.month - 1] + date.day - 1
        try:
            return datetime.date(year, date.month, date.day).toordinal()
        except ValueError:
            raise Malformed(f"The year {year} has no such day. Choose another.") from None

    def _date(self, number: int) -> _Date:
        if not self._calendar.months:
            return _Date(*datetime.date.fromordinal(number).timetuple()[:3])
        year, into = divmod(number, self._starts[-1])
        month = bisect_right(self._starts, into)
        return _Date(year, month, into - self._starts[month - 1] + 1)

    def _read(self, text: str) -> _Date:
        """`14 October 1172`, `Oct. 14th, 1172`, `1172-10-14`, `14/10/1172`, or with no year."""
        months, numbers = list(self._months), re.findall(r"\d{1,9}", text)
        if month := self._month_in(text):
            numbers = re.findall(r"\d{1,9}", re.sub(re.escape(month), "", text, flags=re.I))
            length = self._months[month]
            if not numbers or (
                not numbers[1:] and int(numbers[0]) > length > 1 < len(numbers[0]) - 1
            ):
                numbers.insert(0, "1")  # `October`, or `October 1172`
            elif length == 1 and not numbers[1:] and numbers != ["1"]:
                numbers.insert(0, "1")
            elif numbers[1:] and len(numbers[0]) > max(2, len(str(length))):
                numbers.reverse()
            numbers.insert(1, str(months.index(month) + 1))
        elif len(numbers) != 3 or re.search(r"[^\W\d_]{2}", text):
            mend = f"Write one like 1 {months[0]} 1172."
            raise Malformed(f"{names.quote(text)} is no date of this calendar. {mend}")
        elif len(numbers[0]) > 2:
            numbers.reverse()
        elif int(numbers[1]) > len(months):
            numbers[:2] = numbers[1::-1]
        elif int(numbers[0]) <= len(months) and int(numbers[0]) != int(numbers[1]):
            raise Malformed(f"In {text}, either number may be the month. Give the month's name.")
        day, number, *year = map(int, numbers)
        if not 1 <= number <= len(months) or not 1 <= day <= self._months[months[number - 1]]:
            raise Malformed(f"This calendar has no such day as {names.quote(text)}.")
        if year[1:] or (year and year[0] > _LAST_YEAR and not self._calendar.months):
            raise Malformed(f"In {names.quote(text)}, give one year, up to {_LAST_YEAR}.")
        return _Date(year[0] if year else None, number, day)

    def _month_in(self, text: str) -> str | None:
        """The month that is named in full, or else the only one that some word begins."""
        whole = [m for m in self._months if names.name_key(m) in names.name_key(text)]
        words = re.findall(r"[^\W\d_]{3,}", text.casefold())
        begun = [m for m in self._months if any(map(m.casefold().startswith, set(words) - {"the"}))]
        return max(whole, key=len) if whole else begun[0] if len(begun) == 1 else None
