"""Play one typed line at a time: for screen readers, pipes and scripts."""

import sys
from collections.abc import Callable, Iterator, Sequence

from crawler.base import names
from crawler.base.errors import Refusal
from crawler.base.hexes import distance
from crawler.engine import actions, verbs
from crawler.engine.actions import Action, TakeBack
from crawler.engine.view import View
from crawler.export import plain
from crawler.play import journals
from crawler.play.seats import Seat
from crawler.present import glossary, playing, routes, status
from crawler.present.screens import Session
from crawler.state.entries import Entry, Filter
from crawler.story import hints, tale
from crawler.story.captions import steps_to
from crawler.story.document import split

_LOOKS = {
    "look": "where you are, and what you can do",
    "map": "the places that you know, and how far",
    "sheet": "the party and its pack",
    "people": "those whom you know",
    "threads": "leads, errands and Challenges",
    "route PLACE": "compare ways to a place",
    "journal [WORDS]": "read it, or search it",
    "help [TERM]": "this, or a rule",
    "quit": "every turn is saved already",
}


def told(entries: Sequence[Entry]) -> Iterator[str]:
    """What happened: each passage's prose, then its dice."""
    for part in split(entries):
        yield from filter(None, [tale.prose(part)])
        yield from (f"  {entry.detail}" for entry in part if entry.detail)


def outcome(seat: Seat, action: Action, entries: Sequence[Entry]) -> list[str]:
    is_undo = action == TakeBack("undo")
    if is_undo:
        return [status.undone(seat, entries), *situation(seat.view)]
    return [*told(entries), *status.notes_on_arrival(seat, entries), *situation(seat.view)]


def situation(view: View) -> Iterator[str]:
    parts = status.time(view), status.date(view), status.sky(view), status.whereabouts(view)
    yield " ".join(f"{part}." for part in parts if part)
    if view.state.ending:
        yield f"{status.ENDINGS[view.state.ending]}. The journey is over."
    elif view.state.scenes:
        yield f"Open: {status.pending(view)}."


def choices(view: View, every: bool = False) -> Iterator[str]:
    for option in view.options():
        label, hint = hints.label(view, option), hints.hint(view, option)
        if option.lack:
            yield f"  ({label}: {hint})"
        elif every or option.action.verb not in ("drop", "pace", "light", "advance", "dismiss"):
            label = "" if names.name_key(label) == names.name_key(str(option.action)) else label
            yield f"  {option.action}: {'; '.join(filter(None, (label, hint)))}".rstrip(": ")
    if not view.state.scenes and not view.state.ending:
        if view.advances_due() and not every:
            yield "  advance WHAT [for MEMBER]: a skill, vitality or a knack; `look` lists them"
        yield "  travel PLACE: walk on until a choice is due"


def run(seat: Seat, say: Callable[[str], object], own_dice: bool = False) -> None:
    lines = [*told(seat.latest(3)), *situation(seat.view), *choices(seat.view)]
    say("\n".join([*lines, "Type an action, or help."]))
    while (typed := input("> ").strip()).lower() not in ("quit", "exit", "q"):
        try:
            say("\n".join(_answer(seat, typed or "look", own_dice)))
        except Refusal as refusal:
            print(refusal, file=sys.stderr)


def _answer(seat: Seat, typed: str, own_dice: bool) -> list[str]:
    view = seat.view
    word, _, words = typed.partition(" ")
    # A scene of the user's own may have a choice called `look`.
    is_choice = any(o.action == actions.Choose(typed.lower()) for o in view.options())
    match "" if is_choice else word.lower():
        case "map":
            sites = sorted(view.sites().items(), key=lambda site: distance(view.state.at, site[0]))
            known = [
                f"{site}: {steps_to(view.grid, view.state.at, cell)}" for cell, site in sites[:20]
            ]
            return known or ["You know of no places yet."]
        case "look" | "status":
            return [*situation(view), status.goal(view), *choices(view, every=True)]
        case "sheet" | "pack":
            return list(status.sheet(view))
        case "threads" | "leads":
            return list(status.threads(view)) or ["You have no leads, errands or debts."]
        case "people":
            return list(status.people(view)) or ["You know nobody by name yet."]
        case "route":
            return [
                f"{name}: {routes.summary(view, way)}"
                for name, way in seat.routes(view.place(words)).items()
            ]
        case "journal":
            return ["".join(plain.write(journals.of_save(seat, Filter(words))))]
        case "help" | "?" if words:
            return [glossary.explain(words, view.rulebook)]
        case "help" | "?":
            usages = {
                f"{word} {verb.usage}".strip(): verb.about for word, verb in verbs.VERBS.items()
            }
            lines = [f"  {usage}: {about}" for usage, about in (usages | _LOOKS).items()]
            return [*lines, f"Terms: {', '.join(glossary.terms(view.rulebook))}."]
    action = verbs.read(view, typed)
    turn = Session(playing.take_turn(seat, action, own_dice))
    while form := turn.screen:
        said = [*(line.text for line in form.lines), form.notice, f"{form.prompt} "]
        turn.answer(input("\n".join(filter(None, said))))
    return [*outcome(seat, action, turn.result or []), *choices(seat.view)]
