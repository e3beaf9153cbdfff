"""Our own TOML files, and finding a key in one."""

import re
from pathlib import Path
from typing import Any

import tomli

from crawler.base import names
from crawler.base.disk import read_text
from crawler.base.errors import Malformed
from crawler.files.findings import at_line
from crawler.files.shapes import Key


class TomlFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = read_text(path)
        try:
            self.data: dict[str, Any] = tomli.loads(self.text)
        except (ValueError, RecursionError) as error:
            hint = " Use straight quotes." if re.search(r"= *[“‘]", self.text) else ""
            raise Malformed(f"{path}: not TOML. {error}.{hint}") from None

    def has(self, key: Key) -> bool:
        data: Any = self.data
        for part in key:
            if isinstance(data, dict) and (name := names.find(str(part), data)) is not None:
                data = data[name]
            elif isinstance(data, list) and isinstance(part, int) and part < len(data):
                data = data[part]
            else:
                return False
        return True

    def line_of(self, key: Key) -> int:
        """The line on which a key stands, as near as a search for each part in turn can tell."""
        place, before = 0, ""
        for part in key:
            if isinstance(part, int):
                pattern, skip = rf"(?m)^\[\[[\w.]*{re.escape(before)}\]\]", part
                place = self.text.rfind("\n", 0, place) + 1
            else:
                pattern, skip = rf"(?im)^[^#\n]*?(?<![\w-]){re.escape(part)}[\"']? *[=.\]]", 0
                place, before = self.text.rfind("\n", 0, place) + 1, part
            for count, found in enumerate(re.compile(pattern).finditer(self.text, place)):
                if count == skip:
                    place = found.end() - 1
                    break
        return self.text.count("\n", 0, place) + 1

    def where(self, key: Key) -> str:
        return f"{at_line(self.path, self.line_of(key))}, {dotted(key)}"


def dotted(key: Key) -> str:
    return ".".join(str(part + 1) if isinstance(part, int) else part for part in key)
