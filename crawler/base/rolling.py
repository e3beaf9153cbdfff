"""Rolling on tables, and on all that their rows call."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Final

from crawler.base.circumstances import Circumstances
from crawler.base.dice import Dice
from crawler.base.errors import Malformed
from crawler.base.names import name_key, unknown
from crawler.base.notation import Notation, looks_like_dice
from crawler.base.tables import CALL, Result, Row, Table, short_name

DEEPEST: Final = 20
MOST_ROLLS: Final = 10_000
LONGEST_RESULT: Final = 1_000_000

_ROLL_ON = re.compile(r"(?i)\Aroll (?:again |once )?on (?:the )?(\[\[[^\[\]]+\]\])(?: table)?\.?\Z")
_ADDED = re.compile(r"\[\[(\d*d\d+)\]\] ?([+x×*] ?\d+|-\d+)\b(?![,.]\d)")
"""Arithmetic that follows inline dice belongs to them."""


class _Shortcuts:
    """What a table gives for each total that is at all likely, if no chain of rolls is needed."""

    __slots__ = ("dice", "has_variants", "is_flat", "links", "plain", "table")

    def __init__(self, table: Table) -> None:
        self.table, self.dice, self.has_variants = table, table.dice, bool(table.variants)
        low, high = table.dice.span()
        totals = range(0) if table.loose or high - low > 300 else range(low - 9, high + 10)
        rows = {total: table.rows_at(total)[0] for total in totals}
        self.plain = {
            total: row.text
            for total, row in rows.items()
            if "[[" not in row.text and not row.rolls_again()
        }
        """The text of each row that needs no further roll."""
        self.links = {n: call[1] for n, row in rows.items() if (call := CALL.fullmatch(row.text))}
        """The name in each that is one call and nothing more."""
        self.is_flat = bool(rows) and len(self.plain) == len(rows) and not table.variants


class Tables:
    """Tables that can call one another. Of two with one name, the later stands."""

    def __init__(self, tables: Iterable[Table]) -> None:
        self._by_key = {name_key(table.name): table for table in tables}
        self._shortcuts: dict[str, _Shortcuts] = {}
        self.have_variants = any(table.variants for table in self)

    def __iter__(self) -> Iterator[Table]:
        return iter(self._by_key.values())

    def __contains__(self, name: str) -> bool:
        return self.get(name) is not None

    def get(self, name: str) -> Table | None:
        return self._by_key.get(name_key(name))

    def __getitem__(self, name: str) -> Table:
        table = self.get(name)
        if table is None:
            raise Malformed(unknown(name, (table.name for table in self), "table"))
        return table

    def search(self, part: str) -> list[Table]:
        """The table of a name, with or without its file's; or else all whose names hold `part`."""
        if table := self.get(part):
            return [table]
        wanted = name_key(part)
        named = [table for table in self if name_key(short_name(table.name)) == wanted]
        return named or [table for table in self if wanted in name_key(table.name)]

    def draw(self, name: str, dice: Dice, modifier: int = 0, when: Circumstances = ()) -> str:
        """Roll on a table, and on all that it calls, for the text alone."""
        known = self._shortcuts.get(name) or self._learn(name)
        if known.has_variants:
            return self.roll(name, dice, modifier, when).text
        total = dice.total(known.dice, name) + modifier
        return known.plain.get(total) or self._follow(known, total, modifier, dice, when)

    def roll(self, name: str, dice: Dice, modifier: int = 0, when: Circumstances = ()) -> Result:
        """Roll on a table, and on all that it calls. `when` picks among their variants."""
        known = self._shortcuts.get(name) or self._learn(name)
        if known.has_variants or not known.plain:
            return _Chain(self, dice, when).roll(known.table.variant(when), modifier)
        total = dice.total(known.dice, known.table.name) + modifier
        text = known.plain.get(total) or self._follow(known, total, modifier, dice, when)
        return Result(total, text)

    def fill(self, text: str, dice: Dice, when: Circumstances = ()) -> str:
        """Some text, with its calls on dice and tables rolled."""
        if "[[" not in text:
            return text
        alone = Table("text", Notation("1"), [Row(1, 1, text)])
        return _Chain(self, dice, when).read(alone, 1, 0).text

    def _learn(self, name: str) -> _Shortcuts:
        self._shortcuts[name] = _Shortcuts(self[name])
        return self._shortcuts[name]

    def _follow(
        self, known: _Shortcuts, total: int, modifier: int, dice: Dice, when: Circumstances
    ) -> str:
        if (name := known.links.get(total)) and (name in self._shortcuts or name in self):
            called = self._shortcuts.get(name) or self._learn(name)
            if called.is_flat:  # it ends there, so there is nothing to count
                return self.draw(called.table.name, dice)
        return _Chain(self, dice, when).read(known.table, total, modifier).text


@lru_cache(maxsize=1024)
def _inline_dice(text: str) -> Notation | None:
    return Notation(text) if looks_like_dice(text) else None


@lru_cache(maxsize=1024)
def _calls_in(text: str) -> tuple[str, list[tuple[str, str, str]]]:
    """The words before a row's first call. Then each call's name, its label and the words after."""
    first, *rest = CALL.split(_ADDED.sub(r"[[\1\2]]", _ROLL_ON.sub(r"\1", text)))
    return first, [(rest[n], rest[n + 1] or "", rest[n + 2]) for n in range(0, len(rest), 3)]


class _Chain:
    """The rolls that make up one result. At any of the limits it winds down: a table then gives
    only its rows that call no other, so that no luck of the dice can stop a game."""

    __slots__ = ("depth", "dice", "letters", "rolls", "tables", "when")

    def __init__(self, tables: Tables, dice: Dice, when: Circumstances) -> None:
        self.tables, self.dice, self.when = tables, dice, when
        self.rolls = self.letters = self.depth = 0

    def roll(self, table: Table, modifier: int = 0) -> Result:
        return self.read(table, self.dice.total(table.dice, table.name) + modifier, modifier)

    def read(self, table: Table, total: int, modifier: int) -> Result:
        self.rolls += 1
        while not (rows := table.rows_at(total)):
            self.rolls += 1
            if self._is_spent or (
                modifier and not table.rows[0].low <= total <= table.rows[-1].high
            ):
                rows = [min(table.rows, key=lambda row: max(row.low - total, total - row.high))]
                break
            total = self.dice.total(table.dice, table.name) + modifier
        self.depth += 1
        text = "\n".join([self._text(table, row) for row in rows])
        self.depth -= 1
        return Result(total, text)

    @property
    def _is_spent(self) -> bool:
        return self.depth >= DEEPEST or self.rolls >= MOST_ROLLS or self.letters >= LONGEST_RESULT

    def _text(self, table: Table, row: Row) -> str:
        if self.letters >= LONGEST_RESULT:
            return ""
        if self._is_spent and table.endings and (row.rolls_again() or row.calls()):
            row = self.dice.pick(table.endings, table.name)
        self.letters += len(row.text)
        if times := row.rolls_again():
            return (
                "" if self._is_spent else "\n".join([self.roll(table).text for _ in range(times)])
            )
        first, calls = _calls_in(row.text)
        return first + "".join(
            [self._call(table, name, label) + then for name, label, then in calls]
        )

    def _call(self, table: Table, name: str, label: str) -> str:
        called = self.tables.get(name)
        if called and self.depth <= DEEPEST and self.rolls < 2 * MOST_ROLLS:
            return self.roll(called.variant(self.when)).text
        if notation := _inline_dice(name):
            self.rolls += 1
            return str(self.dice.total(notation, table.name))
        return label or short_name(name)
