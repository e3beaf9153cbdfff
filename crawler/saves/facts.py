"""A journey as a set of small facts, so that a turn writes only those that it changed.

Facts are kept in books. `state` and `dice` are small, and are compared whole. The others grow
with the journey, so they are Ledgers, which note each change as it is made.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import fields
from typing import Any, Final

import msgspec

from crawler.base.dice import Dice
from crawler.base.hexes import Cell
from crawler.engine.journey import Journey
from crawler.state.entries import Change
from crawler.state.known import State
from crawler.state.land import Land
from crawler.state.party import Party

Fact = tuple[str, str | int, str]
"""A book, a key and a value in JSON."""

_PARTY: Final = [each.name for each in fields(Party)]
_STATE: Final = [each.name for each in fields(State)]
_LAND_BOOKS: Final = [each.name for each in fields(Land) if each.default_factory is dict]
_REST_OF_LAND: Final = [each.name for each in fields(Land) if each.name not in _LAND_BOOKS]
_encode = msgspec.json.Encoder().encode


class Ledger(dict[Any, Any]):
    """A dict that notes each key that is set or deleted, with the value that it had."""

    def __init__(self) -> None:
        super().__init__()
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


def _books(facts: Iterable[Fact]) -> dict[str, dict[Any, Any]]:
    books: dict[str, dict[Any, Any]] = defaultdict(dict)
    for book, key, value in facts:
        books[book][key] = msgspec.json.decode(value)
    return books


def _copy(source: object, target: object, names: Iterable[str]) -> None:
    for name in names:
        setattr(target, name, getattr(source, name))


def _streams(journey: Journey) -> dict[str, Dice]:
    return {
        "rules": journey.dice,
        "world": journey.world_dice,
        "oracle": journey.oracle_dice,
        "autopilot": journey.pilot_dice,
    }


class Facts:
    """Watches a journey, to say what each turn has changed, and can put it as it was."""

    def __init__(self, journey: Journey) -> None:
        self._journey, self._fog_told = journey, 0
        self._last: dict[tuple[str, str | int], str] = {}
        self._ledgers = {name: Ledger() for name in _LAND_BOOKS}
        for name, ledger in self._ledgers.items():
            setattr(journey.land, name, ledger)
        self.memory = self._ledgers["narrator"] = Ledger()

    def load(self, stored: Iterable[Fact]) -> None:
        """Put the journey as some facts say, in place, so that views of it stay true.

        Raises msgspec.DecodeError if they are not the facts of a journey.
        """
        books = _books(stored)
        land = msgspec.convert({name: books[name] for name in _LAND_BOOKS}, Land)
        for name, ledger in self._ledgers.items():
            dict.clear(ledger)
            dict.update(ledger, getattr(land, name, books[name]))
        self._restore(books)
        self.changes()

    def roll_back(self) -> None:
        """Put the journey back as it was when `changes` was last asked."""
        for ledger in self._ledgers.values():
            for key, was in reversed(ledger.log.copy()):
                if was is not None:
                    ledger[key] = was
                elif key in ledger:
                    del ledger[key]
        self._restore(_books((book, key, value) for (book, key), value in self._last.items()))

    def _restore(self, books: Mapping[str, dict[Any, Any]]) -> None:
        journey = self._journey
        state, land = msgspec.convert(books["state"], State), msgspec.convert(books["land"], Land)
        _copy(state.party, journey.party, _PARTY)
        _copy(state, journey.state, set(_STATE) - {"party"})
        _copy(land, journey.land, _REST_OF_LAND)
        for name, dice in _streams(journey).items():
            dice.position = books["dice"][name]
        journey.agenda.clear()
        self.forget_changes()

    def fog_changes(self) -> list[Cell]:
        """The cells that have left the fog or returned to it, since this was last asked."""
        known = self._ledgers["known"]
        news, self._fog_told = known.log[self._fog_told :], len(known.log)
        return [cell for cell, was in news if was is None or cell not in known]

    def changes(self) -> list[Change]:
        """What has changed since this was last asked."""
        journey = self._journey
        small = {
            "state": {name: getattr(journey.state, name) for name in _STATE},
            "dice": {name: dice.position for name, dice in _streams(journey).items()},
            "land": {name: getattr(journey.land, name) for name in _REST_OF_LAND},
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
