"""A day laid out for a Referee to run from paper."""

from collections.abc import Iterator
from itertools import groupby
from typing import Final

from crawler.base.hexes import Cell, Grid
from crawler.base.words import count, listed
from crawler.content.rulebook import Rulebook
from crawler.state import events
from crawler.state.entries import Branch, Entry
from crawler.story import captions, wording
from crawler.story.document import Passage, is_distant_sound, is_quiet, secret_lines, split, used
from crawler.story.outlines import NO_EFFECT, with_terms
from crawler.story.tale import prose

_UNSAID: Final = ("settled", "fatigue", "dawn", "light", "nightfall", "halt")
_READ_ALOUD: Final = (
    "begin",
    "encounter",
    "special",
    "beat",
    "trade",
    "recursion",
    "quest",
    "note",
    "place",
)
_Roll = events.Wilds | events.Danger | events.Still | events.Throw


def lay_out(entries: list[Entry], rulebook: Rulebook, dice: bool) -> list[Passage]:
    passages = []
    for quiet, grouped in groupby(split(entries), lambda part: is_quiet(part, _UNSAID)):
        parts = list(grouped)
        if quiet and len(parts) > 1:
            passages.append(_quiet_going(parts, dice))
        else:
            passages += [_happening(part, rulebook, dice) for part in parts]
    return [passage for passage in passages if passage.heading or passage.lines or passage.prose]


def spare(entries: list[Entry], rulebook: Rulebook, dice: bool) -> list[Passage]:
    """Encounters that belong to no time or place."""
    starts = [n for n, entry in enumerate(entries) if entry.kind == "encounter"]
    spans = zip(starts, [*starts[1:], None], strict=False)
    return [_happening(entries[start:end], rulebook, dice) for start, end in spans]


def totals(entries: list[Entry], grid: Grid, truly: Cell | None) -> str:
    """Where a log ends, and what its days add up to."""
    if not entries:
        return ""
    days = (used(list(day), grid) for _, day in groupby(entries, lambda entry: entry.day))
    miles, rations, torches = map(sum, zip(*days, strict=True))
    site = next((entry.site for entry in reversed(entries) if entry.kind == "move"), "")
    end = f"{entries[-1].at}{site and f' ({site})'} on day {entries[-1].day}"
    took = [count(miles, "mile"), count(rations, "ration"), count(torches, "torch", "torches")]
    end += "" if truly is None else f", but the party is lost, and truly at {grid.address(truly)}"
    return f"The log ends at {end}. In all: {listed(took)}."


def _quiet_going(parts: list[list[Entry]], dice: bool) -> Passage:
    """Several steps under one heading. Only those with a roll need a line."""
    entries = [entry for part in parts for entry in part]
    moves = [entry for entry in entries if entry.kind == "move"]
    terrains = listed(list(dict.fromkeys(move.terrain.replace("-", " ") for move in moves)))
    lines = []
    for part, move in zip(parts, moves, strict=True):
        if rolls := [
            _roll(e, e.event, dice, move.time)
            for e in part
            if isinstance(e.event, _Roll) and e.detail
        ]:
            lines.append(" ".join([move.time, f"{move.at}.", *rolls]))
    way = f" ({', '.join(move.at for move in moves)})" if len(lines) < len(moves) else ""
    lines += [line for entry in entries for line in secret_lines(entry)]
    return Passage(entries, _read_aloud(entries), f"Quiet going through {terrains}{way}.", lines)


def _happening(entries: list[Entry], rulebook: Rulebook, dice: bool) -> Passage:
    """The heading says where, what was rolled and what is met. The rest goes beneath."""
    passage = Passage(entries, _read_aloud(entries))
    heading = [_place(e, e.event) for e in entries if isinstance(e.event, events.Move)]
    met = [entry.event.name for entry in entries if isinstance(entry.event, events.Encounter)]
    has_choices, is_met, lines, finds_at = False, False, passage.lines, -1
    for before, entry in zip([None, *(e.event for e in entries)], entries, strict=False):
        match event := entry.event:
            case events.Wilds() | events.Danger() | events.Still():
                heading.append(_roll(entry, event, dice, passage.time))
            case events.Throw() if entry.detail:
                is_later = any(part.startswith("At ") for part in heading + lines)
                said = _roll(entry, event, dice, "" if is_later else passage.time)
                (lines if has_choices or is_met else heading).append(said)
            case events.Rest() | events.Headway():
                heading.append(entry.detail and f"{entry.detail}.")
            case events.Special(name, tier):
                heading += [
                    f"{tier.capitalize()}:",
                    "" if name in met or entry.text == name else f"{name.upper()}.",
                ]
            case events.Encounter():
                table = captions.looked_up(rulebook.tables, entry.rolls) if dice else None
                # After a check, whether they are surprised is for the players to roll.
                told = captions.met(event, table, surprise=not isinstance(before, events.Check))
                creature = "; ".join(
                    filter(None, [(event.told or event.name.upper()) + told, event.activity])
                )
                (lines if has_choices or is_met else heading).append(f"{creature}.")
                is_met = not rulebook.is_sigil
            case events.Check(skill, target=target) if isinstance(before, events.Still):
                lines.append(f"Surprised unless the players make {skill.capitalize()} {target}")
            case events.Place("landmark"):
                pass  # it is read aloud, and named by its entry
            case events.Goods("found", item, number) if finds_at == len(lines):  # they share a line
                lines[-1] += f", {wording.goods(rulebook, item, number)}"
            case _ if entry.detail and entry.kind not in ("move", *_UNSAID):
                lines.append(entry.detail)
                is_find = isinstance(event, events.Goods) and event.what == "found"
                finds_at = len(lines) if is_find else -1
        lines += secret_lines(entry) + choices(entry)
        has_choices |= bool(entry.choices)
    passage.heading = " ".join(filter(None, heading))
    return passage


def _read_aloud(entries: list[Entry]) -> str:
    # A user's own row is in the heading already, word for word.
    entries = [e for e in entries if not (isinstance(e.event, events.Encounter) and e.event.told)]
    return prose([e for e in entries if e.kind in _READ_ALOUD or is_distant_sound(e)])


def _place(entry: Entry, move: events.Move) -> str:
    means = captions.means(move).replace(" by ford", ", fording a river")
    return (
        f"{entry.at}, {entry.terrain.replace('-', ' ')}{means}{entry.site and f', {entry.site}'}."
    )


def _roll(entry: Entry, event: _Roll, dice: bool, time: str) -> str:
    """`time` is the one in the margin. A roll at any other says so."""
    if isinstance(event, events.Still):
        return f"{event.total}, {captions.still(event)}." if dice else f"{captions.still(event)}."
    when = "" if entry.time == time else f"At {entry.time}, "
    told = (
        ", ".join(filter(None, captions.thrown(event)))
        if dice
        else f"{event.check}: {event.result}"
        if isinstance(event, events.Throw)
        else captions.result_name(event.result)
    )
    if (
        isinstance(event, events.Danger) and event.result == "still"
    ):  # its own entry follows, and ends the sentence
        return when + told + ("" if dice else ":")
    return f"{when}{told}."


def meeting_choices(entry: Entry) -> list[str]:
    return [f"{_in_meeting(choice)}." for choice in entry.choices if not choice.step]


def choices(entry: Entry) -> list[str]:
    """A scene's choices have a line each. A creature's, which are short, share one."""
    outline = entry.choices
    if short := meeting_choices(entry):
        return [" ".join(short), *(f"If it talks: {each.talk}." for each in outline if each.talk)]
    if all(choice.step == 1 for choice in outline):
        return [f"{_in_tale(choice)}." for choice in outline]
    return list(_in_steps(outline))


def _in_steps(outline: list[Branch]) -> Iterator[str]:
    for step, at_step in groupby(outline, lambda choice: choice.step):
        for letter, choice in enumerate(at_step, ord("a")):
            yield f"{step}{chr(letter)}. {_in_tale(choice)}."


def _in_meeting(choice: Branch) -> str:
    """Its success is plain from its label."""
    failure, spoils = choice.failure, choice.spoils
    return with_terms(choice, failure and f"fail: {failure}", spoils and f"spoils: {spoils}")


def _in_tale(choice: Branch) -> str:
    if choice.failure:
        return f"{with_terms(choice)}: {choice.success}; on a failure, {choice.failure}"
    return with_terms(choice) + ("" if choice.success == NO_EFFECT else f": {choice.success}")
