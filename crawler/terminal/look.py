"""How things look on this terminal: with or without colour, in Unicode or plain ASCII."""

import os
import sys
import unicodedata
from typing import Final

from rich.console import Console
from rich.text import Text

from crawler.content.house import Terrain

# Marks on the map: in Unicode, in ASCII, and in the legend.
SYMBOLS: Final = {
    "party": ("@", "@", "you"),
    "truly": ("&", "&", "where the party truly is"),
    "goal": ("X", "X", "goal"),
    "lead": ("!", "!", "lead"),
    "portal": ("O", "O", "Portal"),
    "site": ("Ω", "*", "site"),
    "road": ("=", "=", "road"),
    "river": ("~", "s", "river"),
    "anchor": ("+", "+", "anchored"),
    "fog": ("·", ".", "unknown"),
}
_PLAIN: Final = str.maketrans(
    {"“": '"', "”": '"', "‘": "'", "’": "'", "–": "-", "—": "-", "…": ".", "·": ";", "█": "#"}
    | {"░": "-", "»": ">", "─": "-", "×": "x"}
)


def to_ascii(text: str) -> str:
    """Letter for letter, so that columns and styles stay where they were."""
    if text.isascii():
        return text
    bare = (unicodedata.normalize("NFKD", letter)[0] for letter in text.translate(_PLAIN))
    return "".join(bare).encode("ascii", "replace").decode()


class Look:
    def __init__(self, ascii_only: bool = False, console: Console | None = None) -> None:
        # Markup and highlighting are off, since a user's "[fog]" is only text.
        self.console = console or Console(markup=False, highlight=False, emoji=False)
        self.ascii = ascii_only or "utf" not in (sys.stdout.encoding or "").lower()
        self.colour = not os.environ.get("NO_COLOR")

    def glyph(self, terrain: Terrain) -> str:
        return terrain.letter if self.ascii else terrain.glyph

    def mark(self, name: str) -> str:
        return SYMBOLS[name][self.ascii]

    def words(self, text: str) -> str:
        return to_ascii(text) if self.ascii else text

    def print(self, text: Text | str = "", end: str = "\n") -> None:
        text = Text(text) if isinstance(text, str) else text
        text.plain = self.words(text.plain)
        self.console.print(text, end=end, soft_wrap=True)
