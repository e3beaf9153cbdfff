"""Asking the player, through questionary. Ctrl-C and Ctrl-D always raise, and so quit."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Final, NamedTuple

import questionary
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent, merge_key_bindings
from rich.cells import cell_len, set_cell_size
from rich.text import Text

from crawler.dice import parse_faces
from crawler.errors import Refusal
from crawler.terminal.look import Look

BACK: Final = ""
_KEYS: Final = "123456789abcdefghijklmnoprstuvwxyz"
_STYLE: Final = questionary.Style(
    [
        ("question", "nobold"),
        ("pointer", "bold"),
        ("key", "bold"),
        ("hint", "fg:ansibrightblack"),
        ("answer", "fg:default nobold"),
    ]
)


class Item(NamedTuple):
    value: str
    label: str
    hint: str = ""
    key: str = ""


def keyed(items: Sequence[Item]) -> list[Item]:
    """Give each item a key, for as long as there are keys."""
    return [item._replace(key=_KEYS[n : n + 1]) for n, item in enumerate(items)]


class Prompts:
    def __init__(self, look: Look, **streams: Any) -> None:
        """`streams` are prompt_toolkit's `input` and `output`, if not the terminal's."""
        self.look, self._streams = look, streams

    def show(self, lines: Sequence[Text]) -> None:
        """Draw over the whole screen."""
        with self.look.console:
            self.look.console.clear()
            for line in lines:
                self.look.print(line)

    def choose(self, message: str, items: Sequence[Item], hotkeys: Mapping[str, str]) -> str:
        """A menu that acts on one key, or on the arrows and Enter."""
        words, width = self.look.words, self.look.console.width
        labels = min(max(cell_len(item.label) for item in items), 36, max(8, width - 8))
        choices = [
            questionary.Choice(
                [
                    ("class:key", f"{item.key or ' '}  "),
                    ("", words(set_cell_size(item.label, labels) if item.hint else item.label)),
                    (
                        "class:hint" * self.look.colour,
                        words(_cut(f"  {item.hint}", width - labels - 7)),
                    ),
                ],
                value=[item.value],  # in a list, since questionary takes "" to mean the title
            )
            for item in items
        ]
        question = questionary.select(
            words(_cut(message, width - 4)),
            choices,
            qmark="",
            pointer=words("»"),
            instruction=" ",
            style=_STYLE,
            use_jk_keys=False,
            erase_when_done=True,
            **self._streams,
        )
        keys = {**hotkeys, **{item.key: item.value for item in items if item.key}}
        return str(_ask(question, {key: [value] for key, value in keys.items()})[0])

    def pick(self, title: str, items: Sequence[Item], above: Sequence[Text] = ()) -> str:
        """A menu on a screen of its own. Returns BACK if the player backs out."""
        self.show([*above, Text(title, "bold")])
        items = [*keyed(items), Item(BACK, "Back", key="q")]
        return self.choose("", items, {"escape": BACK})

    def text(self, message: str, check: Callable[[str], object] = str) -> str:
        """A line of text, asked for again until `check` does not refuse it. Escape gives ""."""

        def validate(typed: str) -> bool | str:
            try:
                check(typed) if typed.strip() else None
            except Refusal as error:
                return str(error)
            return True

        question = questionary.text(
            self.look.words(message),
            qmark="",
            style=_STYLE,
            validate=validate,
            validate_while_typing=False,
            **self._streams,
        )
        return str(_ask(question, {"escape": ""})).strip()

    def read(self, lines: Sequence[Text], from_end: bool = False) -> None:
        """Page through some lines."""
        rows = max(3, self.look.console.height - 3)
        last = max(0, len(lines) - rows)
        top = last if from_end else 0
        while True:
            self.show(lines[top : top + rows])
            moves = [Item("on", "Read on")] if top < last else [Item(BACK, "Back")]
            keys = {"q": BACK, "escape": BACK, "space": moves[0].value, "b": "back"}
            keys |= {"pageup": "back", "pagedown": "on", "up": "back", "down": "on"}
            move = self.choose("space on  b back  q close" if last else "", moves, keys)
            if move == BACK:
                return
            top = min(last, top + rows) if move == "on" else max(0, top - rows)

    def dice(self) -> Callable[[int, int, str], list[int]]:
        """Asks for each roll of one turn."""
        asking = True

        def ask(number: int, sides: int, name: str) -> list[int]:
            nonlocal asking

            def check(typed: str) -> None:
                faces = [] if typed.strip() == "*" else parse_faces(typed)
                if faces and (len(faces) != number or not all(1 <= f <= sides for f in faces)):
                    raise Refusal(f"Give {number} from 1 to {sides}, with spaces between.")

            wyrd = ", Wyrd die first" if name == "Danger" and number > 1 else ""
            roll = f"{number if number > 1 else ''}d{sides} for {name.rpartition('#')[2]}{wyrd}"
            typed = self.text(f"{roll} (Enter rolls it, * the rest):", check) if asking else ""
            asking = asking and typed != "*"
            return parse_faces(typed) if asking else []

        return ask


def _cut(text: str, width: int) -> str:
    text = text.rstrip()
    return text if cell_len(text) <= width else set_cell_size(text, max(0, width - 1)) + "…"


def _ask(question: questionary.Question, answers: Mapping[str, object]) -> Any:
    """Ask, with keys that answer at once: questionary's own shortcuts wait for Enter."""
    keys = KeyBindings()

    def answer_with(value: object) -> Callable[[KeyPressEvent], None]:
        return lambda event: event.app.exit(result=value)

    for key, value in answers.items():
        keys.add(key, eager=True)(answer_with(value))
    keys.add("c-d", eager=True)(lambda event: event.app.exit(exception=EOFError))
    application = question.application
    application.key_bindings = merge_key_bindings([application.key_bindings or KeyBindings(), keys])
    application.ttimeoutlen = 0.05  # how long Escape waits to see if it begins an arrow key
    return question.unsafe_ask()
