"""A save's file: finding it, making it, opening it safely, and explaining what goes wrong."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec
from sqlite_utils import Database

from crawler.base import names
from crawler.base.disk import draft_of, home, is_save, reason, replace_database
from crawler.base.errors import Malformed, Refusal
from crawler.saves import schema

_TROUBLES = {
    "SQLITE_FULL": "the disk is full. Free some space, and try again",
    "SQLITE_IOERR": "the disk failed, or is full. Free some space, and try again",
    "SQLITE_READONLY": "it or its folder is read-only. Copy it to a folder that you can write to",
    "SQLITE_CANTOPEN": "it or its folder is read-only. Copy it to a folder that you can write to",
    "SQLITE_BUSY": "another program has it locked. Close that, and try again",
}
_DAMAGED = "it is damaged, or was cut short. Restore a copy, under a new name"
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR", "SQLITE_CONSTRAINT")
"""Our statements are fixed, so one that finds no table or breaks a rule has met damage."""


def named() -> list[Path]:
    """The saves in that folder, the last played first."""
    return sorted(home().glob("*.db"), key=lambda path: -path.stat().st_mtime)


def locate(save: str) -> Path:
    """The file meant by a path that ends in .db, or by a name."""
    if save.lower().endswith(".db"):
        return Path(save).expanduser()
    if not re.fullmatch(r"\w[\w '’-]{0,80}", save):
        raise Malformed(
            f"{names.quote(save)} is no name for a save. Use letters, digits and hyphens, "
            "or a path that ends in .db."
        )
    return home() / f"{names.find(save, (path.stem for path in named())) or save}.db"


@contextmanager
def guarded(path: Path, reading: bool = False) -> Iterator[None]:
    """Turn whatever the disk or the file does wrong into a plain refusal.

    When `reading`, a value of the wrong kind, or a name that nothing has, counts as damage too.
    """
    nonsense = (LookupError, TypeError, ValueError, AttributeError) if reading else ()
    damage: tuple[type[Exception], ...] = (msgspec.DecodeError, UnicodeDecodeError, *nonsense)
    try:
        yield
    except sqlite3.Error as error:
        code = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
        garbled = code in _DAMAGE or (not code and isinstance(error, sqlite3.OperationalError))
        said = _DAMAGED if garbled else _TROUBLES.get(code) or f"SQLite says: {error}".rstrip(".")
        raise Refusal(f"Cannot use {path}: {said}.") from None
    except damage:
        raise Refusal(f"Cannot use {path}: {_DAMAGED}.") from None
    except OSError as error:
        raise Refusal(f"Cannot use {path}: {reason(error)}.") from None


def check_free(path: Path) -> None:
    if path.exists():
        raise Refusal(f"{path} exists already, and stays. Choose another name, or play that one.")
    if path.parent != home() and not path.parent.is_dir():
        raise Refusal(f"Cannot make {path}: there is no folder {path.parent}.")


@contextmanager
def creating(path: Path, like: Database | None = None) -> Iterator[Database]:
    """A new save to fill, empty or a copy. It takes its name only once it is whole."""
    draft = draft_of(path)
    with guarded(path):
        check_free(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)  # left by a killed process that had this one's number
        try:
            with closing(Database(draft, execute_plugins=False)) as db:
                db.execute("PRAGMA synchronous = OFF")  # a draft is worth nothing until the end
                db.execute("PRAGMA journal_mode = MEMORY")
                if like:
                    like.conn.backup(db.conn)
                schema.migrations.apply(db)
                yield db
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            path.touch(exist_ok=False)
            replace_database(draft, path)
        finally:
            if draft.exists():
                draft.unlink()


def connect(path: Path, upgrade: bool = True) -> Database:
    """Open a save, bringing an older one up to date. Anything else is refused untouched."""
    with guarded(path, reading=True):
        if not path.exists():
            if path.parent == home():
                raise Refusal(names.unknown(path.stem, (each.stem for each in named()), "save"))
            raise Refusal(f"There is no save at {path}. Make one with: crawler new {path}")
        if not is_save(path):
            raise Refusal(
                f"{path} is not a Hexcrawler save. Name one, or make one with crawler new."
            )
        db = Database(path, execute_plugins=False)
        try:
            _check_whole(db, path)
            _check_version(db, path)
            _check_filled(db, path)
            if upgrade and _pragma(db, "user_version") < schema.VERSION:
                return _upgraded(db, path)
        except BaseException:
            db.close()
            raise
        return db


def _pragma(db: Database, name: str) -> int:
    return int(db.execute(f"PRAGMA {name}").fetchone()[0])


def _check_whole(db: Database, path: Path) -> None:
    # SQLite notices missing pages, but reads a missing part of the last one as zeros.
    _pragma(db, "schema_version")  # the first read rolls back a turn that was cut off
    if path.stat().st_size % _pragma(db, "page_size"):
        raise Refusal(f"Cannot use {path}: {_DAMAGED}.")


def _check_filled(db: Database, path: Path) -> None:
    query = """SELECT (SELECT count(*) FROM campaign), (SELECT count(*) FROM head),
        EXISTS (SELECT * FROM facts WHERE book = 'state')"""
    if db.execute(query).fetchone() != (1, 1, 1):
        raise Refusal(f"Cannot use {path}: {_DAMAGED}.")


def _check_version(db: Database, path: Path) -> None:
    version = _pragma(db, "user_version")
    if version > schema.VERSION:
        raise Refusal(
            f"{path} was saved by a later Hexcrawler (format {version}; this one reads up to "
            f"{schema.VERSION}). Upgrade Hexcrawler to open it."
        )


def _upgraded(db: Database, path: Path) -> Database:
    """One that cannot be written to is upgraded in memory, to be read but not played."""
    if os.access(path, os.W_OK) and os.access(path.parent, os.W_OK):
        _back_up(db, path.with_name(f"{path.name}.format{_pragma(db, 'user_version')}.bak"))
        schema.migrations.apply(db)
        return db
    copy = Database(memory=True, execute_plugins=False)
    with closing(db):
        db.conn.backup(copy.conn)
    schema.migrations.apply(copy)
    copy.execute("PRAGMA query_only = ON")
    return copy


def _back_up(db: Database, backup: Path) -> None:
    """Copy a save, leaving a whole copy or none."""
    draft = draft_of(backup)
    try:
        with closing(sqlite3.connect(draft)) as copy:
            db.conn.backup(copy)
        draft.replace(backup)
    finally:
        if draft.exists():
            draft.unlink()
