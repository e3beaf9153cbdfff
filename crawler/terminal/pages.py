"""The screens behind the main one. Each returns an action to take, or nothing."""

from collections.abc import Iterable

import click
from rich.text import Text

from crawler.base import hexes
from crawler.base.errors import Refusal
from crawler.base.names import number
from crawler.content.goods import money, parse_money
from crawler.engine.chart import Chart
from crawler.engine.view import View
from crawler.export import plain
from crawler.play import journals
from crawler.play.saved_game import SavedGame
from crawler.present import glossary, routes, status
from crawler.saves.save import Filter
from crawler.story.captions import steps_to
from crawler.terminal import maps, referee_page
from crawler.terminal.menus import BELONGINGS, item
from crawler.terminal.prompts import BACK, Item, Prompts, keyed

STYLES = {"title": "bold", "day": "bold", "heading": "bold", "dice": "dim", "prose": "", "gap": ""}
_RECENT_TURNS = 300
_MOST_PLACES = 14
_KEYS = """\
 w e   step NW, NE        t  travel to a place     i  sheet and pack    u  undo
a   d  step W, E          s  explore               l  leads, threads    U  redo
 z x   step SW, SE        f  forage                m  the wider map     n  note
                          c  camp      r  rest     j  journal           o  ask
 .  everything else       g  take finds            /  search it         q  quit
 :  type any action       Every turn is saved as you go."""


class Pages:
    def __init__(self, saved: SavedGame, prompts: Prompts) -> None:
        self.saved, self.prompts, self.look = saved, prompts, prompts.look

    @property
    def view(self) -> View:
        return self.saved.game.view

    def _text(self, lines: Iterable[str]) -> list[Text]:
        width = self.look.console.width
        return [Text(part) for line in lines for part in plain.wrap(line, width, "  ")]

    def _options(self, *verbs: str) -> list[Item]:
        return [item(option) for option in self.saved.options() if option.verb in verbs]

    def travel(self) -> str:
        view, at = self.view, self.view.state.at
        places = (
            {} if view.goal is None else {view.goal: f"{view.site(view.goal) or 'The goal'} (goal)"}
        )
        places |= {t.place: t.title for t in status.by_urgency(view) if t.place is not None}
        ready = {at: name for at, name in view.challenge_places.items() if view.is_ready(name)}
        places |= {cell: f"{name} (Prepared)" for cell, name in ready.items()}
        if view.must_seek() and view.goal in places:  # there is no point in going there yet
            places[view.goal] = places.pop(view.goal)
        sites = sorted(view.sites().items(), key=lambda site: hexes.distance(at, site[0]))
        places |= {cell: str(site) for cell, site in sites if cell not in places}
        items = [
            Item(view.address(cell), name, f"{view.address(cell)}, {steps_to(at, cell)}")
            for cell, name in places.items()
            if cell != at
        ]
        place = self.prompts.pick("Travel to", [*items[:_MOST_PLACES], Item("?", "An address…")])
        if place == "?":
            place = self.prompts.text("Address or name:", view.place)
        if not place:
            return ""
        end = view.place(place)
        found = routes.compare(self.saved.game, end)
        is_one_way = found["quickest"] == found["safest"]
        if is_one_way:
            ways = [Item("quickest", "Set out", routes.summary(found["quickest"]))]
        else:
            ways = [Item(name, name.capitalize(), routes.summary(found[name])) for name in found]
        notes = ["The quickest way is also the safest."] * is_one_way
        notes += [routes.BASIS, ""]
        title = f"To {view.site(end) or places.get(end) or view.address(end)}"
        way = self.prompts.pick(title, ways, self._text(notes))
        return way and f"travel {place} {way}"

    def choices(self) -> str:
        """All of a scene's choices, when the main screen has no room for them."""
        options = self.saved.game.options()
        shown = [o for o in options if o.verb not in BELONGINGS] + self.saved.game.out_of_reach()
        return self.prompts.pick("Choose", list(map(item, shown)))

    def portal(self) -> str:
        items = [*self._options("portal")[:_MOST_PLACES], Item("?", "An address…")]
        action = self.prompts.pick("Step through to", items)
        return self._typed("portal", "Address or name:") if action == "?" else action

    def rest(self) -> str:
        items = [*self._options("rest"), *self._options("camp"), Item("?", "Rest for some Marks…")]
        action = self.prompts.pick("Rest", items)
        return (
            self._typed("rest", "Marks (add 'unguarded' for no guard):")
            if action == "?"
            else action
        )

    def pack(self) -> str:
        sheet = [*self._text(status.sheet(self.view)), Text()]
        uses, drops = self._options("use", "take"), self._options("drop")
        action = self.prompts.pick(
            "Pack", [*uses, *[Item("?", "Drop something…")] * bool(drops)], sheet
        )
        return self.prompts.pick("Drop", drops) if action == "?" else action

    def threads(self) -> str:
        lines = list(status.threads(self.view)) or ["You have no leads, errands or debts."]
        if calls := self._options("call"):
            return self.prompts.pick("Favours", calls, [*self._text(lines), Text()])
        self.prompts.read([Text("Threads", "bold"), *self._text(lines)])
        return ""

    def map(self) -> str:
        view, console = self.view, self.look.console
        chart, middle = Chart.of_view(view), view.state.at
        while True:
            lettering = maps.Lettering(self.look)
            corners = maps.window(chart, middle, console.width, console.height - 6)
            lines = maps.far_off(chart, lettering, *corners)
            lines += maps.flow(lettering.legend(), console.width)[:2]
            names = maps.flow(maps.places(chart, middle), console.width)
            self.prompts.show((lines + names)[: console.height - 2])
            pans = {"up": "0 -3", "down": "0 3", "left": "-4 0", "right": "4 0"}
            message = "Whole hexes." + ("  Arrows pan." if corners != chart.corners else "")
            keys = {"q": BACK, "m": BACK, "escape": BACK, **pans}
            if not (pan := self.prompts.choose(message, [Item(BACK, "Back")], keys)):
                return ""
            (west, north), (east, south) = corners
            across, down = map(int, pan.split())
            middle = view.grid.centre(
                hexes.Hex((west + east + 1) // 2 + across, (north + south + 1) // 2 + down)
            )

    def journal(self, only: Filter | None = None) -> str:
        only = only or Filter(last_turns=_RECENT_TURNS)
        document = journals.of_save(self.saved, only)
        lines = plain.lines(document, self.look.console.width - 1)
        self.prompts.read([Text(line, STYLES[role]) for role, line in lines], from_end=True)
        return ""

    def search(self) -> str:
        words = self.prompts.text("Search the journal for:")
        return self.journal(Filter(words)) if words else ""

    def note(self) -> str:
        where = self.view.address(self.view.state.at)
        text = self.prompts.text(
            f"Note on {where} (@0304 first for elsewhere; + opens your editor):"
        )
        if text == "+":
            try:
                text = (click.edit("", extension=".md") or "").strip()
            except click.ClickException as error:
                self.prompts.read(self._text([f"{error.message}. Check $EDITOR."]))
                return ""
            finally:
                self.look.console.set_alt_screen(True)  # an editor may have left it
        return text and f"note {text}"

    def ask(self) -> str:
        question = self.prompts.text("Ask a yes-or-no question:")
        odds = self.view.rulebook.house.likelihoods
        items = [Item(name, name.capitalize(), f"{odds[name]}% yes") for name in odds]
        items.sort(key=lambda each: each.value != "even")
        likelihood = question and self.prompts.pick(question, items)
        return likelihood and f"ask {likelihood} {question}"

    def roll(self) -> str:
        return self._typed("roll", "Dice or table (2d6, Mood, Loot I):")

    def type(self) -> str:
        return self.prompts.text("Action:")

    def _typed(self, verb: str, message: str) -> str:
        words = self.prompts.text(message)
        return words and f"{verb} {words}"

    def settle(self) -> str:
        """Enter what a scene came to, when played by other rules."""
        name = status.pending(self.saved.game)
        items = [
            Item("resolve", "Nothing lost or gained"),
            Item("?", "Enter harm, loot and a note…"),
        ]
        if name in self.view.state.quests:
            items.append(Item("resolve lost", "It was not overcome"))
        if (action := self.prompts.pick(f"{name}: how did it go?", items)) != "?":
            return action
        answers = {
            "harm": self.prompts.text("Vitality lost:", lambda typed: number(typed, "harm")),
            "paid": self.prompts.text("Coin paid (5cp, 2sp):", self._check_purse),
            "loot": self.prompts.text("Loot (3sp, 2 Ration, a brass key):"),
            "note": self.prompts.text("Note:"),
        }
        return " ".join(["resolve", *(f"{key} {value}" for key, value in answers.items() if value)])

    def _check_purse(self, typed: str) -> None:
        if parse_money(typed) > self.view.party.purse:
            raise Refusal(f"Your purse holds only {money(self.view.party.purse)}.")

    def referee(self) -> str:
        return referee_page.ask(self.view, self.prompts)

    def help(self) -> str:
        """The keys, and the terms, which are too many for a list and so are laid out in rows."""
        terms = keyed([Item(term, term) for term in glossary.terms()])
        width, height = self.look.console.size
        names = (Text.assemble((each.key, "bold"), f" {each.label:<20}") for each in terms)
        keys, index = [*map(Text, _KEYS.split("\n")), Text()], maps.flow(names, width)
        if width < 80 or len(keys) + len(index) + 3 > height:
            self.prompts.read(self._text(" ".join(line.split()) for line in _KEYS.split("\n")))
            keys = []
        hotkeys = {each.key: each.value for each in terms} | {"escape": BACK}
        while True:
            self.prompts.show([*keys, *index, Text()])
            term = self.prompts.choose(
                "Press a term's key.", [Item(BACK, "Back", key="q")], hotkeys
            )
            if not term:
                return ""
            self.prompts.read(self._text([glossary.explain(term)]))
