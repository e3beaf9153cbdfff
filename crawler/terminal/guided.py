"""Showing screens on a terminal, and taking their answers from the keys."""

from collections.abc import Iterable, Sequence
from typing import Final, TypeVar

import click
from msgspec.structs import replace
from rich.text import Text

from crawler.export import plain
from crawler.present.maps import MapData
from crawler.present.screens import KEYS, Dialogue, MenuItem, Screen, Session
from crawler.story.document import TextLine
from crawler.terminal import maps
from crawler.terminal.prompts import RESIZED, Prompts, height_of
from crawler.terminal.screen import MainScreen

T = TypeVar("T")

_STYLES: Final = {"title": "bold", "day": "bold", "heading": "bold", "dice": "dim"}
_BACK: Final = MenuItem("", "Back", key="q")
_PANS: Final = {"up": (0, -3), "down": (0, 3), "left": (-4, 0), "right": (4, 0)}


class Terminal(Prompts):
    def run(self, dialogue: Dialogue[T]) -> T | None:
        session = Session(dialogue)
        while session.screen:
            session.answer(self.answer(session.screen))
        return session.result

    def answer(self, screen: Screen) -> str | None:
        if screen.prompt:
            return self._form(screen)
        if screen.panel:
            return self._main(screen)
        if screen.items:
            return self._menu(screen.title, screen.items, self._text(screen.lines, "  "))
        if screen.map:
            self._pan(screen.title, screen.map)
        elif screen.title:
            self._read([Text(screen.title, "bold"), *self._text(screen.lines, "  ")])
        else:
            self._read(self._text(screen.lines), screen.from_end)
        return None

    def _text(self, lines: Iterable[TextLine], hang: str = "") -> list[Text]:
        wrapped = plain.wrapped(lines, self.look.console.width - 1, hang)
        return [Text(line.text, _STYLES.get(line.role, "")) for line in wrapped]

    def _main(self, screen: Screen) -> str | None:
        keys = {item.key: item.id for item in screen.shortcuts + screen.items if item.key}
        page = 10**9 if screen.is_old else 0
        while True:
            layout = MainScreen(screen, self.look)
            page = min(page, last := len(layout.pages) - 1)
            self.show(layout.lines(page))
            turning = {"b": "/back", "space": "/on", "tab": "/last", RESIZED: RESIZED}
            items = (
                layout.items
                if page == last
                else [MenuItem("/on", "Read on", "or Tab, to skip ahead")]
            )
            # The key of a choice that is not on the screen only brings it there.
            unseen = {
                item.key: "/choices" if page == last else "/last"
                for item in screen.items
                if item.key and item not in items and (page < last or item.key.isdigit())
            }
            answer = self.choose(layout.bar, items, turning | keys | unseen, screen.pointed)
            if answer == "/choices":
                answer = self._menu("Choose", [replace(i, key="") for i in screen.items]) or RESIZED
            if answer not in turning.values():
                return answer
            page = max(0, page + {"/back": -1, "/on": 1, "/last": last}.get(answer or "", 0))

    def _menu(
        self, title: str, items: Sequence[MenuItem], above: Sequence[Text] = ()
    ) -> str | None:
        """Items that are too many for a list, and have no hints, are laid out in rows."""
        (width, height), heading = self.look.console.size, [Text(title, "bold")]
        items = [replace(item, key=item.key or KEYS[n : n + 1]) for n, item in enumerate(items)]
        keys: dict[str, str | None] = {item.key: item.id for item in items if item.key}
        if len(items) > height - 4 and not any(item.hint for item in items):
            names = (Text.assemble((item.key, "bold"), f" {item.label:<20}") for item in items)
            heading, items = [*heading, *maps.flow(names, width)], []
        if above and len(above) + len(heading) + height_of(items, width) + 3 > height:
            self._read(above)
            above = ()
        self.show([*above, *([Text()] if above else []), *heading])
        return self.choose("", [*items, _BACK], keys | {"escape": None})

    def _read(self, lines: Sequence[Text], from_end: bool = False) -> None:
        """Page through some lines."""
        rows = max(3, self.look.console.height - 3)
        last = max(0, len(lines) - rows)
        top = last if from_end else 0
        while True:
            self.show(lines[top : top + rows])
            move = MenuItem("on", "Read on") if top < last else MenuItem("", "Close")
            keys = {"q": None, "escape": None, "space": move.id, "b": "back"}
            keys |= {"pageup": "back", "pagedown": "on", "up": "back", "down": "on"}
            way = self.choose("space page on  b page back  q close" if last else "", [move], keys)
            if way is None:
                return
            top = min(last, top + rows) if way == "on" else max(0, top - rows)

    def _pan(self, title: str, data: MapData) -> None:
        column, row = data.middle
        while True:
            (width, height), lettering = self.look.console.size, maps.Lettering(self.look, data)
            (west, north), (east, south) = corners = maps.window(
                data, column, row, width, height - 6
            )
            lines = (
                maps.far_off(data, lettering, *corners) + maps.flow(lettering.legend(), width)[:2]
            )
            self.show((lines + maps.flow(map(Text, data.places), width))[: height - 2])
            message = f"{title}." + ("  Arrows pan." if corners != data.corners else "")
            keys = {"q": None, "m": None, "escape": None} | {key: key for key in _PANS}
            if not (way := self.choose(message, [MenuItem("", "Back")], keys)):
                return
            column, row = (
                (west + east + 1) // 2 + _PANS[way][0],
                (north + south + 1) // 2 + _PANS[way][1],
            )

    def _form(self, screen: Screen) -> str | None:
        """It is asked beneath whatever is on the screen."""
        notice = "+ opens your editor." if screen.is_long_text else screen.notice
        for line in self._text([*screen.lines, *([TextLine("dice", notice)] if notice else [])]):
            self.look.print(line)
        typed = self.text(screen.prompt, screen.typed)
        if typed != "+" or not screen.is_long_text:
            return typed
        try:
            return click.edit("", extension=".md")
        except click.ClickException as error:
            self._read([Text(f"{error.message}. Check $EDITOR.")])
            return None
        finally:
            self.look.console.set_alt_screen(True)  # an editor may have left it
