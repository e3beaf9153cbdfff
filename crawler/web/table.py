"""The one game that a server holds, and the dialogue of the person who runs it."""

from collections.abc import Callable

from crawler.base.errors import Refusal
from crawler.play.saved_game import SavedGame
from crawler.play.seats import Seat
from crawler.present import playing
from crawler.present.habits import Habits
from crawler.present.screens import Dialogue, Screen, Session

Lobby = Dialogue[SavedGame | None]


class Table:
    """All of its owner's tabs show the same screen, so that a reload loses nothing."""

    def __init__(self, first: Lobby, lobby: Callable[[], Lobby], is_referee: bool) -> None:
        """Raises Refusal if the `first` way into a journey fails before it has asked anything."""
        self._lobby, self.is_referee, self.habits = lobby, is_referee, Habits()
        self.game: SavedGame | None = None
        self.serial = 0
        """It counts the screens, so that an answer to an old one can be told."""
        self._session: Session[SavedGame | None] = Session(first)
        self._settle()

    @property
    def screen(self) -> Screen:
        assert self._session.screen
        return self._session.screen

    @property
    def seat(self) -> Seat | None:
        return Seat(self.game, "referee" if self.is_referee else "solo") if self.game else None

    def answer(self, answer: str | None) -> None:
        try:
            self._session.answer(answer)
            self._settle()
        except Refusal as refusal:  # the save cannot be opened, made or read
            self._leave(str(refusal))
        except Exception:
            self._leave()  # a dialogue that has raised is over, and every turn is saved
            raise

    def change_seat(self) -> None:
        self.is_referee = not self.is_referee
        if self.game:
            self._play(f"This is the {'Referee' if self.is_referee else 'party'}'s view.")

    def catch_up(self) -> None:
        try:
            if self.game and self.game.catch_up():
                self._play("This journey has been played on elsewhere. It is now up to date.")
        except Refusal as refusal:
            self._leave(str(refusal))

    def close(self) -> None:
        if self.game and self.game.save:
            self.game.save.close()
        self.game = None

    def _settle(self) -> None:
        """The lobby ends in play, and play ends in the lobby."""
        if self._session.screen:
            self.serial += 1
        elif self._session.result:
            self.game = self._session.result
            self._play()
        else:
            self._leave()

    def _play(self, notice: str = "") -> None:
        seat = self.seat
        assert seat
        self._session = Session(playing.play(seat, self.habits, notice))
        self.serial += 1

    def _leave(self, notice: str = "") -> None:
        self.close()
        self._session = Session(self._lobby())
        self.screen.notice = notice
        self.serial += 1
