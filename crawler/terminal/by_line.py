"""Play one typed line at a time: for screen readers, pipes and scripts."""

import sys
from collections.abc import Callable, Iterator, Sequence

from crawler import names
from crawler.actions import TAKING_BACK, VERBS
from crawler.dice import parse_faces
from crawler.errors import Refusal
from crawler.hexes import distance
from crawler.journal.captions import steps_to
from crawler.journal.entry import Entry
from crawler.journal.journey import Journey
from crawler.journal.save import Filter
from crawler.reports import journals, plain, routes, status, tale
from crawler.reports.document import split
from crawler.terminal import glossary

_LOOKS = {
    "look": "where you are, and what you can do",
    "map": "the places that you know, and how far",
    "sheet": "the party and its pack",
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


def situation(journey: Journey) -> Iterator[str]:
    game, view = journey.game, journey.game.view
    if journey.undone:
        yield journey.undone
    yield f"{status.time(view)}. {status.sky(view)}. {status.whereabouts(view)}."
    if game.state.ending:
        yield f"{status.ENDINGS[game.state.ending]}. The journey is over."
    elif game.state.scenes:
        yield f"Open: {status.pending(game)}."


def choices(journey: Journey, every: bool) -> Iterator[str]:
    minor = () if every else ("drop", "pace", "light")
    for option in journey.game.options():
        if option.verb not in minor:
            plain_as_typed = names.fold(option.label) == names.fold(option.action)
            label = "" if plain_as_typed else option.label.removeprefix(f"{option.action[5:]}, ")
            yield f"  {option.action}: {'; '.join(filter(None, (label, option.hint)))}".rstrip(": ")
    yield from (f"  ({each.label}: {each.hint})" for each in journey.game.out_of_reach())
    if not journey.game.state.scenes and not journey.game.state.ending:
        yield "  travel PLACE: walk on until a choice is due"


def action_help() -> Iterator[str]:
    yield from (f"  {f'{word} {verb.usage}'.strip()}: {verb.about}" for word, verb in VERBS.items())
    yield from (f"  {word}: {about}" for word, about in TAKING_BACK.items())


def run(journey: Journey, say: Callable[[str], object], own_dice: bool = False) -> None:
    lines = [*told(journey.latest(3)), *situation(journey), *choices(journey, every=False)]
    say("\n".join([*lines, "Type an action, or help."]))
    while (typed := input("> ").strip()).lower() not in ("quit", "exit", "q"):
        try:
            say("\n".join(_answer(journey, typed or "look", own_dice)))
        except Refusal as refusal:
            print(refusal, file=sys.stderr)


def _answer(journey: Journey, typed: str, own_dice: bool) -> list[str]:
    view, journey.undone = journey.game.view, ""
    word, _, words = typed.partition(" ")
    match word.lower():
        case "map":
            sites = sorted(view.sites().items(), key=lambda site: distance(view.state.at, site[0]))
            known = [f"{site}: {steps_to(view.state.at, cell)}" for cell, site in sites[:20]]
            return known or ["You know of no places yet."]
        case "look" | "status":
            return [*situation(journey), status.goal(view), *choices(journey, every=True)]
        case "sheet" | "pack":
            return list(status.sheet(view))
        case "threads" | "leads":
            return list(status.threads(view)) or ["You have no leads, errands or debts."]
        case "route":
            found = routes.compare(journey.game, view.place(words))
            return [f"{name}: {routes.summary(route)}" for name, route in found.items()]
        case "journal":
            return [plain.write(journals.of_journey(journey, Filter(words)))]
        case "help" | "?" if words:
            return [glossary.explain(words)]
        case "help" | "?":
            looks = [f"  {usage}: {about}" for usage, about in _LOOKS.items()]
            return [*action_help(), *looks, f"Terms: {', '.join(glossary.terms())}."]
    entries = journey.do(typed, ask=_ask_for_dice if own_dice else None)
    return [*told(entries), *situation(journey), *choices(journey, every=False)]


def _ask_for_dice(number: int, sides: int, name: str) -> list[int]:
    faces = parse_faces(input(f"{number}d{sides} for {name} (Enter rolls it): "))
    if len(faces) > number:
        raise Refusal(f"That is more faces than {number}d{sides} has. Nothing was done.")
    return faces
