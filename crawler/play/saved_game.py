"""A journey that is saved as it is played, and can be undone."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

from crawler.base import names
from crawler.base.dice import Ask
from crawler.base.errors import Illegal, Malformed
from crawler.content.wording import count
from crawler.engine import options
from crawler.engine.actions import TAKING_BACK
from crawler.engine.game import Game
from crawler.play.telling import Telling
from crawler.saves import save_file
from crawler.saves.save import Filter, Save, StoredTurn
from crawler.state.campaign import Campaign
from crawler.state.entries import Entry, Turn


def write_save(
    path: Path, campaign: Campaign, seed: str, turns: Iterable[Turn], after: Save | None = None
) -> None:
    """Make a save of some turns: from the beginning, or `after` a copy of another save's."""
    with save_file.creating(path, after.db if after else None) as db:
        save = Save(db, path)
        if after:
            save.facts()
        else:
            save.start(campaign, seed)
        save.append(turns)


def _in_brief(entries: Sequence[Entry]) -> str:
    """What a turn was, in words that the player has seen."""
    moves = [entry for entry in entries if entry.kind == "move" and entry.data["by"] != "ruling"]
    first = next((e for e in entries if "chosen" in e.data or e.kind != "reroll"), None)
    if first and first.kind == "note":
        return f"your note {names.quote(first.text)}"
    if first and "chosen" in first.data:
        return names.quote(first.data["chosen"])
    if moves:
        return f"{count(len(moves), 'step')}, to {moves[-1].data['site'] or moves[-1].at}"
    told = next((entry.detail for entry in entries if entry.detail), first.text if first else "")
    return names.quote(told) if told else "the last turn"


class SavedGame:
    def __init__(self, path: Path, campaign: Campaign | None = None) -> None:
        """Open a save. Giving its campaign only spares reading that again."""
        self.save = Save(save_file.connect(path), path)
        self.undone = ""
        """What the last action took back, if it was `undo`."""
        try:
            self.campaign, self.seed = campaign or self.save.campaign(), self.save.seed()
            self._load()
        except BaseException:
            self.close()
            raise

    @classmethod
    def create(cls, path: Path, campaign: Campaign, seed: str) -> Self:
        write_save(path, campaign, seed, [Telling(campaign, seed).begin()])
        return cls(path, campaign)

    def _load(self) -> None:
        with save_file.guarded(self.save.path, reading=True):
            self.telling = Telling(self.campaign, self.seed, self.save.facts())
            # Facts of the right shape may still name a place or a scene that there is not.
            self.game.view.here(), self.game.options()

    @property
    def game(self) -> Game:
        """The game as it now stands. Undoing, or a refusal, puts a new one in its place."""
        return self.telling.game

    def do(self, action: str, faces: Sequence[int] = (), ask: Ask | None = None) -> list[Entry]:
        """Play a turn and save it. Whatever goes wrong, the last whole turn stands."""
        self.undone = ""
        try:
            word = names.name_key(action) if len(action) < 20 else ""
            if word in ("undo", "redo"):
                return self._take_back(word, faces)
            if word == "reroll":
                return self._reroll(faces, ask)
            turn = self.telling.play(action, faces, ask)
            self.save.append([turn])
        except BaseException:
            self._load()
            raise
        return turn.entries

    def _take_back(self, word: str, faces: Sequence[int]) -> list[Entry]:
        if faces:
            raise Malformed(f"{word.capitalize()} rolls no dice. Leave the faces out.")
        if word == "redo":
            turn = self.save.redo()
        elif last := self.save.last_turn():
            self.save.undo(turn := last)
        else:
            raise Illegal("There is nothing to undo: this is the start.")
        self._load()
        entries = self.save.entries(Filter(turn=turn.number))
        if word == "undo":
            self.undone = f"Undone: {_in_brief(entries)}."
            if any(entry.kind == "note" for entry in self.latest(0)):
                self.undone += " Your notes stay."
        return entries if word == "redo" else []

    def _reroll(self, faces: Sequence[int], ask: Ask | None) -> list[Entry]:
        """Undo the last turn, and play it again with the dice that would have come after it."""
        last = self._to_reroll()
        if last is None:
            raise Illegal("The last turn rolled no dice, so there is nothing to reroll.")
        before, action = self.game.journey, last.action
        with self.save.writing():
            self.save.undo(last)
            self._load()
            journey = self.game.journey
            journey.dice.position = before.dice.position
            journey.oracle_dice.position = before.oracle_dice.position
            turn = self.telling.play(action, faces, ask, reroll=True)
            self.save.append([turn])
        return turn.entries

    def _to_reroll(self) -> StoredTurn | None:
        last = self.save.last_turn(with_dice=True)
        rolled = last and any(entry.rolls for entry in self.save.entries(Filter(turn=last.number)))
        return last if rolled else None

    def latest(self, turns: int = 1) -> list[Entry]:
        """The entries of the last few turns, and any asides that have outlived later ones."""
        return self.save.entries(Filter(last_turns=turns))

    def options(self) -> list[options.Option]:
        """The game's own, and the ways of taking a turn back."""
        possible = {
            "undo": self.save.last_turn(),
            "redo": self.save.can_redo(),
            "reroll": self._to_reroll(),
        }
        back = [options.Option(w, w.capitalize(), TAKING_BACK[w]) for w in possible if possible[w]]
        return self.game.options() + back

    def close(self) -> None:
        self.save.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
