"""Guided play: draw the screen, take one key, play the turn."""

from contextlib import suppress
from typing import Final

from crawler.base.disk import home
from crawler.base.errors import Refusal
from crawler.engine.routes.walking import is_early
from crawler.engine.rules.scenes import at_the_table, meetings
from crawler.play.saved_game import SavedGame
from crawler.play.telling import PASSING
from crawler.present import status
from crawler.present.glossary import Tips
from crawler.state.entries import Entry
from crawler.terminal import menus, screen
from crawler.terminal.pages import Pages
from crawler.terminal.prompts import RESIZED, Item, Prompts

_ALWAYS: Final = {
    "i": "/pack", "l": "/threads", "m": "/map", "j": "/journal", "/": "/search", "n": "/note",
    "o": "/ask", "u": "undo", "U": "redo", ".": "/more", ":": "/type", "?": "/help", "q": "/quit",
    "g": "take", RESIZED: "",
}  # fmt: skip
_AFOOT: Final = {"t": "/travel", "s": "explore", "f": "forage", "r": "/rest", "k": "market"}
_BAR: Final = "i pack  l leads  m map  j journal  n note  u undo  . more  ? help  q quit"
_SHORT_BAR: Final = "m map  . more  ? help  q quit"
_READ_ON: Final = "/read"
_GOING_ON: Final = ("move", "travel", "explore", "forage", "camp", "rest", "market")


class Guided:
    def __init__(self, saved: SavedGame, prompts: Prompts, own_dice: bool = False) -> None:
        self.saved, self.prompts = saved, prompts
        self.pages, self.tips = Pages(saved, prompts), Tips()
        self._likes_own_dice = home() / "own-dice"
        self.own_dice = own_dice or self._likes_own_dice.exists()
        self.entries = saved.latest(3)
        self.page = 0
        """Of the story, when it takes more than one."""
        is_new = saved.save.turn == 1
        self.notice = self.tips.after(self.entries) if is_new else status.recap(saved.game.view)

    def run(self) -> None:
        while (chosen := self.ask()) != "/quit":
            try:
                action = self._open(chosen[1:]) if chosen.startswith("/") else chosen
                if action:
                    self.play(action)
            except Refusal as refusal:
                self.notice = str(refusal)

    def ask(self) -> str:
        while True:
            items, pointed, hotkeys = self.draw()
            bar = _BAR if self.prompts.look.console.width > len(_BAR) + 4 else _SHORT_BAR
            chosen = self.prompts.choose(bar, items, hotkeys, pointed)
            if chosen != _READ_ON:
                self.notice = "" if chosen else self.notice
                return chosen
            self.page += 1

    def draw(self) -> tuple[list[Item], str, dict[str, str]]:
        """Draw the screen. Returns its menu, the value to point at, and the other keys."""
        game, look = self.saved.game, self.prompts.look
        hotkeys, pointed, can_step = dict(_ALWAYS), "", self._can_step()
        if game.state.ending:
            items = menus.ENDED
        elif game.state.scenes:
            items, pointed = menus.in_scene(game)
        else:
            items = menus.at_large(game, 7 if look.console.height > 28 else 4)
        layout = screen.Layout(game, look, can_step, self._told(), self.notice, len(items))
        if can_step:
            hotkeys |= _AFOOT | {key: f"move {way}" for key, way in screen.STEP_KEYS.items()}
            hotkeys["c"] = "/rest" if is_early(game.view) else "camp"
        if self.page < len(layout.pages) - 1:
            self.prompts.show(layout.lines(self.page))
            return [Item(_READ_ON, "Read on")], "", hotkeys | {"space": _READ_ON}
        self.prompts.show(layout.lines(len(layout.pages) - 1))
        return items, pointed, hotkeys

    def _can_step(self) -> bool:
        """A harmless creature does not hold the party up: going on passes it."""
        state = self.saved.game.state
        harmless = all(map(meetings.is_harmless, state.scenes))
        return harmless and not state.ending

    def play(self, action: str) -> None:
        saved = self.saved
        verb = action.partition(" ")[0]
        if verb in _GOING_ON and saved.game.state.scenes and self._can_step():
            action = PASSING + action
        self.entries, self.page = self._do(action), 0
        if saved.undone:
            self.entries, self.page = saved.latest(), 99  # it has been read before
            self.notice = f"{saved.undone} U redoes it."
        else:
            self.notice = self.tips.after(self.entries)

    def _do(self, action: str) -> list[Entry]:
        so_far = self.saved.telling.writer.so_far
        return self.saved.do(action, ask=self.prompts.dice(so_far) if self.own_dice else None)

    def _told(self) -> list[Entry]:
        """The last turn and, if that does not speak of the open scene, how the scene began."""
        game = self.saved.game
        if not game.state.scenes:
            return self.entries
        name, told = at_the_table.name_of(game.journey, game.state.scenes[0]), self.entries
        if any(e.data.get("name") == name or e.kind in ("trade", "deal") for e in told):
            return told
        for entry in reversed(self.saved.latest(12)):
            if entry.kind in ("encounter", "beat") and entry.data["name"] == name:
                return [*told, entry]
        return told

    def _open(self, page: str) -> str:
        """Show a page. Returns the action that comes of it, if any."""
        if page == "more":
            over = bool(self.saved.game.state.ending)
            chosen = self.prompts.pick(
                "More", menus.more(self.saved.options(), self.own_dice, over)
            )
            return self._open(chosen[1:]) if chosen.startswith("/") else chosen
        if page == "dice":
            self._set_own_dice(not self.own_dice)
            return ""
        return str(getattr(self.pages, page)())

    def _set_own_dice(self, own: bool) -> None:
        self.own_dice = own
        self.notice = "You roll the dice." if own else "The engine rolls the dice."
        with suppress(OSError):  # then the choice is only forgotten
            self._likes_own_dice.parent.mkdir(parents=True, exist_ok=True)
            self._likes_own_dice.touch() if own else self._likes_own_dice.unlink()
