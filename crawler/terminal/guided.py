"""Guided play: draw the screen, take one key, play the turn."""

from collections.abc import Sequence
from typing import Final

from crawler.errors import Refusal
from crawler.journal.entry import Entry
from crawler.journal.journey import Journey
from crawler.options import Option
from crawler.rules import at_the_table
from crawler.state import Meeting
from crawler.terminal import screen
from crawler.terminal.glossary import Tips
from crawler.terminal.pages import Pages, item
from crawler.terminal.prompts import Item, Prompts, keyed
from crawler.travel.walking import days_end

# A value that begins with a slash opens the page of that name. Any other is an action.
_ALWAYS: Final = {
    "i": "/pack", "l": "/threads", "m": "/map", "j": "/journal", "/": "/search", "n": "/note",
    "o": "/ask", "u": "undo", "U": "redo", ".": "/more", ":": "/type", "?": "/help", "q": "/quit",
}  # fmt: skip
_AFOOT: Final = {"t": "/travel", "s": "explore", "f": "forage", "c": "camp", "r": "/rest"}
_BAR: Final = "i pack  l leads  m map  j journal  n note  u undo  . more  ? help  q quit"
_KEY_OF: Final = {"explore": "s", "forage": "f", "camp": "c", "take": "g"}
_PRESSING: Final = ("take", "face", "linger", "market", "stand")
_BELONGINGS: Final = ("use", "drop", "take", "call", "undo", "redo", "reroll")
_SHORT_MENU: Final = 4
_LONG_MENU: Final = 9


class Guided:
    def __init__(self, journey: Journey, prompts: Prompts, own_dice: bool = False) -> None:
        self.journey, self.prompts, self.own_dice = journey, prompts, own_dice
        self.pages, self.tips = Pages(journey, prompts), Tips()
        self.entries = journey.latest(3)
        self.notice = self.tips.after(self.entries)

    def run(self) -> None:
        while (chosen := self.ask()) != "/quit":
            try:
                action = self._page(chosen[1:]) if chosen.startswith("/") else chosen
                if action:
                    self.play(action)
            except Refusal as refusal:
                self.notice = str(refusal)

    def ask(self) -> str:
        items, hotkeys = self.draw()
        self.notice = ""
        return self.prompts.choose(_BAR, items, hotkeys)

    def draw(self) -> tuple[list[Item], dict[str, str]]:
        """Draw the screen, leaving room for the menu that is returned."""
        game, look = self.journey.game, self.prompts.look
        state, options = game.state, game.options()
        hotkeys, can_step = {**_ALWAYS, "g": "take"}, self._can_step()
        if state.ending:
            items = [Item("/journal", "Read the journal", key="j"), Item("undo", "Undo", key="u")]
            items.append(Item("/quit", "Quit", key="q"))
        elif state.scenes:
            items = self._scene_menu(options)
        else:
            items = self._free_menu(options)
        if can_step:
            hotkeys |= _AFOOT | {key: f"move {way}" for key, way in screen.STEP_KEYS.items()}
        rows = max(6, look.console.height - len(items) - 1)
        self.prompts.show(screen.draw(game, self._told(), self.notice, look, rows, can_step))
        return items, hotkeys

    def _can_step(self) -> bool:
        """A harmless creature does not hold the party up: going on passes it."""
        state = self.journey.game.state
        harmless = all(isinstance(scene, Meeting) and scene.calm for scene in state.scenes)
        return harmless and not state.ending

    def play(self, action: str) -> None:
        journey, entries = self.journey, []
        verb = action.partition(" ")[0]
        if verb in ("move", "travel", "explore", "forage", "camp", "rest"):
            while journey.game.state.scenes and self._can_step():
                entries += self._do("pass")
                self.entries = entries
        undone = journey.save.last_action() if verb == "undo" else None
        self.entries = entries + self._do(action)
        if undone:
            self.entries, self.notice = journey.latest(), f"Undone: {undone[:60]}. U redoes it."
        else:
            self.notice = self.tips.after(self.entries)

    def _do(self, action: str) -> list[Entry]:
        return self.journey.do(action, ask=self.prompts.dice() if self.own_dice else None)

    def _told(self) -> list[Entry]:
        """The last turn and, if that does not speak of the open scene, how the scene began."""
        game = self.journey.game
        if not game.state.scenes:
            return self.entries
        name = at_the_table.name_of(game.crawl, game.state.scenes[0])
        if any(e.data.get("name") == name or e.kind in ("trade", "deal") for e in self.entries):
            return self.entries
        earlier = reversed(self.journey.latest(12))
        opening = (e for e in earlier if e.kind in ("encounter", "beat") and e.data["name"] == name)
        return [*self.entries, *[entry for entry in [next(opening, None)] if entry]]

    def _scene_menu(self, options: Sequence[Option]) -> list[Item]:
        items = [item(each) for each in options if each.verb not in (*_BELONGINGS, "resolve")]
        if len(items) >= _LONG_MENU:
            items[_LONG_MENU - 2 :] = [Item("/choices", "More…")]
        calls = [item(each) for each in options if each.verb == "call"][
            : _LONG_MENU - 1 - len(items)
        ]
        return keyed([*items, *calls[:1], Item("/settle", "Settle it at the table")])

    def _free_menu(self, options: Sequence[Option]) -> list[Item]:
        """What is most likely wanted comes first, under Enter. Keys reach the rest."""
        view, state = self.journey.game.view, self.journey.game.state
        offered = {
            each.action: item(each)._replace(key=_KEY_OF.get(each.action, "")) for each in options
        }
        items = [offered[action] for action in _PRESSING[:3] if action in offered]
        if view.party.immobile:
            items.append(Item("/pack", "Lighten your pack", "you cannot move", "i"))
        if any(action.startswith("portal") for action in offered):
            items.append(Item("/portal", "Step through the Portal…", key="p"))
        if "explore" in offered and self._worth_exploring():
            items.append(offered["explore"])
        if state.route:
            end = state.route[0]
            items.append(Item("travel", f"Travel on to {view.site(end) or view.address(end)}"))
        elif state.rest and "rest" in offered:
            items.append(offered["rest"])
        elif days_end(view) and "camp" in offered:
            items.append(offered["camp"])
        items.append(Item("/travel", "Travel to…", key="t"))
        usual = (*_PRESSING[3:], "explore", "forage")
        items += [offered[action] for action in usual if action in offered]
        items += [Item("/rest", "Rest or camp…", key="r")] * ("rest" in offered)
        shown = list(dict.fromkeys(items))[
            : _SHORT_MENU + (self.prompts.look.console.height > 28) * 3
        ]
        return [each._replace(key=each.key or str(n)) for n, each in enumerate(shown, 1)]

    def _worth_exploring(self) -> bool:
        view = self.journey.game.view
        at = view.state.at
        site = view.site(at)
        is_ruin = bool(site and site.kind) and not view.here().haven
        return is_ruin or any(thread.place == at for thread in view.state.threads)

    def _page(self, name: str) -> str:
        if name == "more":
            name = self._more()
            if not name.startswith("/"):
                return name
            name = name[1:]
        if name == "choices":
            options = self.journey.game.options()
            choices = [item(each) for each in options if each.verb not in _BELONGINGS]
            return self.prompts.pick("Choose", choices)
        if name == "dice":
            self.own_dice = not self.own_dice
            self.notice = "You roll the dice." if self.own_dice else "The engine rolls the dice."
            return ""
        return str(getattr(self.pages, name)())

    def _more(self) -> str:
        verbs = ("forage", "market", "pace", "light", "redo", "reroll")
        items = [item(each) for each in self.journey.options() if each.verb in verbs]
        if any(each.verb == "rest" for each in self.journey.game.options()):
            items.insert(0, Item("/rest", "Rest…"))
        items += [
            Item("/ask", "Ask a yes-or-no question…"),
            Item("inspire", "Draw three words"),
            Item("/roll", "Roll dice or a table…"),
            Item("/search", "Search the journal…"),
            Item("/dice", "Let the engine roll" if self.own_dice else "Roll your own dice"),
        ]
        referee = [] if self.journey.game.state.ending else [Item("/referee", "Act as Referee…")]
        return self.prompts.pick("More", items + referee)
