"""A day laid out as a traveller's tale."""

from collections.abc import Iterable
from itertools import groupby

from crawler.state.entries import Entry
from crawler.story.document import (
    Passage,
    ToldByDetail,
    is_distant_sound,
    is_quiet,
    secret_lines,
    split,
)
from crawler.story.writer import STRETCH


def lay_out(entries: list[Entry], dice: bool, is_whole: bool = True) -> list[Passage]:
    """Unless it `is_whole`, these are only some of a day's entries, and each keeps its own time."""
    passages = []
    runs = (
        [entries] if is_whole else [list(g) for _, g in groupby(entries, lambda e: (e.hour, e.at))]
    )
    for quiet, grouped in groupby((part for run in runs for part in split(run)), is_quiet):
        parts = list(grouped)
        together = [entry for part in parts for entry in part]
        stretch = next((entry.stretch for entry in together if entry.stretch), "")
        if is_whole and quiet and stretch and len(parts) >= STRETCH:
            # Only what matters later is told of a quiet stretch.
            kept = [
                e.text
                for e in together
                if e.text and not e.filler and (e.kind == "weather" or is_distant_sound(e))
            ]
            passages.append(
                Passage(together, " ".join([stretch, *kept]), lines=_lines(together, dice))
            )
        else:
            tell = story if is_whole and not quiet else _one_step if is_whole else prose
            passages += [Passage(part, tell(part), lines=_lines(part, dice)) for part in parts]
    return [passage for passage in passages if passage.prose or passage.lines]


def story(entries: list[Entry], with_choices: bool = True) -> str:
    """What matters of some entries, and what the player chose in their scenes."""
    texts = []
    for entry in entries:
        texts += [f"» {entry.chosen}"] if entry.chosen and entry.in_scene and with_choices else []
        texts += [] if entry.filler else [entry.text]
    return _joined(texts)


def _one_step(entries: list[Entry]) -> str:
    return prose([entry for entry in entries if entry.kind == "move" or not entry.filler])


def prose(entries: list[Entry]) -> str:
    return _joined(entry.text for entry in entries)


def _joined(texts: Iterable[str]) -> str:
    """A user's row may lack its full stop, and gets one if more follows."""
    *earlier, last = list(filter(None, texts)) or [""]
    return " ".join([*(f"{text}." if text[-1].isalnum() else text for text in earlier), last])


def _lines(entries: list[Entry], dice: bool) -> list[str]:
    """One line for each step: its rolls and their consequences."""
    lines: list[list[str]] = []
    for entry in entries:
        if entry.detail and (dice or isinstance(entry.event, ToldByDetail)):
            if not lines or entry.kind == "move":
                lines.append([])
            lines[-1].append(entry.detail)
        if secrets := secret_lines(entry):
            lines += [secrets, []]
    return [" · ".join(line) for line in lines if line]
