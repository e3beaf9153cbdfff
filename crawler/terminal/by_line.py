"""Play one typed line at a time: for screen readers, pipes and scripts."""

import sys
from collections.abc import Callable, Iterator, Sequence

from crawler.base import names
from crawler.base.dice import parse_faces
from crawler.base.errors import Refusal
from crawler.base.hexes import distance
from crawler.engine.actions import TAKING_BACK, VERBS
from crawler.export import plain
from crawler.play import journals
from crawler.play.saved_game import SavedGame
from crawler.present import glossary, routes, status
from crawler.saves.save import Filter
from crawler.state.entries import Entry
from crawler.story import tale
from crawler.story.captions import steps_to
from crawler.story.document import split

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


def situation(saved: SavedGame) -> Iterator[str]:
    game, view = saved.game, saved.game.view
    if saved.undone:
        yield saved.undone
    yield f"{status.time(view)}. {status.sky(view)}. {status.whereabouts(view)}."
    if game.state.ending:
        yield f"{status.ENDINGS[game.state.ending]}. The journey is over."
    elif game.state.scenes:
        yield f"Open: {status.pending(game)}."


def choices(saved: SavedGame, every: bool) -> Iterator[str]:
    minor = () if every else ("drop", "pace", "light")
    for option in saved.game.options():
        if option.verb not in minor:
            plain_as_typed = names.name_key(option.label) == names.name_key(option.action)
            label = "" if plain_as_typed else option.label.removeprefix(f"{option.action[5:]}, ")
            yield f"  {option.action}: {'; '.join(filter(None, (label, option.hint)))}".rstrip(": ")
    yield from (f"  ({each.label}: {each.hint})" for each in saved.game.out_of_reach())
    if not saved.game.state.scenes and not saved.game.state.ending:
        yield "  travel PLACE: walk on until a choice is due"


def action_help() -> Iterator[str]:
    yield from (f"  {f'{word} {verb.usage}'.strip()}: {verb.about}" for word, verb in VERBS.items())
    yield from (f"  {word}: {about}" for word, about in TAKING_BACK.items())


def run(saved: SavedGame, say: Callable[[str], object], own_dice: bool = False) -> None:
    lines = [*told(saved.latest(3)), *situation(saved), *choices(saved, every=False)]
    say("\n".join([*lines, "Type an action, or help."]))
    while (typed := input("> ").strip()).lower() not in ("quit", "exit", "q"):
        try:
            say("\n".join(_answer(saved, typed or "look", own_dice)))
        except Refusal as refusal:
            print(refusal, file=sys.stderr)


def _answer(saved: SavedGame, typed: str, own_dice: bool) -> list[str]:
    view, saved.undone = saved.game.view, ""
    word, _, words = typed.partition(" ")
    match word.lower():
        case "map":
            sites = sorted(view.sites().items(), key=lambda site: distance(view.state.at, site[0]))
            known = [f"{site}: {steps_to(view.state.at, cell)}" for cell, site in sites[:20]]
            return known or ["You know of no places yet."]
        case "look" | "status":
            return [*situation(saved), status.goal(view), *choices(saved, every=True)]
        case "sheet" | "pack":
            return list(status.sheet(view))
        case "threads" | "leads":
            return list(status.threads(view)) or ["You have no leads, errands or debts."]
        case "route":
            found = routes.compare(saved.game, view.place(words))
            return [f"{name}: {routes.summary(route)}" for name, route in found.items()]
        case "journal":
            return [plain.write(journals.of_save(saved, Filter(words)))]
        case "help" | "?" if words:
            return [glossary.explain(words)]
        case "help" | "?":
            looks = [f"  {usage}: {about}" for usage, about in _LOOKS.items()]
            return [*action_help(), *looks, f"Terms: {', '.join(glossary.terms())}."]
    entries = saved.do(typed, ask=_ask_for_dice if own_dice else None)
    return [*told(entries), *situation(saved), *choices(saved, every=False)]


def _ask_for_dice(number: int, sides: int, name: str) -> list[int]:
    faces = parse_faces(input(f"{number}d{sides} for {name} (Enter rolls it): "))
    if len(faces) > number:
        raise Refusal(f"That is more faces than {number}d{sides} has. Nothing was done.")
    return faces
