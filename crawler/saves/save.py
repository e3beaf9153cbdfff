"""Reading and writing a save. Each write is one transaction."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from itertools import dropwhile, takewhile
from pathlib import Path
from typing import Final, NamedTuple

import msgspec
from sqlite_utils import Database

from crawler.base import notation
from crawler.base.errors import Illegal, Refusal
from crawler.base.hexes import Grid
from crawler.base.names import printable
from crawler.saves import rows
from crawler.saves.facts import Fact
from crawler.saves.rows import COLUMNS, to_json
from crawler.saves.save_file import guarded
from crawler.saves.schema import standing
from crawler.state.campaign import Campaign
from crawler.state.entries import Change, Entry, Filter, Turn
from crawler.state.settings import Extras, Settings
from crawler.world.drawn_map import DrawnMap

_UNSPACED: Final = re.compile(
    "[\u0e00-\u109f\u1780-\u17ff\u2e80-\ud7ff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff]"
)
"""The scripts that put no spaces between words, and so cannot be indexed by word."""


class Stale(Refusal):
    """Another process has played a turn on this save."""


class StoredTurn(NamedTuple):
    number: int
    action: str
    is_aside: bool


CAMPAIGN: Final = "campaign"
"""The book under which a turn keeps its changes to the campaign itself."""
_PARTS: Final = ("title", "settings", "extras", "map")


def parts_of(campaign: Campaign) -> dict[str, str]:
    """A campaign, as the columns that hold it."""
    parts = map(to_json, (campaign.settings, campaign.extras, campaign.atlas.drawn))
    return dict(zip(_PARTS, [campaign.settings.title, *parts], strict=True))


_NOTED: Final = "json_extract(data, '$.place')"


def _within(address: str) -> str:
    """SQL for whether an address is the one given, or a part of that hex."""
    return f"{address} || '/' LIKE ? || '/%'"


class Save:
    def __init__(self, db: Database, path: Path) -> None:
        self.db, self.path = db, path
        self.turn = self.revision = 0

    def reading(self) -> AbstractContextManager[None]:
        """A block in which anything that makes no sense is put down to damage."""
        return guarded(self.path, reading=True)

    def start(self, campaign: Campaign, seed: str) -> None:
        """Put a campaign in an empty save: all that is needed to play it anywhere."""
        with self.db.atomic():
            self.db.table("campaign").insert({"seed": seed, **parts_of(campaign)})
            self.db.table("head").insert({"turn": 0, "revision": 0})

    def campaign(self) -> tuple[Settings, DrawnMap, Extras]:
        """The parts from which its campaign is made again."""
        with self.reading():
            [row] = self.db.table("campaign").rows
            stored = f"[{row['settings']},{row['map']},{row['extras']}]"
            parts = tuple[Settings, DrawnMap, Extras]
            return msgspec.json.decode(stored, type=parts, dec_hook=notation.decode_hook)

    def edition(self) -> str:
        """Something that differs between the versions of its campaign."""
        query = "SELECT value FROM facts WHERE book = 'land' AND key = 'edition'"
        with guarded(self.path):
            return next((value for [value] in self.db.execute(query)), "0")

    def seed(self) -> str:
        with guarded(self.path):
            return str(self.db.execute("SELECT seed FROM campaign").fetchone()[0])

    def summary(self) -> tuple[str, int, str, bool]:
        """The title, day and place, and whether it is over, without loading the campaign."""
        with self.reading():
            title, day, at, ending = self.db.execute(
                """SELECT title, day, at, value FROM campaign, facts,
                (SELECT day, at FROM journal ORDER BY turn DESC, id DESC LIMIT 1)
                WHERE book = 'state' AND key = 'ending'"""
            ).fetchone()
            return printable(title), int(day), printable(at), ending != '""'

    def facts(self) -> list[Fact]:
        """The journey as it stands. Later writes are made on top of just this."""
        with guarded(self.path), self.db.atomic():
            self.turn, self.revision = self.db.execute("SELECT turn, revision FROM head").fetchone()
            return self.db.execute("SELECT book, key, value FROM facts").fetchall()

    def is_stale(self) -> bool:
        """Whether anyone else has written since the facts were read."""
        with guarded(self.path):
            return bool(self.db.execute("SELECT revision FROM head").fetchone()[0] != self.revision)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction, refused if anyone else has written since the facts were read."""
        with guarded(self.path), self.db.atomic():
            claimed = self.db.execute(
                "UPDATE head SET revision = revision + 1 WHERE revision = ?", [self.revision]
            )
            if not claimed.rowcount:
                raise Stale(
                    "This journey has been played on elsewhere, so that was not done. "
                    "It is now up to date: look again, and choose."
                )
            self.revision += 1
            yield
            self.db.execute("UPDATE head SET turn = ?", [self.turn])

    def append(self, turns: Iterable[Turn]) -> None:
        """Add turns. One of the journey's takes the place of any undone; an aside goes before."""
        execute, many = self.db.conn.execute, self.db.conn.executemany
        insert = f"INSERT INTO events (turn, {', '.join(COLUMNS)}) VALUES (?{', ?' * len(COLUMNS)})"
        with self.writing():
            has_undone = self.can_redo()
            for turn in turns:
                if has_undone:
                    has_undone = self._make_room(turn.is_aside)
                self.turn += 1
                row = [self.turn, turn.action, to_json(turn.changes), turn.is_aside]
                execute("INSERT INTO turns VALUES (?, ?, ?, ?)", row)
                many(insert, [(self.turn, *rows.of(entry)) for entry in turn.entries])
                self._set([(change.book, change.key, change.after) for change in turn.changes])

    def _make_room(self, for_aside: bool) -> bool:
        """Free the number of the next turn. Returns whether anything is left to redo."""
        undone = self._undone()
        kept = list(dropwhile(lambda turn: turn.is_aside, undone))  # less those withdrawn
        kept = kept if for_aside else [turn for turn in kept if turn.is_aside]
        for table, column in ("events", "turn"), ("turns", "id"):
            # By way of negative numbers, so that no two turns ever share one.
            moves = [(-n, turn.number) for n, turn in enumerate(kept, self.turn + 1 + for_aside)]
            self.db.conn.executemany(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", moves)
            self.db.execute(f"DELETE FROM {table} WHERE {column} > ?", [self.turn])
            self.db.execute(f"UPDATE {table} SET {column} = -{column} WHERE {column} < 0")
        if not for_aside:
            self._bring_back_to_now()
            self.turn += len(kept)
        return for_aside and bool(kept)

    def _bring_back_to_now(self) -> None:
        """Asides that have outlived their turns take the time and place at which the party is."""
        self.db.execute(
            """UPDATE events SET (day, hour, at, terrain, weather) = (
                SELECT day, hour, at, terrain, weather FROM events WHERE turn = :head
                ORDER BY id DESC LIMIT 1
            ), detail = iif(kind = 'note', 'Note on ' || json_extract(data, '$.place'), detail)
            WHERE turn > :head""",
            {"head": self.turn},
        )

    def _set(self, facts: list[tuple[str, str | int, str | None]]) -> None:
        many = self.db.conn.executemany
        for book, part, value in facts:
            if book == CAMPAIGN and part in _PARTS:
                self.db.execute(f"UPDATE campaign SET {part} = ?", [value])
        facts = [fact for fact in facts if fact[0] != CAMPAIGN]
        many("REPLACE INTO facts VALUES (?, ?, ?)", [f for f in facts if f[2] is not None])
        many("DELETE FROM facts WHERE book = ? AND key = ?", [f[:2] for f in facts if f[2] is None])

    def _stored(self, where: str, *values: object) -> list[StoredTurn]:
        with self.reading():
            found = self.db.execute(f"SELECT id, action, aside FROM turns WHERE {where}", values)
            return [StoredTurn(number, action, bool(aside)) for number, action, aside in found]

    def _undone(self) -> list[StoredTurn]:
        return self._stored("id > ? ORDER BY id", self.turn)

    def _apply(self, turn: StoredTurn, forward: bool) -> None:
        [stored] = self.db.execute(
            "SELECT changes FROM turns WHERE id = ?", [turn.number]
        ).fetchone()
        changes = msgspec.json.decode(stored, type=list[Change])
        self._set(
            [(book, key, after if forward else before) for book, key, before, after in changes]
        )

    def last_turn(self, with_dice: bool = False) -> StoredTurn | None:
        """The turn that `undo` would take back. It skips notes, questions and free rolls, unless
        one was the last thing done. `with_dice`, for a reroll, always skips notes."""
        newest = "(SELECT turn FROM events WHERE id = (SELECT max(id) FROM events)"
        newest += " AND kind != 'note')" if with_dice else ")"
        where = f"id BETWEEN 2 AND ? AND (NOT aside OR (id = ? AND id = {newest}))"
        return next(
            iter(self._stored(f"{where} ORDER BY id DESC LIMIT 1", self.turn, self.turn)), None
        )

    def can_redo(self) -> bool:
        return bool(self._stored("id = ?", self.turn + 1))

    def undo(self, turn: StoredTurn | None = None) -> StoredTurn:
        """Take back the `last_turn`, or raise Illegal. Asides that came after it stay."""
        with self.writing():
            if not (turn := turn or self.last_turn()):
                raise Illegal("There is nothing to undo: this is the start.")
            if not turn.is_aside:
                for withdrawn in takewhile(lambda later: later.is_aside, self._after_head()):
                    self._apply(withdrawn, forward=True)
            self._apply(turn, forward=False)
            self.turn = turn.number - 1
        return turn

    def _after_head(self) -> list[StoredTurn]:
        """The turns undone, as far as the first of the journey's own."""
        first = "(SELECT min(id) FROM turns WHERE id > ? AND NOT aside)"
        return self._stored(
            f"id > ? AND id <= ifnull({first}, 1e18) ORDER BY id", self.turn, self.turn
        )

    def redo(self) -> StoredTurn:
        """Play the next undone turn again. Raises Illegal if there is none."""
        with self.writing():
            if not (undone := self._after_head()):
                raise Illegal("There is nothing to redo: no turn has been undone.")
            turn = undone[0]
            self._apply(turn, forward=True)
            self.turn += 1
            if not turn.is_aside:  # the asides that outlived it follow it again
                self.turn += sum(later.is_aside for later in self._after_head())
        return turn

    def entries(self, grid: Grid, only: Filter) -> list[Entry]:
        """The journal, or a part of it. Secrets are never searched."""
        tests: list[tuple[str, Sequence[object]]] = [(standing(str(self.turn)), [])]
        if only.turn:
            tests = [("turn = ?", [only.turn])]
        if only.last_turns is not None:
            tests.append(("turn > ?", [self.turn - only.last_turns]))
        if only.days:
            tests.append(("day BETWEEN ? AND ?", only.days))
        if only.kinds:
            tests.append((f"kind IN ({', '.join('?' * len(only.kinds))})", only.kinds))
        if only.place:
            about = f"({_within('at')} OR (kind = 'note' AND {_within(_NOTED)}))"
            tests.append((about, [only.place, only.place]))
        words = printable(only.words).replace("’", "'").split()
        indexed = [w for w in words if re.search(r"[^\W_]", w) and not _UNSPACED.search(w)]
        if indexed:
            found = "id IN (SELECT rowid FROM events_fts WHERE events_fts MATCH ?)"
            tests.append((found, [self.db.quote_fts(" ".join(indexed))]))
        if unindexed := [w for w in words if _UNSPACED.search(w) or not indexed]:
            lacks = "SELECT * FROM json_each(?) WHERE NOT instr(text || ' ' || detail, value)"
            tests.append((f"NOT EXISTS ({lacks})", [to_json(unindexed)]))
        where = " AND ".join(test for test, _ in tests)
        query = f"SELECT {', '.join(COLUMNS)} FROM events WHERE {where} ORDER BY turn, id"
        with self.reading():
            stored = self.db.execute(query, [value for _, values in tests for value in values])
            return [rows.entry(row, grid) for row in stored]

    def notes_on(self, hex_: str) -> list[str]:
        """The last three notes on a hex, from before the latest turn."""
        query = f"""SELECT text FROM events WHERE kind = 'note' AND {standing(str(self.turn))}
            AND {_within(_NOTED)} AND turn != ? ORDER BY id DESC LIMIT 3"""
        with self.reading():
            found = self.db.execute(query, [hex_, self.turn]).fetchall()
        return [printable(text) for [text] in reversed(found)]

    def places_entered(self) -> list[tuple[str, bool]]:
        """Each step's place, and whether the party camped there. They are as the party knows them:
        where it truly was, once it has learnt that it was lost."""
        found = "kind = 'lost' AND json_extract(data, '$.what') = 'found' AND turn <= :head"
        query = f"""SELECT iif(id < (SELECT max(id) FROM events WHERE {found}),
            coalesce(json_extract(secret, '$.truly'), at), at), kind FROM events
            WHERE (kind = 'move' OR (kind = 'rest' AND json_extract(data, '$.what') = 'camp'))
            AND turn <= :head ORDER BY id"""
        places: list[tuple[str, bool]] = []
        with guarded(self.path):
            for at, kind in self.db.execute(query, {"head": self.turn}):
                is_camp = kind == "rest"
                places.append((places.pop()[0] if is_camp and places else at, is_camp))
        return places

    def close(self) -> None:
        self.db.close()
