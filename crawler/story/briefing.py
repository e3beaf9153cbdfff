"""A day laid out for a Referee to run from paper."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from crawler.content.wording import count
from crawler.state.entries import Entry
from crawler.story.captions import RESULTS, result_name
from crawler.story.document import Passage, is_quiet, secret_lines, split, steps_in, supplies_in
from crawler.story.english import listed
from crawler.story.tale import prose

_UNSAID = ("settled", "fatigue", "dawn", "light", "nightfall", "halt")
_READ_ALOUD = ("begin", "encounter", "special", "beat", "trade", "recursion", "quest", "note")
_ROLLS = ("wilds", "danger", "still")
_TABLE_ROLL = re.compile(r" \([^()]* -?\d+\)")
_NO_EFFECT = "nothing more"


def lay_out(entries: list[Entry], dice: bool) -> list[Passage]:
    passages = []
    for quiet, grouped in groupby(split(entries), lambda part: is_quiet(part, _UNSAID)):
        parts = list(grouped)
        if quiet and len(parts) > 1:
            passages.append(_quiet_going(parts, dice))
        else:
            passages += [_happening(part, dice) for part in parts]
    return [passage for passage in passages if passage.heading or passage.lines or passage.prose]


def spare(entries: list[Entry], dice: bool) -> list[Passage]:
    """Encounters that belong to no time or place."""
    starts = [n for n, entry in enumerate(entries) if entry.kind == "encounter"]
    return [
        _happening(entries[a:b], dice) for a, b in zip(starts, [*starts[1:], None], strict=False)
    ]


def _quiet_going(parts: list[list[Entry]], dice: bool) -> Passage:
    """Several steps under one heading. Only those with a roll need a line."""
    entries = [entry for part in parts for entry in part]
    moves = [entry for entry in entries if entry.kind == "move"]
    terrains = listed(list(dict.fromkeys(move.terrain.replace("-", " ") for move in moves)))
    lines = []
    for part, move in zip(parts, moves, strict=True):
        if rolls := [_roll(entry, dice, move.time) for entry in part if entry.kind in _ROLLS]:
            lines.append(" ".join([move.time, f"{move.at}.", *filter(None, rolls)]))
    way = f" ({', '.join(move.at for move in moves)})" if len(lines) < len(moves) else ""
    return Passage(entries, _read_aloud(entries), f"Quiet going through {terrains}{way}.", lines)


def _happening(entries: list[Entry], dice: bool) -> Passage:
    """The heading says where, what was rolled and what is met. The rest goes beneath."""
    passage = Passage(entries, _read_aloud(entries))
    heading = [_place(entry) for entry in entries if entry.kind == "move"]
    met = [entry.data["name"] for entry in entries if entry.kind == "encounter"]
    has_choices = False
    for before, entry in zip([None, *entries], entries, strict=False):
        if entry.kind in _ROLLS:
            heading.append(_roll(entry, dice, passage.time))
        elif entry.kind == "rest":
            heading.append(entry.detail and f"{entry.detail}.")
        elif entry.kind == "special":
            name = entry.data["name"]
            heading.append(f"{entry.data['tier'].capitalize()}:")
            heading.append("" if name in met else f"{name.upper()}.")
        elif entry.kind == "encounter":
            creature = _creature(entry, dice)
            if before and before.kind == "check":  # that check is the players' to make
                creature = creature.replace(", surprises you", "")
            (passage.lines if has_choices else heading).append(creature)
        elif entry.kind == "check" and before and before.kind == "still":
            check = f"{entry.data['skill'].capitalize()} {entry.data['target']}"
            passage.lines.append(f"Surprised unless the players make {check}")
        elif entry.detail and entry.kind not in ("move", *_UNSAID):
            _add(passage.lines, entry.detail)
        passage.lines += secret_lines(entry) + choices(entry)
        has_choices |= "choices" in entry.secret
    passage.heading = " ".join(filter(None, heading))
    return passage


def _add(lines: list[str], line: str) -> None:
    """Finds share a line."""
    if lines and lines[-1].startswith("Found: ") and line.startswith("Found: "):
        lines[-1] += f", {line.removeprefix('Found: ')}"
    else:
        lines.append(line)


def totals(entries: list[Entry], miles_a_step: float) -> str:
    """Where a log ends, and what it took to get there."""
    if not entries:
        return ""
    moves = [entry for entry in entries if entry.kind == "move"]
    eaten, burnt = supplies_in(entries)
    site = f" ({moves[-1].data['site']})" if moves and moves[-1].data["site"] else ""
    return (
        f"The log ends at {entries[-1].at}{site} on day {entries[-1].day}. In all: "
        f"{count(round(steps_in(entries) * miles_a_step), 'mile')}, {count(eaten, 'ration')} and "
        f"{count(burnt, 'torch', 'torches')}."
    )


def _read_aloud(entries: list[Entry]) -> str:
    told = (e for e in entries if e.kind in _READ_ALOUD or e.data.get("name") == "Distant sound")
    return prose(list(told))


def _place(move: Entry) -> str:
    site = f", {move.data['site']}" if move.data["site"] else ""
    road = {"road": " by road", "ford": ", fording a river"}.get(move.data["by"], "")
    return f"{move.at}, {move.terrain.replace('-', ' ')}{road}{site}."


def _roll(entry: Entry, dice: bool, time: str) -> str:
    """`time` is the one in the margin. A roll at any other says so."""
    data = entry.data
    when = "" if entry.time == time else f"At {entry.time}, "
    if entry.kind == "still":
        return entry.detail.removeprefix("Total " if dice else f"Total {data['total']}, ") + "."
    if entry.kind == "wilds":
        return f"{when}{entry.detail if dice else result_name(data['result'])}."
    told = entry.detail.removeprefix("Danger ") if dice else RESULTS[data["result"]]
    if data["result"] == "still":  # its own entry follows, and ends the sentence
        return when + told + ("" if dice else ":")
    return f"{when}{told}."


def _creature(entry: Entry, dice: bool) -> str:
    name = entry.data["name"]
    rest = entry.detail.removeprefix(name)
    met = name.upper() + (rest if dice else _TABLE_ROLL.sub("", rest, 1))
    return "; ".join(filter(None, [met, entry.data["activity"]])) + "."


def choices(entry: Entry) -> list[str]:
    """A scene's choices have a line each. A creature's, which are short, share one."""
    outline = entry.secret.get("choices", [])
    if outline and "step" not in outline[0]:
        talks = (f"If it talks: {choice['talk']}." for choice in outline if "talk" in choice)
        return [". ".join(map(_choice, outline)) + ".", *talks]
    if all(choice["step"] == 1 for choice in outline):
        return [f"{_choice(choice)}." for choice in outline]
    return list(_in_steps(outline))


def _in_steps(outline: list[dict[str, Any]]) -> Iterator[str]:
    for step, at_step in groupby(outline, lambda choice: choice["step"]):
        for letter, choice in enumerate(at_step, ord("a")):
            yield f"{step}{chr(letter)}. {_choice(choice)}."


def _choice(choice: dict[str, Any]) -> str:
    terms = ", ".join(filter(None, (choice.get("check"), choice["cost"])))
    told: str = choice["label"] + (f" ({terms})" if terms else "")
    if "failure" in choice and "step" not in choice:  # success is plain from the label
        spoils = f"; spoils: {choice['spoils']}" if "spoils" in choice else ""
        return f"{told[:-1]}; fail: {choice['failure']}{spoils})"
    if "failure" in choice:
        return f"{told}: {choice['success']}; on a failure, {choice['failure']}"
    return (
        told if choice.get("success", _NO_EFFECT) == _NO_EFFECT else f"{told}: {choice['success']}"
    )
