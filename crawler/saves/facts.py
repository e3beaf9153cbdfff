"""A journey as a set of small facts, so that a turn writes only those that it changed.

Facts are kept in books. `state` and `dice` are small, and are compared whole. The others grow
with the journey, so they are Ledgers, which note each change as it is made.
"""

from collections.abc import Iterable
from typing import Any, Final

import msgspec
from msgspec.structs import asdict

from crawler.base.dice import Dice
from crawler.base.hexes import Cell
from crawler.engine.journey import Journey
from crawler.state import Land, State
from crawler.state.entries import Change

Fact = tuple[str, str | int, str]
"""A book, a key and a value in JSON."""

_LAND_BOOKS: Final = [name for name, value in asdict(Land()).items() if isinstance(value, dict)]
_SMALL_BOOKS: Final = ("state", "dice", "land")
_encode = msgspec.json.Encoder().encode


class Ledger(dict[Any, Any]):
    """A dict that notes each key that is set or deleted, with the value that it had."""

    def __init__(self, items: Iterable[tuple[Any, Any]] = ()) -> None:
        super().__init__(items)
        self.log: list[tuple[Any, Any]] = []

    def __setitem__(self, key: Any, value: Any) -> None:
        self.log.append((key, self.get(key)))
        dict.__setitem__(self, key, value)

    def __delitem__(self, key: Any) -> None:
        self.log.append((key, self[key]))
        dict.__delitem__(self, key)

    def _unnoted(self, *arguments: Any, **keywords: Any) -> Any:
        raise TypeError("A save would miss this change. Set or delete keys one at a time.")

    pop = popitem = setdefault = update = clear = __ior__ = _unnoted


def _json(value: object) -> str | None:
    return None if value is None else _encode(value).decode()


def _copy(source: object, target: object, fields: Iterable[str]) -> None:
    for name in fields:
        setattr(target, name, getattr(source, name))


def _streams(journey: Journey) -> dict[str, Dice]:
    return {
        "rules": journey.dice,
        "world": journey.world_dice,
        "oracle": journey.oracle_dice,
        "autopilot": journey.pilot_dice,
    }


class Facts:
    def __init__(self, stored: Iterable[Fact] = ()) -> None:
        """Raises msgspec.DecodeError if the facts are not those of a journey."""
        books: dict[str, dict[Any, Any]] = {book: {} for book in _SMALL_BOOKS}
        for book, key, value in stored:
            books.setdefault(book, {})[key] = msgspec.json.decode(value)
        self._last: dict[tuple[str, str | int], str] = {}
        self._fog_told = 0
        self._positions = msgspec.convert(books["dice"], dict[str, int])
        self.state = msgspec.convert(books["state"], State) if books["state"] else None
        self.land = msgspec.convert(
            books["land"] | {name: books.get(name, {}) for name in _LAND_BOOKS}, Land
        )
        self._ledgers = {name: Ledger(getattr(self.land, name).items()) for name in _LAND_BOOKS}
        for name, ledger in self._ledgers.items():
            setattr(self.land, name, ledger)
        self.memory = self._ledgers["narrator"] = Ledger(books.get("narrator", {}).items())

    def fog_changes(self) -> list[Cell]:
        """The cells that have left the fog or returned to it, since this was last asked."""
        known = self._ledgers["known"]
        news, self._fog_told = known.log[self._fog_told :], len(known.log)
        return [cell for cell, was in news if was is None or cell not in known]

    def take_up(self, journey: Journey) -> None:
        """Put each stream of dice where it was left, and count changes from here."""
        for name, dice in _streams(journey).items():
            dice.position = self._positions.get(name, 0)
        if self.state:
            self.changes(journey)

    def roll_back(self, journey: Journey) -> None:
        """Put a game back as it was when `changes` was last asked. Views of it stay true."""
        for ledger in self._ledgers.values():
            for key, was in reversed(ledger.log.copy()):
                if was is not None:
                    ledger[key] = was
                elif key in ledger:
                    del ledger[key]
        self.forget_changes()
        before = Facts((book, key, value) for (book, key), value in self._last.items())
        assert before.state
        _copy(before.state.party, journey.party, journey.party.__struct_fields__)
        _copy(before.state, journey.state, set(State.__struct_fields__) - {"party"})
        _copy(before.land, journey.land, set(Land.__struct_fields__) - set(_LAND_BOOKS))
        for name, dice in _streams(journey).items():
            dice.position = before._positions[name]
        journey.agenda.clear()

    def changes(self, journey: Journey) -> list[Change]:
        """What has changed since this was last asked."""
        small = {
            "state": asdict(journey.state),
            "dice": {name: dice.position for name, dice in _streams(journey).items()},
            "land": {k: v for k, v in asdict(journey.land).items() if k not in _LAND_BOOKS},
        }
        changes = []
        for book, values in small.items():
            for key, value in values.items():
                now, before = _encode(value).decode(), self._last.get((book, key))
                if now != before:
                    self._last[book, key] = now
                    changes.append(Change(book, key, before, now))
        for book, ledger in self._ledgers.items():
            for key, first in dict(reversed(ledger.log)).items():
                if (value := ledger.get(key)) != first:
                    changes.append(Change(book, key, _json(first), _json(value)))
        self.forget_changes()
        return changes

    def forget_changes(self) -> None:
        self._fog_told = 0
        for ledger in self._ledgers.values():
            ledger.log.clear()
