"""Checking any of a user's files, whatever kind it is."""

import re
import textwrap
from functools import partial
from pathlib import Path
from typing import NamedTuple

from crawler.base import names
from crawler.base.disk import is_folder
from crawler.base.errors import Problems
from crawler.base.tables import CALL, Row, Table, short_name
from crawler.base.words import count, listed
from crawler.engine import turns
from crawler.files import (
    campaigns,
    foreign,
    key_text,
    keys,
    procedures,
    textmapper,
)
from crawler.files.sources import Sources
from crawler.files.table_files import READERS
from crawler.files.toml_files import TomlFile
from crawler.state.campaign import Campaign
from crawler.state.settings import Settings
from crawler.world.key import KeyEntry


class Checked(NamedTuple):
    what: str
    warnings: list[str]
    tables: list[Table]
    """The user's own, as they were read."""


def check(path: Path) -> Checked:
    """Raises a Refusal with all that is wrong."""
    ending, sources = path.suffix.lower(), Sources()
    if ending == ".toml":
        given = TomlFile(path).data
        if procedures.is_procedure(given):
            # It is tried on one of our campaigns, which is given a date in case it needs one.
            tried = campaigns.load(settings=[f"procedure={path}", "date=1 May", "sub_hexes=7"])
            what = f"a procedure, which checks {listed(list(tried.rulebook.checks)) or 'nothing'}"
            return Checked(what, tried.warnings, tried.extras.tables)
        if any(names.find(key, Settings.__struct_fields__) for key in given):
            campaign = campaigns.load(str(path))
            _check_joined(campaign, path)
            what = f"the campaign {campaign.settings.title}"
            if keyed := len(campaign.atlas.key):
                what += f", with {count(keyed, 'keyed hex', 'keyed hexes')}"
                what += _untold(list(campaign.atlas.key.values()))
            return Checked(what, campaign.warnings, campaign.extras.tables)
        sources.add_file(path, content_only=True)
        _, extras = sources.rulebook()
        tables, sections = extras.tables, list(extras.sections)
    elif (is_folder(path) or ending in READERS) and campaigns.is_key(path):
        entries = [entry for entry in key_text.read(path)[0] if entry.address]
        warnings = campaigns.read_map(path)[1] if keys.as_map(entries) else []
        return Checked(f"a key of {count(len(entries), 'entry', 'entries')}", warnings, [])
    elif ending in READERS and not (ending in (".md", ".txt") and _is_map(path)):
        tables, sections = sources.all_tables(path), []
    else:
        drawn, warnings = campaigns.read_map(path)
        return Checked(f"a map of {count(len(drawn.hexes), 'hex', 'hexes')}", warnings, [])
    sources.findings.raise_any()
    what = ", ".join([*([count(len(tables), "table")] if tables else []), *sections]) or "nothing"
    return Checked(what, sources.findings.warnings, tables)


def _untold(key: list[KeyEntry]) -> str:
    """A key in plain prose is all the Referee's, which its writer may not expect."""
    untold = sum(not (entry.is_seen or entry.lair or entry.scene) for entry in key)
    told = f". Players are told nothing on arriving at {untold}: label what they see `Landmark:`"
    return told if 2 * untold > len(key) else ""


def _is_map(path: Path) -> bool:
    text = foreign.read_text(path)
    if path.suffix.lower() == ".md":
        return textmapper.holds_map(text)
    return re.search(r"(?m)^\s*(?:-?\d\d-?\d\d|-?\d\d+\.-?\d\d+)\b", text) is not None


def how_read(table: Table) -> str:
    """A table's name, dice and rows in one line, in which a misreading can be seen."""

    def told(row: Row) -> str:
        text = CALL.sub(lambda call: f"[[{short_name(call[1])}]]", row.text)
        return f"{row} {names.quote(textwrap.shorten(text, 36, placeholder='…'))}"

    if table.variants:
        hours = (
            f"{'by' if hour in ('day', 'night') else 'in'} {hour} {each.dice}"
            for hour, each in table.variants.items()
        )
        return f"{short_name(table.name)}: {listed(list(hours))}"
    ends = " to ".join(map(told, dict.fromkeys((table.rows[0], table.rows[-1]))))
    return f"{short_name(table.name)}: {table.dice}, {count(len(table.rows), 'row')}, {ends}"


def _check_joined(campaign: Campaign, path: Path) -> None:
    """Only here, since a search of the whole map is too slow for every new journey."""
    joins = partial(turns.can_reach, campaign)
    places = {"the goal": campaign.goal} | {n: at for at, n in campaign.challenge_places.items()}
    if cut_off := [name for name, at in places.items() if at is not None and not joins(at)]:
        raise Problems(
            [
                f"{path}: no way leads from the start to {name}. Add land, a road or a crossing."
                for name in cut_off
            ],
            campaign.warnings,
        )
