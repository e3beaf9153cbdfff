"""What the tests of saves and exports share."""

import sqlite3
from contextlib import closing
from dataclasses import fields

import msgspec

STILL = "2,1"
"""On plains by day, a Still Watch."""
GHOUL = "3,5,5,12"
"""In forest by day."""


def sql(path, query):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(query).fetchall()


def of(kind, events):
    return [event for event in events if event["kind"] == kind]


def snapshot(saved):
    """All that the next turn depends on, as plain data."""
    journey = saved.journey
    streams = journey.dice, journey.world_dice, journey.oracle_dice, journey.pilot_dice
    land = {each.name: getattr(journey.land, each.name) for each in fields(journey.land)}
    land["narrator"] = saved.writer.memory
    whole = {
        "state": journey.state,
        "land": {name: dict(v) if isinstance(v, dict) else v for name, v in land.items()},
        "dice": [dice.position for dice in streams],
    }
    return msgspec.json.decode(msgspec.json.encode(whole))


def story(journey):
    return [entry.as_json() for entry in journey.entries()]
