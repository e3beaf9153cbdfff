"""Asking the player, through questionary. Ctrl-C and Ctrl-D always raise, and so quit."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Final, NamedTuple

import questionary
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent, merge_key_bindings
from rich.cells import cell_len, set_cell_size
from rich.text import Text

from crawler.base.dice import Ask, parse_faces
from crawler.base.errors import Refusal
from crawler.base.tables import short_name
from crawler.terminal.look import Look

BACK: Final = ""
RESIZED: Final = "resized"
"""A key of sorts: the terminal has changed its size."""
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
    """Give a key to each item that has none, for as long as there are keys."""
    return [item._replace(key=item.key or _KEYS[n : n + 1]) for n, item in enumerate(items)]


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

    def choose(
        self, message: str, items: Sequence[Item], hotkeys: Mapping[str, str], pointed: str = ""
    ) -> str:
        """A menu that acts on one key, or on the arrows and Enter."""
        words, width = self.look.words, self.look.console.width
        # Hints line up in a column, as far to the left as the longest of them needs.
        hinted = [item for item in items if item.hint]
        spare = width - 9 - max((cell_len(item.hint) for item in hinted), default=0)
        column = min(max((cell_len(item.label) for item in hinted), default=0), spare)
        choices = []
        for item in items:
            label = _cut(item.label, width - 7)
            label = set_cell_size(label, max(column, cell_len(label)))
            hint = _cut(f"  {item.hint}", width - 7 - cell_len(label))
            title = [("class:key", f"{item.key or ' '}  "), ("", words(label))]
            title.append(("class:hint" * self.look.colour, words(hint)))
            # The value is in a list, since questionary takes "" to mean the title.
            choices.append(questionary.Choice(title, value=[item.value]))
        question = questionary.select(
            words(_cut(message, width - 4)),
            choices,
            default=next((each for each in choices if each.value == [pointed]), None)
            if pointed
            else None,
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

    def pick(
        self, title: str, items: Sequence[Item], above: Sequence[Text] = (), back: str = "Back"
    ) -> str:
        """A menu on a screen of its own. Returns BACK if the player backs out."""
        self.show([*above, Text(title, "bold")])
        items = [*keyed(items), Item(BACK, back, key="q")]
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
            moves = [Item("on", "Read on")] if top < last else [Item(BACK, "Close")]
            keys = {"q": BACK, "escape": BACK, "space": moves[0].value, "b": "back"}
            keys |= {"pageup": "back", "pagedown": "on", "up": "back", "down": "on"}
            move = self.choose("space page on  b page back  q close" if last else "", moves, keys)
            if move == BACK:
                return
            top = min(last, top + rows) if move == "on" else max(0, top - rows)

    def dice(self, so_far: Callable[[], list[str]]) -> Ask:
        """Asks for each roll of one turn, having shown what came of those before it."""
        asking, shown = True, 0

        def ask(number: int, sides: int, name: str) -> list[int]:
            nonlocal asking, shown
            for caption in so_far()[shown:] if asking else ():
                self.look.print(Text(caption, "dim"))
                shown += 1

            def check(typed: str) -> None:
                faces = [] if typed.strip() == "*" else parse_faces(typed)
                if faces and (len(faces) != number or not all(1 <= f <= sides for f in faces)):
                    many = f"{number} faces, with spaces between," if number > 1 else "a face"
                    raise Refusal(f"Give {many} from 1 to {sides}.")

            wyrd = ", Wyrd die first" if name == "Danger" and number > 1 else ""
            roll = f"{number if number > 1 else ''}d{sides} for {short_name(name)}{wyrd}"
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

    for key in answers.keys() - {RESIZED}:
        keys.add(key, eager=True)(answer_with(answers[key]))
    keys.add("c-d", eager=True)(lambda event: event.app.exit(exception=EOFError))
    application = question.application
    application.key_bindings = merge_key_bindings([application.key_bindings or KeyBindings(), keys])
    application.ttimeoutlen = 0.05  # how long Escape waits to see if it begins an arrow key
    size = application.output.get_size()

    def watch_size(_: object) -> None:
        if RESIZED in answers and application.output.get_size() != size and not application.is_done:
            application.exit(result=answers[RESIZED])

    application.before_render += watch_size
    return question.unsafe_ask()
