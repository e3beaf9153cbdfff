"""A journey that is narrated as it is played, and can be saved and undone."""

from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Final, Self, cast

from crawler.base.dice import Ask, TableDice
from crawler.base.errors import Illegal, Malformed
from crawler.base.words import capital
from crawler.content.rows import split_note
from crawler.engine import actions, turns, verbs
from crawler.engine.actions import Action
from crawler.engine.options import Option
from crawler.engine.rules import outset
from crawler.engine.view import View
from crawler.files import campaigns, rulebooks, sources
from crawler.files.table_files import is_file_reference
from crawler.saves.facts import Facts
from crawler.state import events
from crawler.state.campaign import Campaign
from crawler.state.entries import Change, Entry, Filter, Turn
from crawler.story import hints
from crawler.story.document import Opener
from crawler.story.writer import Writer

if TYPE_CHECKING:  # a game in memory needs no database, and starts sooner for not importing one
    from crawler.saves.save import Save, StoredTurn

_OWN_ROLLS: Final = ("ask", "roll", "inspire")
"""These take the oracle's dice, and so leave the journey's alone."""
_TASKS: Final = ("explore", "forage", "linger", "face", "stand")


class SavedGame:
    """Every front end holds one of these. Get one from `begin`, `create` or `open`."""

    def __init__(self, campaign: Campaign, seed: str, keeps: bool = True) -> None:
        self._keeps, self._edition = keeps, "0"
        self._set_up(campaign, seed)
        self.save: Save | None = None
        self.unsaved: list[Turn] = []
        self.unused_faces: list[int] = []
        """Those given for the last turn that it had no dice for."""

    def _set_up(self, campaign: Campaign, seed: str) -> None:
        self.campaign = campaign
        self.journey = turns.muster(campaign, seed, lambda event: None, TableDice)
        self._facts = facts = Facts(self.journey)
        self.writer = Writer(self.journey, rulebooks.our_prose(), facts.memory, facts.fog_changes)
        self.journey.emit = self.writer.record
        self.view = View(self.journey)

    @classmethod
    def begin(cls, campaign: Campaign, seed: str, keeps: bool = True) -> Self:
        """A new journey, in memory. Unless it `keeps` its changes, it can never be saved."""
        game = cls(campaign, seed, keeps)
        outset.set_out(game.journey)
        game._end_turn("begin")
        return game

    @classmethod
    def create(cls, path: Path, campaign: Campaign, seed: str) -> Self:
        """A new journey, in a new save. Raises Refusal if that cannot be made."""
        cls.begin(campaign, seed).save_as(path)
        return cls.open(path, campaign)

    @classmethod
    def open(cls, path: Path, campaign: Campaign | None = None) -> Self:
        """Raises Refusal if it is no sound save. Giving its campaign only spares reading that."""
        from crawler.saves import save_file
        from crawler.saves.save import Save

        save = Save(save_file.connect(path), path)
        try:
            with save.reading():
                game = cls(campaign or campaigns.restore(*save.campaign()), save.seed())
            game.save, game._edition = save, save.edition()
            game._reload()
        except BaseException:
            save.close()
            raise
        return game

    def _reload(self) -> None:
        self.unsaved.clear()
        with self._file.reading():
            facts = self._file.facts()
            if (edition := self._file.edition()) != self._edition:
                self._set_up(campaigns.restore(*self._file.campaign()), self.journey.seed)
                self._edition = edition
            self._facts.load(facts)
            # Facts of the right shape may still name a place or a scene that there is not.
            self.view.here(), self.view.options()

    def catch_up(self) -> bool:
        """Take in what has been played elsewhere. Returns whether there was anything."""
        if is_stale := self._file.is_stale():
            self._reload()
        return is_stale

    @property
    def _file(self) -> "Save":
        if self.save is None:
            raise Illegal("Only a journey that is in a save has a past to go back to.")
        return self.save

    @property
    def path(self) -> Path:
        return self._file.path

    def save_as(self, path: Path) -> None:
        """Write the whole journey to a new save. Raises Refusal if the name is taken."""
        from crawler.saves import save_file
        from crawler.saves.save import Save

        with save_file.creating(path, self.save.db if self.save else None) as db:
            save = Save(db, path)
            save.facts() if self.save else save.start(self.campaign, self.journey.seed)
            save.append(self.unsaved)

    def play(
        self,
        action: Action | str,
        faces: Sequence[int] = (),
        ask: Ask | None = None,
        again: bool = False,
    ) -> list[Entry]:
        """Play a turn, and leave it `unsaved`. Whatever is raised, the journey stays as it was.

        `faces` are the first that its dice show, and `ask` is called for any more.
        """
        journey, action = self.journey, self._read(action)
        own = action.verb in _OWN_ROLLS and not isinstance(action, actions.Choose)
        dice = cast(TableDice, journey.oracle_dice if own else journey.dice)
        dice.typed, dice.ask, was_in_scene = list(faces), ask, bool(journey.state.scenes)
        try:
            if again:
                journey.emit(
                    events.Reroll(
                        split_note(str(action))[0] if action.verb == "referee" else str(action)
                    )
                )
            chosen = self._label(action)
            turns.play(journey, action)
        except BaseException:
            self.writer.take()
            if self._keeps:
                self._facts.roll_back()
            raise
        finally:
            self.unused_faces, dice.typed, dice.ask = dice.typed, [], None
        entries = self._end_turn(str(action))
        for entry in entries[again:][:1]:
            entry.chosen = chosen
        if was_in_scene:
            for entry in takewhile(lambda entry: not isinstance(entry.event, Opener), entries):
                entry.in_scene = True
        return entries

    def _read(self, action: Action | str) -> Action:
        action = verbs.read(self.view, action) if isinstance(action, str) else action
        match action:
            # The engine reads no files, so one that is to be rolled goes to it with the action.
            case actions.Roll(what, None) if is_file_reference(what):
                if what not in self.journey.tables:
                    return actions.Roll(what, sources.table_in_file(what)[:2])
        return action

    def _label(self, action: Action) -> str:
        """The menu's words for a choice or a task, which no event of its own names."""
        verb = verbs.VERBS.get(action.verb)
        is_choice = isinstance(action, actions.Choose) or (verb and verb.when == "trading")
        if isinstance(action, actions.Decide):
            return f"{self._label(actions.Choose(action.word))}, at the table"
        if not is_choice and action.verb not in _TASKS:
            return ""
        offered = (option for option in self.view.options() if option.action == action)
        option = next(offered, None)
        return hints.label(self.view, option) if option else capital(str(action))

    def _end_turn(self, action: str) -> list[Entry]:
        entries = self.writer.take()  # first, since it reads what the facts are about to forget
        if self._keeps:
            now = datetime.now(UTC).isoformat(timespec="seconds")
            for entry in entries:
                entry.played_at = now
        else:
            self._facts.forget_changes()
        self.unsaved.append(Turn(action, entries, self._facts.changes() if self._keeps else []))
        return entries

    def do(
        self, action: Action | str, faces: Sequence[int] = (), ask: Ask | None = None
    ) -> list[Entry]:
        """Play a turn, or take one back, and save that. Returns the turn's entries.

        Whatever is raised, the last whole turn stands, and the game is up to date with its save.
        """
        try:
            match action := self._read(action):
                case actions.TakeBack("reroll"):
                    return self._reroll(faces, ask)
                case actions.TakeBack(verb):
                    if faces:
                        raise Malformed(f"{verb.capitalize()} rolls no dice. Leave the faces out.")
                    turn = self._file.undo() if verb == "undo" else self._file.redo()
                    self._reload()
                    return self.entries(Filter(turn=turn.number))
            return self._saved(self.play(action, faces, ask))
        except BaseException:
            self._reload()
            raise

    def update(self, campaign: Campaign) -> list[str]:
        """Go on in a new version of the campaign, as a turn. Returns what differs, if anything.

        Raises Problems, having changed nothing, if the journey could not go on in it.
        """
        from crawler.play import updating
        from crawler.saves.save import CAMPAIGN, parts_of

        updating.check(self.journey, campaign)
        campaign.extras.veterans = self.campaign.extras.veterans
        campaign.settings.start = self.view.address(self.campaign.start)
        if self.campaign.start not in campaign.atlas.walkable:
            campaign.settings.start = self.view.address(self.journey.state.at)
        if not (differences := updating.differences(self.campaign, campaign)):
            return []
        before, after = parts_of(self.campaign), parts_of(campaign)
        try:
            self._edition = ""  # so that it is read again, whatever happens
            self._set_up(campaign, self.journey.seed)
            self._facts.load(self._file.facts())
            updating.fit(self.journey)
            self.journey.emit(events.Referee("update", "; ".join(differences)))
            self._end_turn("update")
            changed = (part for part in after if before[part] != after[part])
            self.unsaved[-1].changes.extend(
                Change(CAMPAIGN, p, before[p], after[p]) for p in changed
            )
            self._saved([])
        finally:
            self._reload()
        return differences

    def _saved(self, entries: list[Entry]) -> list[Entry]:
        self._file.append(self.unsaved)
        self.unsaved.clear()
        return entries

    def _reroll(self, faces: Sequence[int], ask: Ask | None) -> list[Entry]:
        """Undo the last turn, and play it again with the dice that would have come after it."""
        if (last := self._to_reroll()) is None:
            raise Illegal("The last turn rolled no dice, so there is nothing to reroll.")
        streams = self.journey.dice, self.journey.oracle_dice
        positions = [dice.position for dice in streams]
        with self._file.writing():
            self._file.undo(last)
            self._reload()
            streams[0].position, streams[1].position = positions
            return self._saved(self.play(last.action, faces, ask, again=True))

    def _to_reroll(self) -> "StoredTurn | None":
        last = self._file.last_turn(with_dice=True)
        return (
            last if last and any(e.rolls for e in self.entries(Filter(turn=last.number))) else None
        )

    def entries(self, only: Filter | None = None) -> list[Entry]:
        """The saved journal, secrets and all, or a part of it."""
        return self._file.entries(self.view.grid, only or Filter())

    def ways_back(self) -> list[Option]:
        """Which of undo, redo and reroll can be done now."""
        possible = self._file.last_turn(), self._file.can_redo(), self._to_reroll()
        ways = actions.TakeBack("undo"), actions.TakeBack("redo"), actions.TakeBack("reroll")
        return [Option(way) for way, can in zip(ways, possible, strict=True) if can]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self.save:
            self.save.close()
