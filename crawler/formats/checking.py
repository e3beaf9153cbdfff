"""Checking any of a user's files, whatever kind it is."""

from pathlib import Path

from crawler import names
from crawler.campaign import Settings
from crawler.content.wording import count
from crawler.formats import campaigns
from crawler.formats.files import read_text
from crawler.formats.sources import Sources
from crawler.formats.table_files import READERS
from crawler.formats.toml_files import TomlFile


def check(path: Path) -> tuple[str, list[str]]:
    """What a sound file is, and any warnings. Raises a Refusal with all that is wrong."""
    ending = path.suffix.lower()
    if ending == ".toml":
        if any(names.find(key, Settings.__struct_fields__) for key in TomlFile(path).data):
            campaign = campaigns.load(str(path))
            return f"the campaign {campaign.settings.title}", campaign.warnings
        sources = Sources()
        sources.add_file(path, content_only=True)
        _, extras = sources.book()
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
