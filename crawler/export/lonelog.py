"""A document in Lonelog 1.6, a Markdown notation for solo play."""

import re
from collections.abc import Iterator
from datetime import date

from crawler.base.dice import Roll
from crawler.base.notation import looks_like_dice
from crawler.base.tables import short_name
from crawler.engine.rules.travel import weather
from crawler.export.markdown import escape, front_matter
from crawler.state.entries import Entry
from crawler.story import briefing
from crawler.story.document import CREDIT, Document, Passage, secret_lines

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
        ruleset=" and ".join(procedure.title for procedure in document.journey.procedures),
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
    if document.closing:
        yield escape(document.closing)
    for terrain, passages in document.spares.items():
        yield f"## Spare encounters: {escape(terrain.replace('-', ' '))}"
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
    for entry in passage.entries if document.referee else ():
        yield from map(escape, secret_lines(entry))
        if choices := briefing.choices(entry):
            yield "\n".join(f"- {escape(line)}" for line in choices)


def _tag(kind: str, *parts: object) -> str:
    names = (re.sub(r"[|\]\[]", " ", str(part)) for part in parts if part)
    return f"[{kind}:{'|'.join(names)}]"


def _notation(entry: Entry, dice: bool) -> Iterator[str]:
    data, kind = entry.data, entry.kind
    if "chosen" in data:
        yield f"@ {data['chosen']}"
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
    elif kind in ("encounter", "still", "special"):
        yield from _table(entry, dice)
    elif kind == "roll":
        yield _free_roll(entry, dice)
    elif kind == "outcome":
        yield f"=> {_tag('N', data['name'], data['what'])}"
    elif kind == "thread":
        yield f"=> {_tag('Thread', data['title'], _THREAD_STATES.get(data['what'], 'Closed'))}"
    elif entry.detail:
        yield f"{'@' if kind in _ACTIONS else '=>'} {entry.detail}"


def _table(entry: Entry, dice: bool) -> Iterator[str]:
    data, name = entry.data, entry.data["name"]
    rolls = [r for r in entry.rolls if r.sides > 1 and r.name not in weather.TABLES.values()][-1:]
    if entry.kind == "encounter":  # of all its dice, the one that its caption cites
        rolls = [
            r for r in entry.rolls if f"({short_name(r.name)} {sum(r.faces)})" in entry.detail
        ][-1:]
    for roll in rolls if dice else ():
        counted = entry.kind == "still" and data["total"] != sum(roll.faces)
        yield f"{_looked_up(roll)} -> {name}" + (f" (total {data['total']})" if counted else "")
    if entry.kind == "encounter":
        many = data["number"] > 1 and f"x{data['number']}"
        far = data["paces"] and f"{data['paces']} paces"
        yield f"=> {_tag('N', name, data['rarity'], data['mood'], many, far)}"
    elif not (dice and rolls):
        yield f"=> {name}"


def _free_roll(entry: Entry, dice: bool) -> str:
    name, result = entry.data["name"], entry.data["result"]
    if dice and entry.rolls and looks_like_dice(name):
        return f"d: {name} -> {result}"
    if rolls := [roll for roll in entry.rolls if roll.sides > 1 and dice]:
        return f"{_looked_up(*rolls[: 1 if rolls[0].name == name else 9])} -> {result}"
    return f"=> {entry.detail}"


def _looked_up(*rolls: Roll) -> str:
    thrown = (
        f"{short_name(name)} {len(faces) if faces[1:] else ''}d{sides}={sum(faces)}"
        for name, sides, faces in rolls
    )
    return f"tbl: {', '.join(thrown)}"
