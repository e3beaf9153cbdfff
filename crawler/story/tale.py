"""A day laid out as a traveller's tale."""

from itertools import groupby

from crawler.state.entries import Entry
from crawler.story.document import TOLD_BY_DETAIL, Passage, is_quiet, secret_lines, split
from crawler.story.writer import STRETCH


def lay_out(
    entries: list[Entry], dice: bool, fold: bool = True, referee: bool = False
) -> list[Passage]:
    """Without `fold` these are only some of a day's entries, and each keeps its own time."""
    passages = []
    together = (
        [entries] if fold else (list(g) for _, g in groupby(entries, lambda e: (e.hour, e.at)))
    )
    for quiet, grouped in groupby((part for each in together for part in split(each)), is_quiet):
        parts = list(grouped)
        whole = [entry for part in parts for entry in part]
        stretch = next((e.data["stretch"] for e in whole if "stretch" in e.data), "")
        if fold and quiet and stretch and len(parts) >= STRETCH:
            kept = [entry.text for entry in whole if _outlasts(entry)]
            passages.append(
                Passage(whole, " ".join([stretch, *kept]), lines=_lines(whole, dice, referee))
            )
        else:
            passages += [
                Passage(part, prose(part), lines=_lines(part, dice, referee)) for part in parts
            ]
    return [passage for passage in passages if passage.prose or passage.lines]


def prose(entries: list[Entry]) -> str:
    """A user's row may lack its full stop, and gets one if more follows."""
    *earlier, last = [entry.text for entry in entries if entry.text] or [""]
    return " ".join([*(f"{text}." if text[-1].isalnum() else text for text in earlier), last])


def _outlasts(entry: Entry) -> bool:
    """Whether something in a quiet stretch matters later, and so must be told."""
    return bool(entry.text) and (
        entry.kind == "weather" or entry.data.get("name") == "Distant sound"
    )


def _lines(entries: list[Entry], dice: bool, referee: bool) -> list[str]:
    """One line for each step: its rolls and their consequences."""
    lines: list[list[str]] = []
    for entry in entries:
        if entry.detail and (dice or entry.kind in TOLD_BY_DETAIL):
            if not lines or entry.kind == "move":
                lines.append([])
            lines[-1].append(entry.detail)
        if referee and (secrets := secret_lines(entry)):
            lines += [secrets, []]
    return [" · ".join(line) for line in lines if line]
