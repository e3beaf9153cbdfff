"""A game that is narrated as it is played."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Final, cast

from crawler.base.dice import Ask, TableDice
from crawler.base.names import name_key, printable
from crawler.content.rows import split_note
from crawler.engine import actions
from crawler.engine.game import Game
from crawler.engine.rules import agenda
from crawler.saves.facts import Fact, Facts
from crawler.state import events
from crawler.state.campaign import Campaign
from crawler.state.entries import Turn
from crawler.story.english import capital
from crawler.story.writer import Writer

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
        self.writer = Writer(self.game.journey, facts)
        self.unused_faces: list[int] = []
        """Those given for the last turn that it had no dice for."""
        facts.take_up(self.game.journey)

    def _record(self, event: events.Event) -> None:
        self.writer.record(event)

    def begin(self) -> Turn:
        self.game.set_out()
        return self._turn("begin")

    def play(
        self, action: str, faces: Sequence[int] = (), ask: Ask | None = None, reroll: bool = False
    ) -> Turn:
        """Play a turn. Whatever is raised, a journey that is for saving stays as it was."""
        journey, action = self.game.journey, printable(action)
        deed = action.removeprefix(PASSING)
        word = actions.parse(deed).word
        dice = cast(
            TableDice, journey.oracle_dice if word in actions.FOR_OWN_ENDS else journey.dice
        )
        dice.typed, dice.ask = list(faces), ask
        try:
            if reroll:
                journey.emit(events.Reroll(split_note(deed)[0] if word == "referee" else action))
            if deed != action:
                agenda.pass_the_harmless(journey)
            chosen = self._label(deed, word)
            self.game.do(deed)
        except BaseException:
            self.writer.take()
            if self._for_saving:
                self._facts.roll_back(journey)
            raise
        finally:
            self.unused_faces, dice.typed, dice.ask = dice.typed, [], None
        turn = self._turn(action)
        for entry in turn.entries[reroll:][:1] if chosen else ():
            entry.data["chosen"] = chosen
        return turn

    def _label(self, action: str, word: str) -> str:
        """The menu's words for a choice or a task, which no event of its own names."""
        is_choice = self.game.state.scenes and (
            word not in actions.VERBS or actions.VERBS[word].when == "free"
        )
        if not is_choice and word not in ("explore", "forage", "linger", "face", "stand"):
            return ""
        labels = (
            each.label for each in self.game.options() if name_key(each.action) == name_key(action)
        )
        return next(labels, capital(action))

    def _turn(self, action: str) -> Turn:
        entries = self.writer.take()  # first, since it reads what the facts are about to forget
        if not self._for_saving:
            self._facts.forget_changes()
            return Turn(action, entries, [])
        now = datetime.now(UTC).isoformat(timespec="seconds")
        for entry in entries:
            entry.played_at = now
        return Turn(action, entries, self._facts.changes(self.game.journey))
