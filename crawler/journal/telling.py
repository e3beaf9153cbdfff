"""A game that is narrated as it is played."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Final, cast

from crawler import actions, events
from crawler.campaign import Campaign
from crawler.dice import Ask, TableDice
from crawler.game import Game
from crawler.journal.chronicle import Chronicle
from crawler.journal.entry import Turn
from crawler.journal.facts import Fact, Facts
from crawler.names import printable
from crawler.rules import meetings

PASSING: Final = "pass, then "
"""Before an action, this passes whatever is harmless in the same turn."""


class Telling:
    def __init__(
        self, campaign: Campaign, seed: str, stored: Iterable[Fact] = (), for_saving: bool = True
    ) -> None:
        """With no facts stored it is a new journey, which `begin` starts."""
        self._facts, self._for_saving = Facts(stored), for_saving
        facts = self._facts
        self.game = Game(campaign, seed, self._record, facts.state, facts.land, TableDice)
        self.chronicle = Chronicle(self.game.crawl, facts)
        self.unused_faces: list[int] = []
        """Those given for the last turn that it had no dice for."""
        facts.wind_dice(self.game.crawl)

    def _record(self, event: events.Event) -> None:
        self.chronicle.record(event)

    def begin(self) -> Turn:
        self.game.set_out()
        return self._turn("begin")

    def play(
        self, action: str, faces: Sequence[int] = (), ask: Ask | None = None, reroll: bool = False
    ) -> Turn:
        """Play a turn. With faces or PASSING a refusal can come part way through, and then this
        Telling must be thrown away."""
        crawl, action = self.game.crawl, printable(action)
        deed = action.removeprefix(PASSING)
        own_ends = actions.parse(deed).word in actions.FOR_OWN_ENDS
        dice = cast(TableDice, crawl.oracle_dice if own_ends else crawl.dice)
        dice.typed, dice.ask = list(faces), ask
        if reroll:
            crawl.emit(events.Reroll(action))
        if deed != action:
            meetings.pass_the_harmless(crawl)
        self.game.do(deed)
        self.unused_faces, dice.typed, dice.ask = dice.typed, [], None
        return self._turn(action)

    def _turn(self, action: str) -> Turn:
        entries = self.chronicle.take()  # first, since it reads what the facts are about to forget
        if not self._for_saving:
            self._facts.forget_changes()
            return Turn(action, entries, [])
        now = datetime.now(UTC).isoformat(timespec="seconds")
        for entry in entries:
            entry.played_at = now
        return Turn(action, entries, self._facts.changes(self.game.crawl))
