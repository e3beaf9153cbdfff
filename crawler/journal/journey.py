"""A journey that is saved as it is played, and can be undone."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

from crawler import names, options
from crawler.actions import TAKING_BACK
from crawler.campaign import Campaign
from crawler.dice import Ask
from crawler.errors import Illegal, Malformed
from crawler.game import Game
from crawler.journal import save_file
from crawler.journal.entry import Entry, Turn
from crawler.journal.save import Filter, Save
from crawler.journal.telling import Telling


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


class Journey:
    def __init__(self, path: Path, campaign: Campaign | None = None) -> None:
        """Open a save. Giving its campaign only spares reading that again."""
        self.save = Save(save_file.connect(path), path)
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
        with save_file.guarded(self.save.path):
            self.telling = Telling(self.campaign, self.seed, self.save.facts())

    @property
    def game(self) -> Game:
        """The game as it now stands. Undoing, or a refusal, puts a new one in its place."""
        return self.telling.game

    def do(self, action: str, faces: Sequence[int] = (), ask: Ask | None = None) -> list[Entry]:
        """Play a turn and save it. Whatever goes wrong, the last whole turn stands."""
        try:
            word = names.fold(action) if len(action) < 20 else ""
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
        (self.save.undo if word == "undo" else self.save.redo)()
        self._load()
        return self.latest() if word == "redo" else []

    def _reroll(self, faces: Sequence[int], ask: Ask | None) -> list[Entry]:
        """Undo the last turn, and play it again with the dice that would have come after it."""
        if not self._can_reroll():
            raise Illegal("The last turn rolled no dice, so there is nothing to reroll.")
        before = self.game.crawl
        with self.save.writing():
            action = self.save.undo()
            self._load()
            crawl = self.game.crawl
            crawl.dice.position = before.dice.position
            crawl.oracle_dice.position = before.oracle_dice.position
            turn = self.telling.play(action, faces, ask, reroll=True)
            self.save.append([turn])
        return turn.entries

    def _can_reroll(self) -> bool:
        return self.save.turn > 1 and any(entry.rolls for entry in self.latest())

    def latest(self, turns: int = 1) -> list[Entry]:
        return self.save.entries(Filter(last_turns=turns))

    def options(self) -> list[options.Option]:
        """The game's own, and the ways of taking a turn back."""
        possible = {
            "undo": self.save.turn > 1,
            "redo": self.save.can_redo(),
            "reroll": self._can_reroll(),
        }
        back = [options.Option(w, w.capitalize(), TAKING_BACK[w]) for w in possible if possible[w]]
        return self.game.options() + back

    def close(self) -> None:
        self.save.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
