"""Keeping creatures out of our own tables: Sigil's, or all that we have."""

from collections.abc import Collection
from typing import Any, Final

from msgspec.structs import replace

from crawler.base.names import name_key
from crawler.base.tables import Table
from crawler.content import effects as fx
from crawler.content.scenes import Script
from crawler.engine.rules.scenes.rows import WANDERING

UNNAMED: Final = "An encounter (roll on a table of your own)"


def without_sigils(tables: list[Table], parts: dict[str, Any]) -> list[Table]:
    """Our tables, with a wanderer in the place of each creature and scene that Sigil names."""
    printed = {row.text for table in tables if table.source == "printed" for row in table.rows}
    beings = {name for name, each in parts["creatures"].items() if each.kind != "folk"} & printed
    gone = beings | _scenes_with(parts["scenes"], beings) | (parts["scenes"].keys() & printed)
    return _rewritten(tables, gone, f"[[{WANDERING}]]")


def without_any(
    tables: list[Table], parts: dict[str, Any], ours: dict[str, Any], theirs: dict[str, Any]
) -> list[Table]:
    """Take our creatures out of a rulebook's `parts`, unless a user has made one their own, and
    each scene that stands for a being. Returns our tables, with none of those in them."""
    kept = {name_key(name) for part in ("creatures", "scenes") for name in theirs.get(part, ())}
    beings = {name for name in ours["creatures"] if name_key(name) not in kept}
    named = {row.text for table in tables if table.source == "printed" for row in table.rows}
    scenes = (named | _scenes_with(parts["scenes"], beings)) & ours["scenes"].keys()
    gone = {name for name in beings | scenes if name_key(name) not in kept}
    for part in "creatures", "scenes":
        parts[part] = {name: each for name, each in parts[part].items() if name not in gone}
    return _rewritten(tables, gone, UNNAMED)


def _scenes_with(scenes: dict[str, Script], beings: Collection[str]) -> set[str]:
    return {
        name
        for name, script in scenes.items()
        for stage in script.stages.values()
        for effect in stage.effects
        if isinstance(effect, fx.Meet | fx.Attack | fx.Pursuit) and effect.creature in beings
    }


def _rewritten(tables: list[Table], gone: Collection[str], stand_in: str) -> list[Table]:
    return [
        replace(
            table, rows=[replace(r, text=stand_in) if r.text in gone else r for r in table.rows]
        )
        for table in tables
    ]
