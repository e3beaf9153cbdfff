"""What is remembered of a player from one journey to the next: tips given, and whose dice roll."""

from collections.abc import Sequence
from contextlib import suppress

from crawler.base.disk import home
from crawler.content.rulebook import Rulebook
from crawler.files.rulebooks import our_glossary
from crawler.present import glossary
from crawler.state.entries import Entry


class Habits:
    """If the saves folder cannot be written to, these are only forgotten."""

    def __init__(self, own_dice: bool = False) -> None:
        self._tips, self._dice = home() / "tips-given.txt", home() / "own-dice"
        self.own_dice = own_dice or self._dice.exists()
        self._given: set[str] = set()
        with suppress(OSError, ValueError):
            self._given.update(self._tips.read_text(encoding="utf-8").splitlines())

    def set_own_dice(self, own: bool) -> None:
        self.own_dice = own
        with suppress(OSError):
            home().mkdir(parents=True, exist_ok=True)
            self._dice.touch() if own else self._dice.unlink()

    def tip_after(self, entries: Sequence[Entry], rulebook: Rulebook) -> str:
        """At most one tip, on a rule that has just bitten for the first time."""
        topics = {
            topic
            for entry in entries
            for topic in (
                entry.kind,
                getattr(entry.event, "name", 0),
                *getattr(entry.event, "modifiers", ()),
            )
        }
        for term in glossary.terms(rulebook):
            entry = our_glossary()[term]
            if "tip" in entry and entry["on"] in topics and term not in self._given:
                self._given.add(term)
                with suppress(OSError):
                    home().mkdir(parents=True, exist_ok=True)
                    self._tips.write_text("\n".join(sorted(self._given)), encoding="utf-8")
                return f"Tip: {entry['tip']}"
        return ""
