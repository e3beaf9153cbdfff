"""A document in Lonelog 1.6, a Markdown notation for solo play."""

import re
from collections.abc import Iterator
from datetime import date

from crawler.journal.entry import Entry
from crawler.reports.document import CREDIT, Document, Passage
from crawler.reports.markdown import escape, front_matter

_RULESETS = {"sigil": "Sigil", "wilds": "Wilds", "both": "Sigil and Wilds"}
_THREAD_STATES = {"opened": "Open", "urged": "Open", "cold": "Abandoned", "lost": "Abandoned"}
_ACTIONS = ("move", "rest")
_DICE = ("danger", "wilds", "check")


def write(document: Document) -> str:
    return "\n\n".join(_blocks(document)) + "\n"


def _blocks(document: Document) -> Iterator[str]:
    """A session is a day of play in the real world, and a scene is a passage."""
    dates = [entry.played_at[:10] for entry in document.entries if entry.played_at]
    yield front_matter(
        title=document.title,
        ruleset=_RULESETS[document.crawl.campaign.settings.procedure],
        start_date=dates[0] if dates else date.today().isoformat(),
    )
    yield f"# {escape(document.title)}"
    yield from map(escape, document.preface)
    session, played, scene = 0, None, 0
    for day in document.days:
        for passage in day.passages:
            if (when := passage.entries[0].played_at[:10]) != played:
                session, played = session + 1, when
                yield f"## Session {session}"
            scene += 1
            yield f"### S{scene} *Day {day.number}, {passage.time}, {passage.at}*"
            yield from _scene(passage, document)
    for terrain, passages in document.spares.items():
        yield f"## Spare encounters: {escape(terrain)}"
        for passage in passages:
            yield from _scene(passage, document)
    yield f"*{escape(CREDIT)}*"


def _scene(passage: Passage, document: Document) -> Iterator[str]:
    notation = [line for entry in passage.entries for line in _notation(entry, document.dice)]
    if notation:
        body = "\n".join(" ".join(line.split()) for line in notation)
        fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", body)))
        yield f"{fence}lonelog\n{body}\n{fence}"
    if passage.prose:
        yield escape(passage.prose)
    if any("choices" in entry.secret for entry in passage.entries) and document.referee:
        yield "\n".join(f"- {escape(line)}" for line in passage.lines)


def _tag(kind: str, *parts: object) -> str:
    names = (re.sub(r"[|\]\[]", " ", str(part)) for part in parts if part)
    return f"[{kind}:{'|'.join(names)}]"


def _notation(entry: Entry, dice: bool) -> Iterator[str]:
    data, kind = entry.data, entry.kind
    if kind == "move":
        yield f"@ {entry.detail} {_tag('L', entry.at, entry.terrain, data['site'])}"
    elif kind == "ask":
        yield f"? {data['question']}"
        twist = f", but {data['twist']}" if data["twist"] else ""
        yield f"-> {data['answer']}{twist}" + (f" (d100={data['die']})" if dice else "")
    elif kind in _DICE:
        rolled, _, result = entry.detail.rpartition(", ")
        if dice:
            yield f"d: {rolled} -> {result}" if rolled else f"=> {result}"
    elif kind in ("encounter", "still", "special", "roll"):
        yield from _table(entry, dice)
    elif kind == "thread":
        yield f"=> {_tag('Thread', data['title'], _THREAD_STATES.get(data['what'], 'Closed'))}"
    elif entry.detail:
        yield f"{'@' if kind in _ACTIONS else '=>'} {entry.detail}"


def _table(entry: Entry, dice: bool) -> Iterator[str]:
    data = entry.data
    result = data.get("result") or data["name"]
    for roll in entry.rolls[:1] if dice else ():
        if roll.name == "Common" and entry.rolls[1:]:
            roll = entry.rolls[1]
        number = len(roll.faces) if roll.faces[1:] else ""
        yield f"tbl: {roll.name} {number}d{roll.sides}={sum(roll.faces)} -> {result}"
    if entry.kind == "encounter":
        many = data["number"] > 1 and f"x{data['number']}"
        yield f"=> {_tag('N', data['name'], data['rarity'], data['mood'], many)}"
    elif not (dice and entry.rolls):
        yield f"=> {result}"
