"""Roll tables: one model for our own and for those read from other tools.

A row's text may call on dice, `[[2d6]]`, or on another table, `[[Treasure]]`. A result of
several rows (after "roll twice", say) has one on each line.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from typing import Final, Literal

import msgspec
from msgspec.structs import replace

from crawler.base.circumstances import Circumstances
from crawler.base.dice import Dice
from crawler.base.errors import Malformed
from crawler.base.names import name_key, unknown
from crawler.base.notation import Notation, looks_like_dice

DEEPEST: Final = 20
MOST_ROLLS: Final = 10_000
LONGEST_RESULT: Final = 1_000_000
OPEN_END: Final = 10**12
"""Stands for the missing end of a range such as `8+`."""

CALL: Final = re.compile(r"\[\[([^\[\]|\n]+)(?:\|([^\[\]\n]*))?\]\]")
_AGAIN = re.compile(r"(?:roll|reroll) (twice|two times|thrice|three times|again)\b", re.IGNORECASE)
_ROLL_ON = re.compile(r"(?i)\Aroll (?:again |once )?on (?:the )?(\[\[[^\[\]]+\]\])(?: table)?\.?\Z")
_ADDED = re.compile(r"\[\[(\d*d\d+)\]\] ?([+x×*] ?\d+|-\d+)\b(?![,.]\d)")
"""Arithmetic that follows inline dice belongs to them."""
_TIMES = {"again": 1, "twice": 2, "two times": 2, "thrice": 3, "three times": 3}


def short_name(name: str) -> str:
    """A table's name without its file's: `Moor`, for `notes.md#Moor`."""
    return name.rpartition("#")[2]


class Row(msgspec.Struct, frozen=True, array_like=True):
    low: int
    high: int
    text: str
    line: int = 0
    """Its line in the file, where that is known."""

    def __str__(self) -> str:
        if self.high == OPEN_END:
            return f"{self.low}+"
        if self.low == -OPEN_END:
            return f"<={self.high}"
        return str(self.low) if self.low == self.high else f"{self.low}-{self.high}"

    def calls(self) -> list[str]:
        """The names of the tables that this row rolls on."""
        return [call[1] for call in CALL.finditer(self.text) if not looks_like_dice(call[1])]

    def rolls_again(self) -> int:
        """How many more rolls on its own table this row asks for."""
        found = None if "[[" in self.text else _AGAIN.match(self.text)
        return _TIMES[found[1].lower()] if found else 0


class Table(msgspec.Struct, dict=True):
    name: str
    dice: Notation
    rows: list[Row]
    source: Literal["printed", "house", "yours"] = "yours"
    loose: bool = False
    """As in Foundry: every row that matches comes up, and a miss is rolled again."""

    variants: dict[str, "Table"] = {}
    """What is rolled in its place in some circumstance, such as `night`."""

    def __post_init__(self) -> None:
        self.rows = sorted(self.rows, key=lambda row: row.low)

    def rewritten(self, name: str, rewrite: Callable[[str], str] = str) -> "Table":
        """A copy under another name, with each row's text rewritten."""
        rows = [replace(row, text=rewrite(row.text)) for row in self.rows]
        variants = {when: each.rewritten(name, rewrite) for when, each in self.variants.items()}
        return Table(name, self.dice, rows, loose=self.loose, variants=variants)

    def variant(self, when: Circumstances) -> "Table":
        """What is rolled for this table in some circumstances."""
        return next((self.variants[word] for word in when if word in self.variants), self)

    def rows_at(self, total: int) -> list[Row]:
        """The rows that a total finds. One past either end takes the row at that end."""
        if self.loose:
            return [row for row in self.rows if row.low <= total <= row.high]
        return [self.rows[min(bisect_left(self._highs, total), len(self.rows) - 1)]]

    @cached_property
    def _highs(self) -> list[int]:
        return [row.high for row in self.rows]

    @cached_property
    def _near(self) -> dict[int, Row]:
        """The row for each total that is at all likely, if totals are few."""
        low, high = self.dice.span()
        if self.loose or high - low > 300:
            return {}
        return {total: self.rows_at(total)[0] for total in range(low - 9, high + 10)}

    @cached_property
    def plain(self) -> dict[int, str]:
        """Of those, the text of each that needs no further roll."""
        rows = self._near.items()
        return {n: row.text for n, row in rows if "[[" not in row.text and not row.rolls_again()}

    @cached_property
    def links(self) -> dict[int, str]:
        """Of those, the name in each that is one call and nothing more."""
        calls = {total: CALL.fullmatch(row.text) for total, row in self._near.items()}
        return {total: call[1] for total, call in calls.items() if call}

    @cached_property
    def endings(self) -> list[Row]:
        """The rows that call for no roll on any table."""
        return [row for row in self.rows if not (row.rolls_again() or row.calls())]

    @cached_property
    def is_flat(self) -> bool:
        return bool(self.plain) and len(self.plain) == len(self._near) and not self.variants


class Result(msgspec.Struct, gc=False):
    total: int
    text: str


class Tables:
    """Tables that can call one another. Of two with one name, the later stands."""

    def __init__(self, tables: Iterable[Table]) -> None:
        self._by_fold = {name_key(table.name): table for table in tables}
        self._by_name: dict[str, Table] = {}
        self.have_variants = any(table.variants for table in self)

    def __iter__(self) -> Iterator[Table]:
        return iter(self._by_fold.values())

    def __contains__(self, name: str) -> bool:
        return self.get(name) is not None

    def get(self, name: str) -> Table | None:
        table = self._by_name.get(name)
        if table is None and (table := self._by_fold.get(name_key(name))):
            self._by_name[name] = table
        return table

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
        table = self._by_name.get(name) or self[name]
        if table.variants:
            return self.roll(name, dice, modifier, when).text
        die = table.dice.die
        total = (dice.die(die, name) if die else dice.total(table.dice, name)) + modifier
        return table.plain.get(total) or self._follow(table, total, modifier, dice, when).text

    def roll(self, name: str, dice: Dice, modifier: int = 0, when: Circumstances = ()) -> Result:
        """Roll on a table, and on all that it calls. `when` picks among their variants."""
        table = self._by_name.get(name) or self[name]
        table = table.variant(when)
        total = dice.total(table.dice, table.name) + modifier
        text = table.plain.get(total)
        return Result(total, text) if text else self._follow(table, total, modifier, dice, when)

    def fill(self, text: str, dice: Dice, when: Circumstances = ()) -> str:
        """Some text, with its calls on dice and tables rolled."""
        if "[[" not in text:
            return text
        alone = Table("text", Notation("1"), [Row(1, 1, text)])
        return _Chain(self, dice, when).read(alone, 1, 0).text

    def _follow(
        self, table: Table, total: int, modifier: int, dice: Dice, when: Circumstances
    ) -> Result:
        called = self._by_name.get(table.links.get(total, ""))
        if called and called.is_flat:  # it ends there, so there is nothing to count
            return Result(total, self.draw(called.name, dice))
        return _Chain(self, dice, when).read(table, total, modifier)


@lru_cache(maxsize=1024)
def _inline_dice(text: str) -> Notation | None:
    return Notation(text) if looks_like_dice(text) else None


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
        if (times := row.rolls_again()) and not self._is_spent:
            return "\n".join([self.roll(table).text for _ in range(times)])
        text = _ADDED.sub(r"[[\1\2]]", _ROLL_ON.sub(r"\1", row.text))
        return "" if times else CALL.sub(lambda call: self._call(table, call), text)

    def _call(self, table: Table, call: re.Match[str]) -> str:
        called = self.tables.get(call[1])
        if called and self.depth <= DEEPEST and self.rolls < 2 * MOST_ROLLS:
            return self.roll(called.variant(self.when)).text
        if notation := _inline_dice(call[1]):
            self.rolls += 1
            return str(self.dice.total(notation, table.name))
        return call[2] or short_name(call[1])
