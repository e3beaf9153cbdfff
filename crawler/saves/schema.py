"""The tables of a save, as the migrations that make them. docs/saves.md describes them.

A released migration never changes: add another below it.
"""

from typing import Final

from sqlite_utils import Database, Migrations

from crawler.base.disk import APPLICATION_ID

VERSION: Final = 2
"""How many migrations there are. A save keeps its own count in `PRAGMA user_version`."""

migrations = Migrations("hexcrawler")


@migrations(name="001_journeys")
def _journeys(db: Database) -> None:
    for statement in _FIRST_TABLES:
        db.execute(statement)
    db.table("events").create_index(["turn"])
    db.table("events").create_index(["day"])
    db.table("events").enable_fts(["text", "detail"], create_triggers=True, tokenize="porter")
    for name, query in _FIRST_VIEWS.items():
        db.create_view(name, query)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute("PRAGMA user_version = 1")


@migrations(name="002_asides_and_secrets")
def _asides_and_secrets(db: Database) -> None:
    from crawler.saves import format_1

    db.execute("ALTER TABLE turns ADD COLUMN aside INTEGER NOT NULL DEFAULT 0")
    db.execute("ALTER TABLE events ADD COLUMN layout TEXT NOT NULL DEFAULT 'null'")
    db.execute("CREATE INDEX notes_by_age ON events (id) WHERE kind = 'note'")
    db.execute("DROP VIEW journal")
    shown = f"{standing('(SELECT turn FROM head)')} AND json_extract(secret, '$.hidden') IS NULL"
    db.execute(f"CREATE VIEW journal AS {_JOURNAL} WHERE {shown}")
    format_1.upgrade(db)
    db.execute("PRAGMA user_version = 2")


def standing(head: str) -> str:
    """SQL for whether an event is in the journal: its turn stands, or it outlives an undo."""
    return f"""(turn <= {head} OR turn IN (SELECT id FROM turns WHERE aside AND id >
        (SELECT min(id) FROM turns WHERE id > {head} AND NOT aside)))"""


_JOURNAL: Final = """SELECT id, turn, kind, day, hour, at, terrain, weather, text, detail, data,
    played_at FROM events"""

_FIRST_TABLES: Final = [
    """CREATE TABLE campaign (
        seed TEXT NOT NULL,
        title TEXT NOT NULL,
        settings TEXT NOT NULL,
        extras TEXT NOT NULL,
        map TEXT NOT NULL
    )""",
    "CREATE TABLE head (turn INTEGER NOT NULL, revision INTEGER NOT NULL)",
    """CREATE TABLE facts (
        book TEXT NOT NULL,
        key NOT NULL,
        value TEXT NOT NULL,
        PRIMARY KEY (book, key)
    ) WITHOUT ROWID""",
    """CREATE TABLE turns (
        id INTEGER PRIMARY KEY,
        action TEXT NOT NULL,
        changes TEXT NOT NULL
    )""",
    """CREATE TABLE events (
        id INTEGER PRIMARY KEY,
        turn INTEGER NOT NULL REFERENCES turns (id),
        kind TEXT NOT NULL,
        day INTEGER NOT NULL,
        hour INTEGER NOT NULL,
        at TEXT NOT NULL,
        terrain TEXT NOT NULL,
        weather TEXT NOT NULL,
        text TEXT NOT NULL,
        detail TEXT NOT NULL,
        data TEXT NOT NULL,
        secret TEXT NOT NULL,
        rolls TEXT NOT NULL,
        sight TEXT NOT NULL,
        played_at TEXT NOT NULL
    )""",
]

_FIRST_VIEWS: Final = {
    "journal": """
        SELECT id, turn, kind, day, hour, at, terrain, weather, text, detail, data, played_at
        FROM events WHERE turn <= (SELECT turn FROM head)""",
    "danger_rolls": """
        SELECT day, hour, at, terrain, json_extract(data, '$.pool') AS pool,
            json_extract(data, '$.dice') AS dice, json_extract(data, '$.modifiers') AS modifiers,
            json_extract(data, '$.result') AS result
        FROM journal WHERE kind = 'danger'""",
    "encounters": """
        SELECT day, hour, at, terrain, json_extract(data, '$.name') AS name,
            json_extract(data, '$.rarity') AS rarity, json_extract(data, '$.number') AS number,
            json_extract(data, '$.mood') AS mood
        FROM journal WHERE kind = 'encounter'""",
    "notes": """
        SELECT day, hour, json_extract(data, '$.place') AS place, text, played_at
        FROM journal WHERE kind = 'note'""",
}
