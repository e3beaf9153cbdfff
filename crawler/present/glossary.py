"""Help on each term, and the tips that explain a rule the first time that it bites."""

from collections.abc import Sequence
from contextlib import suppress

from crawler.base import names
from crawler.base.disk import home
from crawler.files.rulebooks import our_glossary
from crawler.state.entries import Entry


def terms() -> list[str]:
    return list(our_glossary())


def explain(term: str) -> str:
    """The entry of that name or, failing that, the first that speaks of it."""
    glossary, wanted = our_glossary(), names.name_key(term)
    named = [name for name in glossary if wanted in names.name_key(name)]
    mentions = [name for name, entry in glossary.items() if wanted in names.name_key(entry["text"])]
    name = next(iter(named + mentions), None) or names.match(term, glossary, "term")
    return f"{name}. {glossary[name]['text']}"


class Tips:
    """Each tip is given once to a player, however many journeys they make."""

    def __init__(self) -> None:
        self._path = home() / "tips-given.txt"
        self._given: set[str] = set()
        with suppress(OSError, ValueError):
            self._given.update(self._path.read_text(encoding="utf-8").splitlines())

    def after(self, entries: Sequence[Entry]) -> str:
        """At most one tip. The rest wait until their rule bites again."""
        topics = {
            topic
            for entry in entries
            for topic in (entry.kind, entry.data.get("name"), *entry.data.get("modifiers", ()))
        }
        for term, entry in our_glossary().items():
            if "tip" in entry and entry["on"] in topics and term not in self._given:
                self._given.add(term)
                with suppress(OSError):  # then it is only given again
                    self._path.parent.mkdir(parents=True, exist_ok=True)
                    self._path.write_text("\n".join(sorted(self._given)), encoding="utf-8")
                return f"Tip: {entry['tip']}"
        return ""
