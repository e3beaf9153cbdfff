"""A day laid out for a Referee to run from paper."""

from itertools import groupby
from typing import Any

from crawler.journal.chronicle import QUIET
from crawler.journal.english import listed
from crawler.journal.entry import Entry
from crawler.reports.document import Passage, split

_UNSAID = ("settled", "fatigue", "dawn", "light", "nightfall", "halt")
_READ_ALOUD = ("begin", "encounter", "special", "beat", "trade", "recursion", "quest", "end")
_IN_HEADING = ("move", "danger", "wilds", "rest")


def lay_out(entries: list[Entry], dice: bool) -> list[Passage]:
    passages = []
    for quiet, parts in groupby(split(entries), _is_quiet):
        if quiet:
            passages.append(_quiet_going(list(parts), dice))
        else:
            passages += [_happening(part, dice) for part in parts]
    return [passage for passage in passages if passage.heading or passage.lines or passage.prose]


def _is_quiet(part: list[Entry]) -> bool:
    walked = any(entry.kind == "move" and not entry.data["site"] for entry in part)
    return walked and all(entry.kind in QUIET or entry.kind in _UNSAID for entry in part)


def _quiet_going(parts: list[list[Entry]], dice: bool) -> Passage:
    entries = [entry for part in parts for entry in part]
    terrains = dict.fromkeys(entry.terrain for entry in entries if entry.kind == "move")
    lines = []
    for part in parts:
        move = next(entry for entry in part if entry.kind == "move")
        rolls = [
            _short(entry, dice) for entry in part if entry.kind in ("wilds", "danger", "still")
        ]
        lines.append(" ".join([move.time, move.at, *rolls]).rstrip())
    if not any(entry.kind in ("wilds", "danger") for entry in entries):
        lines = [", ".join(lines)]
    heard = [entry.text for entry in entries if entry.data.get("name") == "Distant sound"]
    heading = f"Quiet going through {listed([name.replace('-', ' ') for name in terrains])}."
    return Passage(entries, " ".join(heard), heading, lines)


def _short(entry: Entry, dice: bool) -> str:
    if not dice and entry.kind != "rest":
        return f"{entry.data.get('name') or entry.detail.rpartition(', ')[2]}."
    if entry.kind == "still":
        return f"{entry.data['total']}, {entry.data['name']}."
    if entry.kind == "danger":
        return entry.detail.removeprefix("Danger ") + (
            "" if entry.data["result"] == "still" else "."
        )
    return f"{entry.detail}."


def _happening(entries: list[Entry], dice: bool) -> Passage:
    heading, lines = list[str](), list[str]()
    for entry in entries:
        if entry.kind == "move":
            site = f", {entry.data['site']}" if entry.data["site"] else ""
            road = " by road" if entry.data["by"] == "road" else ""
            heading.append(f"{entry.at}, {entry.terrain.replace('-', ' ')}{road}{site}.")
        elif entry.kind in ("danger", "still") or (entry.kind in _IN_HEADING and entry.detail):
            heading.append(_short(entry, dice))
        elif entry.kind in ("encounter", "special") and not lines:
            what, *lines = _particulars(entry)
            heading.append(f"{what}.")
        elif entry.kind not in _UNSAID:
            lines += _particulars(entry)
    told = (
        e.text for e in entries if e.kind in _READ_ALOUD or e.data.get("name") == "Distant sound"
    )
    return Passage(entries, " ".join(filter(None, told)), " ".join(heading), lines)


def spare(entries: list[Entry], dice: bool) -> list[Passage]:
    """Encounters that belong to no time or place."""
    starts = [n for n, entry in enumerate(entries) if entry.kind == "encounter"]
    return [
        _happening(entries[a:b], dice) for a, b in zip(starts, [*starts[1:], None], strict=False)
    ]


def _particulars(entry: Entry) -> list[str]:
    data, lines = entry.data, [entry.detail] if entry.detail else []
    if entry.kind == "encounter":
        more = [data["activity"], data["intent"] and f"if it talks: {data['intent']}"]
        shouted = entry.detail.replace(data["name"], data["name"].upper(), 1)
        lines = ["; ".join(filter(None, [shouted, *more]))]
    elif entry.kind == "special":
        lines = [f"{data['tier'].capitalize()}: {data['name'].upper()}"]
    elif entry.kind == "check":
        lines = [f"Surprised unless the players make {data['skill'].capitalize()} {data['target']}"]
    if "secret" in entry.secret:
        lines.append(f"Referee only: it leads to {entry.secret['secret']}")
    return lines + _choices(entry.secret.get("choices", []))


def _choices(outline: list[dict[str, Any]]) -> list[str]:
    """A scene's choices have a line each. A creature's, which are short, share one."""
    if outline and "step" not in outline[0]:
        return [". ".join(map(_choice, outline)) + "."]
    numbered = any(choice["step"] > 1 for choice in outline)
    return [(f"{each['step']}) " if numbered else "") + _choice(each) + "." for each in outline]


def _choice(choice: dict[str, Any]) -> str:
    terms = ", ".join(filter(None, (choice.get("check"), choice["cost"])))
    told = choice["label"] + (f" ({terms})" if terms else "")
    if "failure" in choice and "step" not in choice:  # success is plain from the label
        spoils = f"; spoils: {choice['spoils']}" if "spoils" in choice else ""
        return f"{told[:-1]}; fail: {choice['failure']}{spoils})"
    if "failure" in choice:
        return f"{told}: {choice['success']}; on a failure, {choice['failure']}"
    return f"{told}: {choice['success']}" if "success" in choice else told
