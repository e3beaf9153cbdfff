"""Formats that we do not read, so that each can be refused by its name."""

import re
from pathlib import Path
from typing import Final

from crawler.base import disk
from crawler.base.errors import Malformed

_AS_MAP: Final = "Write the map as Text Mapper text"
_BY_ENDING: Final = {
    (".wxx",): ("a Worldographer map", _AS_MAP),
    (".hxm",): ("a Hexographer map", _AS_MAP),
    (".tmx", ".tmj"): ("a Tiled map", _AS_MAP),
    (".db", ".ldb"): ("a Foundry pack", "In Foundry, use Export Data on each table"),
    (".xlsx", ".xls", ".ods", ".numbers"): ("a spreadsheet's own file", "Save it as CSV"),
    (".docx", ".doc", ".odt", ".pdf"): ("a document", "Paste each table into a .txt file"),
}
_COLOUR: Final = re.compile(r"\x1b\[[\d;]{0,20}m")
_HEX_DESCRIBE: Final = re.compile(r"(?m)^;\S.*\n\s*\d+,")


def refuse(path: Path) -> None:
    """Raise Malformed if a file's ending is that of a format that we do not read."""
    for endings, (what, mend) in _BY_ENDING.items():
        if path.suffix.lower() in endings and disk.is_file(path):
            if disk.is_save(path):
                raise Malformed(f"{path} is a save. Look at it with: crawler status {path}")
            raise Malformed(f"{path} is {what}, which Hexcrawler does not read. {mend}.")


def read_text(path: Path) -> str:
    """The text of a map or a file of tables, unless it is in one of those formats."""
    refuse(path)
    text = _COLOUR.sub("", disk.read_text(path))  # which comes with text copied from a terminal
    if path.suffix.lower() == ".txt" and _HEX_DESCRIBE.search(text):
        what, mend = "a file of Hex Describe's tables", "Write them in Markdown or TOML"
        raise Malformed(f"{path} is {what}, which Hexcrawler does not read. {mend}.")
    return text
