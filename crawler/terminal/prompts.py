"""Asking the player, through questionary. Ctrl-C and Ctrl-D always raise, and so quit."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Final

import questionary
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent, merge_key_bindings
from rich.cells import cell_len, set_cell_size
from rich.text import Text

from crawler.export.plain import wrap
from crawler.present.screens import MenuItem
from crawler.terminal.look import Look

RESIZED: Final = "resized"
"""A key of sorts: the terminal has changed its size."""
_MARGIN: Final = 7
"""Columns for the pointer and the key."""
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
        question = questionary.select(
            words(message),
            choices,
            default=next((each for each in choices if pointed and each.value == [pointed]), None),
            qmark="",
            pointer=words("»"),
            instruction=" ",
            style=_STYLE,
            use_jk_keys=False,
            erase_when_done=True,
            **self._streams,
        )
        keys = {**keys, **{item.key: item.id for item in items if item.key}}
        return _ask(question, {key: [value] for key, value in keys.items()})[0] or None

    def text(self, message: str, typed: str = "") -> str:
        """A line of text, of which some may be `typed` already. Escape gives none."""
        question = questionary.text(
            self.look.words(message), typed, qmark="", style=_STYLE, **self._streams
        )
        return str(_ask(question, {"escape": ""})).strip()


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
