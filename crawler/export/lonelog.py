"""A document in Lonelog 1.6, a Markdown notation for solo play."""

import re
from collections.abc import Iterator
from datetime import date

from crawler.base.dice import Roll
from crawler.base.notation import looks_like_dice
from crawler.base.tables import short_name
from crawler.engine.rules.travel import weather
from crawler.export.markdown import escape, front_matter, spaced
from crawler.state import events
from crawler.state.entries import Entry
from crawler.story import briefing, captions
from crawler.story.document import Document, Passage, secret_lines

_THREAD_STATES = {"opened": "Open", "urged": "Open", "cold": "Abandoned", "lost": "Abandoned"}


def write(document: Document) -> Iterator[str]:
    return spaced(_blocks(document))


def _blocks(document: Document) -> Iterator[str]:
    """A session is a day of play in the real world, and a scene is a passage."""
    dates = [entry.played_at[:10] for entry in document.entries if entry.played_at]
    yield front_matter(
        title=document.title,
        ruleset=document.view.ruleset,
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
    yield f"*{escape(document.credit)}*"


def _scene(passage: Passage, document: Document) -> Iterator[str]:
    notation = [line for entry in passage.entries for line in _notation(entry, document)]
    if notation:
        body = "\n".join(" ".join(line.split()) for line in notation)
        fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", body)))
        yield f"{fence}lonelog\n{body}\n{fence}"
    if passage.prose:
        yield escape(passage.prose)
    for entry in passage.entries:
        yield from map(escape, secret_lines(entry))
        if choices := briefing.choices(entry):
            yield "\n".join(f"- {escape(line)}" for line in choices)


def _tag(kind: str, *parts: object) -> str:
    names = (re.sub(r"[|\]\[]", " ", str(part)) for part in parts if part)
    return f"[{kind}:{'|'.join(names)}]"


def _notation(entry: Entry, document: Document) -> Iterator[str]:
    dice = document.dice
    rolls = [
        r for r in entry.rolls if dice and r.sides > 1 and r.name not in weather.TABLES.values()
    ]
    if entry.chosen:
        yield f"@ {entry.chosen}"
    match event := entry.event:
        case events.Move():
            yield f"@ {entry.detail} {_tag('L', entry.at, entry.terrain, entry.site)}"
        case events.Ask(question, _, die, answer, twist):
            yield f"? {question}"
            yield f"-> {answer}{twist and f', but {twist}'}" + (f" (d100={die})" if dice else "")
        case events.Danger() | events.Wilds() | events.Throw() | events.Check():
            rolled, result = captions.thrown(event)
            name = "Danger " if isinstance(event, events.Danger) else ""
            if dice:
                yield f"d: {name}{rolled} -> {result}" if rolled else f"=> {result}"
        case events.Encounter(name, rarity, number, paces):
            if table := captions.looked_up(document.view.rulebook.tables, rolls):
                yield f"{_looked_up(table)} -> {name}"
            many, far = number > 1 and f"x{number}", paces and f"{paces} paces"
            yield f"=> {_tag('N', name, rarity, event.mood, many, far)}"
        case events.Still(name, total) if rolls and total != sum(rolls[-1].faces):
            yield f"{_looked_up(rolls[-1])} -> {name} (total {total})"
        case events.Still(name) | events.Special(name):
            yield f"{_looked_up(rolls[-1])} -> {name}" if rolls else f"=> {name}"
        case events.Roll(name, _, result) if rolls and looks_like_dice(name):
            yield f"d: {name} -> {result}"
        case events.Roll(name, _, result) if rolls:
            yield f"{_looked_up(*rolls[: 1 if rolls[0].name == name else 9])} -> {result}"
        case events.Outcome(what, name):
            yield f"=> {_tag('N', name, what)}"
        case events.Thread(what, _, title):
            yield f"=> {_tag('Thread', title, _THREAD_STATES.get(what, 'Closed'))}"
        case _ if entry.detail:
            yield f"{'@' if isinstance(event, events.Rest) else '=>'} {entry.detail}"


def _looked_up(*rolls: Roll) -> str:
    thrown = (
        f"{short_name(name)} {len(faces) if faces[1:] else ''}d{sides}={sum(faces)}"
        for name, sides, faces in rolls
    )
    return f"tbl: {', '.join(thrown)}"
