"""A game that is narrated as it is played."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import cast

from crawler import actions, events
from crawler.campaign import Campaign
from crawler.dice import Ask, TableDice
from crawler.game import Game
from crawler.journal.chronicle import Chronicle
from crawler.journal.entry import Turn
from crawler.journal.facts import Fact, Facts
from crawler.names import printable

_ORACLE_VERBS = ("ask", "roll", "inspire")


class Telling:
    def __init__(
        self, campaign: Campaign, seed: str, stored: Iterable[Fact] = (), for_saving: bool = True
    ) -> None:
        """With no facts stored it is a new journey, which `begin` starts."""
        self._facts, self._for_saving = Facts(stored), for_saving
        facts = self._facts
        self.game = Game(campaign, seed, lambda _: None, facts.state, facts.land, TableDice)
        self.chronicle = Chronicle(self.game.crawl, facts.memory)
        self.game.crawl.emit = self.chronicle.record
        self.unused_faces: list[int] = []
        """Those given for the last turn that it had no dice for."""
        facts.wind_dice(self.game.crawl)

    def begin(self) -> Turn:
        self.game.set_out()
        return self._turn("begin")

    def play(
        self, action: str, faces: Sequence[int] = (), ask: Ask | None = None, reroll: bool = False
    ) -> Turn:
        """Play a turn. A bad face is found only part way through, so after a refusal this
        Telling must be thrown away."""
        crawl, action = self.game.crawl, printable(action)
        own_ends = actions.parse(action).word in _ORACLE_VERBS
        dice = cast(TableDice, crawl.oracle_dice if own_ends else crawl.dice)
        dice.typed, dice.ask = list(faces), ask
        if reroll:
            crawl.emit(events.Reroll(action))
        self.game.do(action)
        self.unused_faces, dice.typed, dice.ask = dice.typed, [], None
        return self._turn(action)

    def _turn(self, action: str) -> Turn:
        entries = self.chronicle.take()
        if not self._for_saving:
            self._facts.forget_changes()
            return Turn(action, entries, [])
        now = datetime.now(UTC).isoformat(timespec="seconds")
        for entry in entries:
            entry.played_at = now
        return Turn(action, entries, self._facts.changes(self.game.crawl))
