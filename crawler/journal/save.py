"""Reading and writing a save. Each write is one transaction."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Final, NamedTuple

import msgspec
from sqlite_utils import Database

from crawler.campaign import Campaign, Extras, Settings
from crawler.dice import Roll
from crawler.errors import Illegal, Refusal
from crawler.formats import campaigns, shapes
from crawler.journal.entry import Change, Entry, Sighting, Turn
from crawler.journal.facts import Fact
from crawler.journal.save_file import guarded
from crawler.names import printable
from crawler.world.sheet import Sheet

_COLUMNS: Final = Entry.__struct_fields__
_JSON: Final[dict[str, msgspec.json.Decoder[Any]]] = {
    "data": msgspec.json.Decoder(dict[str, Any]),
    "secret": msgspec.json.Decoder(dict[str, Any]),
    "rolls": msgspec.json.Decoder(list[Roll]),
    "sight": msgspec.json.Decoder(dict[int, Sighting]),
}
_encoder = msgspec.json.Encoder(enc_hook=str)


class Stale(Refusal):
    """Another process has played a turn on this save."""


class Filter(NamedTuple):
    """Which entries to read. By default, all."""

    words: str = ""
    days: tuple[int, int] | None = None
    place: str = ""
    """An address: of a sub-hex, or of a whole hex."""
    kinds: Sequence[str] = ()
    last_turns: int = 0


_ALL: Final = Filter()


def _json(value: object) -> str:
    return _encoder.encode(value).decode()


class Save:
    def __init__(self, db: Database, path: Path) -> None:
        self.db, self.path = db, path
        self.turn = self._revision = 0

    def start(self, campaign: Campaign, seed: str) -> None:
        """Put a campaign in an empty save: all that is needed to play it anywhere."""
        with self.db.atomic():
            self.db.table("campaign").insert(
                {
                    "seed": seed,
                    "title": campaign.settings.title,
                    "settings": _json(campaign.settings),
                    "extras": _json(campaign.extras),
                    "map": _json(campaign.atlas.sheet),
                }
            )
            self.db.table("head").insert({"turn": 0, "revision": 0})

    def campaign(self) -> Campaign:
        with guarded(self.path):
            [row] = self.db.table("campaign").rows
            decode = partial(msgspec.json.decode, dec_hook=shapes.decode_hook)
            return campaigns.restore(
                decode(row["settings"], type=Settings),
                decode(row["map"], type=Sheet),
                decode(row["extras"], type=Extras),
            )

    def seed(self) -> str:
        with guarded(self.path):
            return str(self.db.execute("SELECT seed FROM campaign").fetchone()[0])

    def summary(self) -> tuple[str, int, str, bool]:
        """The title, day and place, and whether it is over, without loading the campaign."""
        with guarded(self.path):
            title, day, at, ending = self.db.execute(
                """SELECT title, day, at, value FROM campaign, facts,
                (SELECT day, at FROM journal ORDER BY turn DESC, id DESC LIMIT 1)
                WHERE book = 'state' AND key = 'ending'"""
            ).fetchone()
        return printable(title), day, at, ending != '""'

    def facts(self) -> list[Fact]:
        """The journey as it stands. Later writes are made on top of just this."""
        with guarded(self.path), self.db.atomic():
            self.turn, self._revision = self.db.execute(
                "SELECT turn, revision FROM head"
            ).fetchone()
            return self.db.execute("SELECT book, key, value FROM facts").fetchall()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction, refused if anyone else has written since the facts were read."""
        with guarded(self.path), self.db.atomic():
            claimed = self.db.execute(
                "UPDATE head SET revision = revision + 1 WHERE revision = ?", [self._revision]
            )
            if not claimed.rowcount:
                raise Stale(
                    "This journey has been played on elsewhere, so that was not done. "
                    "It is now up to date: look again, and choose."
                )
            self._revision += 1
            yield
            self.db.execute("UPDATE head SET turn = ?", [self.turn])

    def append(self, turns: Iterable[Turn]) -> None:
        """Add turns, in place of any that were undone."""
        execute, many = self.db.conn.execute, self.db.conn.executemany
        insert = (
            f"INSERT INTO events (turn, {', '.join(_COLUMNS)}) VALUES (?{', ?' * len(_COLUMNS)})"
        )
        with self.writing():
            execute("DELETE FROM events WHERE turn > ?", [self.turn])
            execute("DELETE FROM turns WHERE id > ?", [self.turn])
            for action, entries, changes in turns:
                self.turn += 1
                execute("INSERT INTO turns VALUES (?, ?, ?)", [self.turn, action, _json(changes)])
                many(insert, [(self.turn, *_row(entry)) for entry in entries])
                self._set([(change.book, change.key, change.after) for change in changes])

    def _set(self, facts: list[tuple[str, str | int, str | None]]) -> None:
        many = self.db.conn.executemany
        many("REPLACE INTO facts VALUES (?, ?, ?)", [f for f in facts if f[2] is not None])
        many("DELETE FROM facts WHERE book = ? AND key = ?", [f[:2] for f in facts if f[2] is None])

    def _turn(self, number: int) -> tuple[str, list[Change]] | None:
        row = self.db.execute("SELECT action, changes FROM turns WHERE id = ?", [number]).fetchone()
        return (row[0], msgspec.json.decode(row[1], type=list[Change])) if row else None

    def last_action(self) -> str | None:
        """The action that `undo` would take back."""
        with guarded(self.path):
            last = self._turn(self.turn) if self.turn > 1 else None
        return last[0] if last else None

    def can_redo(self) -> bool:
        with guarded(self.path):
            return self._turn(self.turn + 1) is not None

    def undo(self) -> str:
        """Take back the last turn, and return its action."""
        with self.writing():
            last = self._turn(self.turn) if self.turn > 1 else None
            if last is None:
                raise Illegal("There is nothing to undo: this is the start.")
            self._set([(change.book, change.key, change.before) for change in last[1]])
            self.turn -= 1
        return last[0]

    def redo(self) -> str:
        with self.writing():
            undone = self._turn(self.turn + 1)
            if undone is None:
                raise Illegal("There is nothing to redo: no turn has been undone.")
            self._set([(change.book, change.key, change.after) for change in undone[1]])
            self.turn += 1
        return undone[0]

    def entries(self, only: Filter = _ALL) -> list[Entry]:
        """The journal, or a part of it. Secrets are never searched."""
        tests: list[tuple[str, Sequence[object]]] = [("turn <= ?", [self.turn])]
        if only.last_turns:
            tests.append(("turn > ?", [self.turn - only.last_turns]))
        if only.days:
            tests.append(("day BETWEEN ? AND ?", only.days))
        if only.kinds:
            tests.append((f"kind IN ({', '.join('?' * len(only.kinds))})", only.kinds))
        if only.place:
            pattern = only.place if "/" in only.place else f"{only.place}/%"
            about = "(at LIKE ? OR (kind = 'note' AND json_extract(data, '$.place') LIKE ?))"
            tests.append((about, [pattern, pattern]))
        if words := printable(only.words).replace("’", "'").strip():
            if re.search(r"[^\W_]", words):
                found = "id IN (SELECT rowid FROM events_fts WHERE events_fts MATCH ?)"
                tests.append((found, [self.db.quote_fts(words)]))
            else:  # the index holds only words
                tests.append(("instr(text || detail, ?)", [words]))
        where = " AND ".join(test for test, _ in tests)
        query = f"SELECT {', '.join(_COLUMNS)} FROM events WHERE {where} ORDER BY turn, id"
        with guarded(self.path):
            rows = self.db.execute(query, [value for _, values in tests for value in values])
            return [_entry(row) for row in rows]

    def places_entered(self) -> list[str]:
        with guarded(self.path):
            query = "SELECT at FROM events WHERE kind = 'move' AND turn <= ? ORDER BY id"
            return [at for (at,) in self.db.execute(query, [self.turn])]

    def close(self) -> None:
        self.db.close()


def _row(entry: Entry) -> list[object]:
    values = msgspec.structs.astuple(entry)
    return [_json(v) if name in _JSON else v for name, v in zip(_COLUMNS, values, strict=True)]


def _entry(row: Sequence[Any]) -> Entry:
    fields = dict(zip(_COLUMNS, row, strict=True))
    for name, decoder in _JSON.items():
        fields[name] = decoder.decode(fields[name])
    return Entry(**fields)
