"""The one boundary between a game and the people at it: what each may see, and may do."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec.structs import replace

from crawler.base.dice import Ask
from crawler.base.errors import Illegal
from crawler.base.hexes import Cell
from crawler.engine import verbs
from crawler.engine.actions import Action, PassThen, Task
from crawler.engine.chart import Chart
from crawler.engine.options import Option
from crawler.engine.routes import forecast
from crawler.engine.view import View
from crawler.play.saved_game import SavedGame
from crawler.state import events
from crawler.state.entries import Entry, Filter

Audience = Literal["players", "solo", "referee"]
"""Players see what the party knows, and do nothing. A solo player also sees their own notes, rolls
and rulings, and may do anything. A Referee sees the whole map and every secret too."""


def _is_behind_the_screen(event: events.AnyEvent) -> bool:
    if isinstance(event, events.Place):
        return event.what == "read"
    return isinstance(event, events.Aside | events.Referee | events.Reroll)


class Seat:
    """A game as one audience has it. Screens and documents are made from this, and nothing else."""

    def __init__(self, game: SavedGame, audience: Audience = "solo") -> None:
        self._game, self.audience = game, audience
        self._view = game.journey, View(game.journey, referee=audience == "referee")
        self.may_act = audience != "players"

    @property
    def view(self) -> View:
        """Ask for it anew after a turn: undoing an update brings back another campaign."""
        if self._view[0] is not (journey := self._game.journey):
            self._view = journey, View(journey, referee=self.audience == "referee")
        return self._view[1]

    def chart(self, with_key: bool = False) -> Chart:
        """The map, with the path walked and the camps."""
        view, save = self.view, self._game.save
        chart = Chart.of_view(view, with_key)
        places = [(view.grid.parse(at), camp) for at, camp in save.places_entered()] if save else []
        places = [(self._game.campaign.start, False), *places]
        chart.walked = [cell for cell, _ in places if not view.is_hidden(cell)]
        chart.camps = sorted({cell for cell, camp in places if camp and not view.is_hidden(cell)})
        return chart

    def notes_on(self, cell: Cell) -> list[str]:
        """The last few things that were noted about a hex, before this turn."""
        if not (self.may_act and self._game.save):
            return []
        return self._game.save.notes_on(str(self.view.grid.locate(cell)))

    def spare_copy(self) -> SavedGame:
        """The game as it stands, for a Referee to play on in without saving. Close it after."""
        if self.audience != "referee":
            raise Illegal("Only the Referee may look ahead.")
        return SavedGame.open(self._game.path, self._game.campaign)

    def shown(self, entries: Iterable[Entry]) -> list[Entry]:
        """Those of some entries that this audience may read, less what it may not."""
        if self.audience == "referee":
            return list(entries)
        if self.audience == "players":
            entries = (e for e in entries if not _is_behind_the_screen(e.event))
        return [self._redacted(entry) for entry in entries if not events.is_hidden(entry.event)]

    def _redacted(self, entry: Entry) -> Entry:
        entry, is_hidden = entry.without_secrets(), self.view.is_hidden
        if entry.sight and any(map(is_hidden, entry.sight)):
            entry = replace(entry, sight={c: s for c, s in entry.sight.items() if not is_hidden(c)})
        return entry

    def entries(self, only: Filter | None = None) -> list[Entry]:
        return self.shown(self._game.entries(only))

    def latest(self, turns: int = 1) -> list[Entry]:
        """The entries of the last few turns, and any asides that have outlived later ones."""
        return self.entries(Filter(last_turns=turns))

    def so_far(self) -> list[str]:
        """The captions of the turn that is being played, for one who is rolling its dice."""
        return self._game.writer.so_far() if self.may_act else []

    def options(self) -> list[Option]:
        back = self._game.ways_back() if self._game.save else []
        offered = self.view.options() + back if self.may_act else []
        return [each for each in offered if not self.bars(each.action)]

    def bars(self, action: Action) -> bool:
        """A Referee has the key already, and to `read` it would put it in the party's journal."""
        meant = action.action if isinstance(action, PassThen) else action
        return self.audience == "referee" and meant == Task("read")

    def routes(self, end: Cell) -> dict[str, forecast.Way]:
        """The quickest and the safest way to a place, by what the party knows."""
        return forecast.compare(self._game.journey, end)

    def do(
        self, action: Action | str, faces: Sequence[int] = (), ask: Ask | None = None
    ) -> list[Entry]:
        """As `SavedGame.do`. Raises Illegal for an audience that only looks on."""
        if not self.may_act:
            raise Illegal("This is the players' view, which only follows the game.")
        action = verbs.read(self._game.view, action) if isinstance(action, str) else action
        if self.bars(action):
            raise Illegal("That would put the key in the party's journal. Click the hex instead.")
        return self.shown(self._game.do(action, faces, ask))
