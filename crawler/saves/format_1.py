"""Bringing the contents of a save from format 1 to format 2.

Each turn's changes are rewritten just as the present facts are, so that it can still be undone.
"""

import json
from collections.abc import Container, Iterator
from typing import Any

from sqlite_utils import Database

from crawler.content.rows import split_note

Facts = dict[tuple[str, Any], str]
"""Values in JSON, by book and key."""


_PROCEDURES = {"sigil": ("still_count", "carried"), "wilds": ("scouted_on", "noisy_on")}
"""Each procedure's facts become one."""


def upgrade(db: Database) -> None:
    extras = [json.loads(extras) for (extras,) in db.execute("SELECT extras FROM campaign")]
    own = {name for each in extras for name in each.get("sections", {}).get("creatures", ())}
    facts = {(book, key): value for book, key, value in db.execute("SELECT * FROM facts")}
    db.execute("DELETE FROM facts")
    upgraded = [(*key, value) for key, value in _upgraded(facts, own).items()]
    db.conn.executemany("INSERT INTO facts VALUES (?, ?, ?)", upgraded)
    _turns(db, own)
    _notes(db)


def _upgraded(facts: Facts, own: Container[str]) -> Facts:
    """Secrets leave the book `state`. `own` are the names of the campaign's creatures."""
    new = dict(facts)
    if call := new.pop(("state", "wilds_call"), None):
        new["land", "wilds_call"] = call
    for name, keys in _PROCEDURES.items():
        if parts := {
            key: json.loads(new.pop(("state", key))) for key in keys if ("state", key) in new
        }:
            new["state", name] = json.dumps(parts)
    if party := json.loads(new.get(("state", "party"), "null")):
        own_keys = "size", "vitality", "most_vitality", "skills", "conditions"
        party["members"] = [{"name": party["name"]} | {key: party.pop(key) for key in own_keys}]
        new["state", "party"] = json.dumps(party)
    for key in ("state", "scenes"), ("state", "pursuit"):
        if value := json.loads(new.get(key, "null")):
            for met in value if isinstance(value, list) else [value]:
                if intent := met.pop("intent", ""):
                    new["intents", met["name"]] = json.dumps(intent)
                if "row" in met and met["row"] not in own:
                    met["row"] = split_note(met["row"])[0].rstrip(".")
            new[key] = json.dumps(value)
    return new


def _turns(db: Database, own: Container[str]) -> None:
    layout: dict[str, Any] = {"fold": 0, "kept": {}}
    last: dict[str, str] = {}
    for turn, changes in _each_turn(db):
        changed = {key: after for book, key, _, after in changes if book == "state"}
        for keys in [keys for keys in _PROCEDURES.values() if changed.keys() & keys]:
            changes += [["state", key, last[key], last[key]] for key in keys if key not in changed]
        last |= changed
        before, after = (
            _upgraded({(c[0], c[1]): c[side] for c in changes if c[side] is not None}, own)
            for side in (2, 3)
        )
        new = [[*key, before.get(key), after.get(key)] for key in before | after]
        db.execute("UPDATE turns SET changes = ? WHERE id = ?", [json.dumps(new), turn])
        for book, key, _, value in changes:
            if book == "kept":
                layout["kept"].pop(key, None)
                layout["kept"] |= {key: int(value)} if value else {}
            elif (book, key) == ("land", "fold"):
                layout["fold"] = int(value)
        if ("land", "fold") in after:
            remade = "turn = ? AND kind = 'recursion' AND json_extract(data, '$.what') = 'remade'"
            db.execute(f"UPDATE events SET layout = ? WHERE {remade}", [json.dumps(layout), turn])
    asides = "SELECT turn FROM events WHERE kind IN ('note', 'ask', 'roll')"
    db.execute(f"UPDATE turns SET aside = 1 WHERE id IN ({asides})")


def _each_turn(db: Database) -> Iterator[tuple[int, list[list[Any]]]]:
    for (turn,) in db.execute("SELECT id FROM turns ORDER BY id").fetchall():
        [changes] = db.execute("SELECT changes FROM turns WHERE id = ?", [turn]).fetchone()
        yield turn, json.loads(changes)


def _notes(db: Database) -> None:
    """A row's note was stored in the open."""
    query = "SELECT id, text, detail, data, secret FROM events WHERE kind IN ('encounter', 'beat')"
    for number, text, detail, *stored in db.execute(query).fetchall():
        data, secret = map(json.loads, stored)
        if about := data.pop("about", ""):
            secret["about"], detail = about, detail.removesuffix(f" ({about})")
        elif data.get("stage") == "" and (parts := split_note(data["name"]))[1]:
            text, data["name"], secret["secret"] = parts[0], *parts
        db.execute(
            "UPDATE events SET text = ?, detail = ?, data = ?, secret = ? WHERE id = ?",
            [text, detail, json.dumps(data), json.dumps(secret), number],
        )
