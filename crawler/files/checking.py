"""Checking any of a user's files, whatever kind it is."""

from functools import partial
from pathlib import Path

from crawler.base import names
from crawler.base.disk import read_text
from crawler.base.errors import Problems
from crawler.base.words import count
from crawler.files import campaigns
from crawler.files.sources import Sources
from crawler.files.table_files import READERS
from crawler.files.toml_files import TomlFile
from crawler.state.campaign import Campaign, Settings


def check(path: Path) -> tuple[str, list[str]]:
    """What a sound file is, and any warnings. Raises a Refusal with all that is wrong."""
    ending = path.suffix.lower()
    if ending == ".toml":
        if any(names.find(key, Settings.__struct_fields__) for key in TomlFile(path).data):
            campaign = campaigns.load(str(path))
            _check_joined(campaign, path)
            return f"the campaign {campaign.settings.title}", campaign.warnings
        sources = Sources()
        sources.add_file(path, content_only=True)
        _, extras = sources.rulebook()
        parts = [count(len(extras.tables), "table")] if extras.tables else []
        what = ", ".join([*parts, *extras.sections]) or "nothing"
    elif ending in READERS and not (ending == ".md" and "```text-mapper" in read_text(path)):
        sources = Sources()
        what = count(sources.check_tables(path), "table")
    else:
        sheet, warnings = campaigns.read_map(path)
        return f"a map of {count(len(sheet.hexes), 'hex', 'hexes')}", warnings
    sources.findings.raise_any()
    return what, sources.findings.warnings


def _check_joined(campaign: Campaign, path: Path) -> None:
    """Only here, since a search of the whole map is too slow for every new journey."""
    joins = partial(campaign.atlas.joins, campaign.start)
    places = {"the goal": campaign.goal} | {n: at for at, n in campaign.challenge_places.items()}
    if cut_off := [name for name, at in places.items() if at is not None and not joins(at)]:
        raise Problems(
            [
                f"{path}: no way leads from the start to {name}. Add land, or a road."
                for name in cut_off
            ],
            campaign.warnings,
        )
