"""Asking the player, through questionary. Ctrl-C and Ctrl-D always raise, and so quit."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, Final

import questionary
from prompt_toolkit import Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent, merge_key_bindings
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, Window
from questionary.prompts.common import InquirerControl
from rich.cells import cell_len, set_cell_size
from rich.text import Text

from crawler.export.plain import wrap
from crawler.present.screens import MenuItem
from crawler.terminal.look import Look

RESIZED: Final = "resized"
"""A key of sorts: the terminal has changed its size."""
_MARGIN: Final = 7
"""Columns for the pointer and the key."""
_NAMED_KEYS: Final = ("up", "down", "left", "right", "pageup", "pagedown", "space", "tab", "escape")
_ESCAPE_WAITS: Final = 0.05
"""Seconds, to see if it begins an arrow key."""
_STYLE: Final = questionary.Style(
    [
        ("question", "nobold"),
        ("pointer", "bold"),
        ("key", "bold"),
        ("hint", "fg:ansibrightblack"),
        ("answer", "fg:default nobold"),
    ]
)


def rows(items: Sequence[MenuItem], width: int) -> list[tuple[str, str]]:
    """Each item's label and hint, wrapped to fit. Hints line up in a column where they can."""
    room, hinted = max(20, width - _MARGIN), [item for item in items if item.hint]
    spare = room - 2 - max((cell_len(item.hint) for item in hinted), default=0)
    column = min(max((cell_len(item.label) for item in hinted), default=0), max(spare, room // 4))
    laid_out = []
    for item in items:
        label = (
            set_cell_size(item.label, max(column, cell_len(item.label)))
            if item.hint
            else item.label
        )
        hang = " " * (column + 2)
        text = "\n".join(wrap(f"{label}  {item.hint}".rstrip(), room, hang)).replace(
            "\n", "\n" + " " * (_MARGIN - 1)
        )
        laid_out.append((text[: len(label)], text[len(label) :]))
    return laid_out


def height_of(items: Sequence[MenuItem], width: int) -> int:
    return sum(1 + (label + hint).count("\n") for label, hint in rows(items, width))


class _Menu:
    """questionary's list, under keys that answer at once: its own shortcuts wait for Enter.

    One serves every turn, since to build an application takes longer than to play one.
    """

    def __init__(self, **streams: Any) -> None:
        self._heading, self._list = FormattedTextControl(), Window(dont_extend_height=True)
        self._answers: Mapping[str, str | None] = {}
        keys = KeyBindings()
        for name in _NAMED_KEYS:
            keys.add(name, eager=True)(partial(self._press, name))
        keys.add("<any>")(lambda event: self._press(event.data, event))
        keys.add("enter", eager=True)(self._take)
        keys.add("c-c", eager=True)(lambda event: event.app.exit(exception=KeyboardInterrupt))
        keys.add("c-d", eager=True)(lambda event: event.app.exit(exception=EOFError))
        heading = Window(self._heading, dont_extend_height=True, wrap_lines=True)
        self._application = Application[str | None](
            Layout(HSplit([heading, self._list])),
            _STYLE,
            key_bindings=keys,
            erase_when_done=True,
            before_render=self._watch_size,
            **streams,
        )
        self._application.ttimeoutlen = _ESCAPE_WAITS

    def ask(
        self, message: str, choices: InquirerControl, answers: Mapping[str, str | None]
    ) -> str | None:
        self._heading.text, self._answers = f" {message}", answers
        self._list.content = self._choices = choices
        self._size = self._application.output.get_size()
        return self._application.run()

    def _press(self, key: str, event: KeyPressEvent) -> None:
        if key in self._answers:
            event.app.exit(result=self._answers[key])
        elif key == "down":
            self._choices.select_next()
        elif key == "up":
            self._choices.select_previous()

    def _take(self, event: KeyPressEvent) -> None:
        [answer] = self._choices.get_pointed_at().value or [None]
        event.app.exit(result=answer)

    def _watch_size(self, application: Application[str | None]) -> None:
        is_resized = application.output.get_size() != self._size
        if is_resized and RESIZED in self._answers and not application.is_done:
            application.exit(result=self._answers[RESIZED])


class Prompts:
    def __init__(self, look: Look, **streams: Any) -> None:
        """`streams` are prompt_toolkit's `input` and `output`, if not the terminal's."""
        self.look, self._streams, self._chooser = look, streams, _Menu(**streams)

    def show(self, lines: Sequence[Text]) -> None:
        """Draw over the whole screen."""
        with self.look.console:
            self.look.console.clear()
            for line in lines:
                self.look.print(line)

    def choose(
        self,
        message: str,
        items: Sequence[MenuItem],
        keys: Mapping[str, str | None],
        pointed: str = "",
    ) -> str | None:
        """A menu that acts on one key, or on the arrows and Enter. An empty `id` gives None."""
        words, hint_style = self.look.words, "class:hint" if self.look.colour else ""
        choices = [
            questionary.Choice(
                [
                    ("class:key", f"{item.key or ' '}  "),
                    ("", words(label)),
                    (hint_style, words(hint)),
                ],
                value=[item.id],  # in a list, since questionary takes "" to mean the title
            )
            for item, (label, hint) in zip(items, rows(items, self.look.console.width), strict=True)
        ]
        first = next((each for each in choices if pointed and each.value == [pointed]), None)
        listed = InquirerControl(
            choices, pointer=words("»"), use_indicator=False, initial_choice=first
        )
        keys = {**keys, **{item.key: item.id for item in items if item.key}}
        return self._chooser.ask(words(message), listed, keys) or None

    def text(self, message: str, typed: str = "") -> str:
        """A line of text, of which some may be `typed` already. Escape gives none."""
        question = questionary.text(
            self.look.words(message), typed, qmark="", style=_STYLE, **self._streams
        )
        keys, application = KeyBindings(), question.application
        keys.add("escape", eager=True)(lambda event: event.app.exit(result=""))
        keys.add("c-d", eager=True)(lambda event: event.app.exit(exception=EOFError))
        application.key_bindings = merge_key_bindings([application.key_bindings or keys, keys])
        application.ttimeoutlen = _ESCAPE_WAITS
        return str(question.unsafe_ask()).strip()
