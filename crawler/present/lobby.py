"""Before play: continuing a journey, or beginning one."""

import json
from collections.abc import Mapping, Sequence
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Final, NamedTuple

from crawler.base.dice import Dice
from crawler.base.disk import home
from crawler.base.errors import Refusal
from crawler.base.names import find, number
from crawler.base.words import capital
from crawler.content.rulebook import Rulebook
from crawler.content.terms import Skill
from crawler.files import campaigns, rulebooks
from crawler.play.saved_game import SavedGame
from crawler.present.screens import Dialogue, Offer, ask, pick
from crawler.saves import save_file
from crawler.saves.save import Save
from crawler.story.document import CREDIT, TextLine

NEW: Final = "new"
_MOST_SAVES: Final = 5
_MOST_MADE: Final = 6


def recent() -> dict[Path, tuple[str, bool]]:
    """The last journeys played, the latest first: where each stands, and whether it is over."""
    journeys: dict[Path, tuple[str, bool]] = {}
    for path in save_file.named():
        try:
            with closing(Save(save_file.connect(path, upgrade=False), path)) as save:
                title, day, at, over = save.summary()
        except Refusal:
            continue  # naming it on the command line says what is wrong with it
        journeys[path] = f"{title}, {'ended on ' if over else ''}day {day}, at {at}", over
        if len(journeys) == _MOST_SAVES:
            break
    return journeys


def free_name(stem: str) -> Path:
    paths = (home() / f"{stem}{f'-{n}' if n > 1 else ''}.db" for n in count(1))
    return next(path for path in paths if not path.exists())


def _pick(title: str, choices: Sequence[Offer[str]]) -> Dialogue[str | None]:
    return pick(title, choices, [TextLine("title", "HEXCRAWLER"), TextLine("dice", CREDIT)])


def journey() -> Dialogue[str | None]:
    """The path of a save to continue, or NEW."""
    going_on, ended = list[Offer[str]](), list[Offer[str]]()
    for path, (told, over) in recent().items():
        label = f"{'Look back on' if over else 'Continue'} {path.stem}"
        (ended if over else going_on).append(Offer(str(path), label, told))
    choices = [*going_on, Offer(NEW, "Begin a journey"), *ended]
    return (yield from _pick("Welcome back", choices)) if choices[1:] else NEW


def campaign() -> Dialogue[str | None]:
    shipped = campaigns.shipped().items()
    return _pick("Where will you go?", [Offer(name, k["title"], k["about"]) for name, k in shipped])


class Muster(NamedTuple):
    settings: list[str]
    veterans: str | None = None
    """The save that the party comes from."""


def party(seed: str) -> Dialogue[Muster | None]:
    """A ready-made party, one that has finished a journey, or one that the player makes up."""
    rulebook = rulebooks.load()
    sheets = [Offer(key, each.name, each.about) for key, each in rulebook.travellers.items()]
    over = ((path, told, _survivors(path)) for path, (told, over) in recent().items() if over)
    ended = {str(path): Offer(str(path), name, told) for path, told, name in over if name}
    sheets += ended.values()
    chosen = yield from _pick("Who goes?", [*sheets, Offer(NEW, "A party of your own…")])
    if chosen in ended:
        return Muster([], chosen)
    if chosen != NEW:
        return Muster([f"party.traveller={chosen}"]) if chosen else None
    name = (yield from ask("The party's name:"))[:60] or "The travellers"
    size = int((yield from ask("How many? (One alone has nobody to keep watch)", _check_size)) or 2)
    members, dice = list[dict[str, object]](), Dice(f"{seed}/creation")
    for _ in range(size):
        members.append((yield from _character(rulebook, dice, [str(m["name"]) for m in members])))
    return Muster(
        [
            "party.traveller=Newcomers",
            f"party.name={name}",
            f"party.size={min(size, 2)}",
            f"party.rations={min(10 * size, 30)}",
            f"party.members={json.dumps(members)}",
        ]
    )


def _survivors(path: Path) -> str:
    """The name of a save's party, unless it is dead."""
    with SavedGame.open(path) as game:
        return "" if game.view.state.ending == "death" else f"{game.view.party.name}, again"


def _character(rulebook: Rulebook, dice: Dice, taken: list[str]) -> Dialogue[dict[str, object]]:
    """Enter takes what the dice suggest."""

    def check_name(typed: str) -> None:
        if find(typed, taken):
            raise Refusal("Somebody has that name already.")

    def suggest(table: str) -> str:
        return next(row for _ in count() if (row := rulebook.tables.draw(table, dice)) not in taken)

    rolled = suggest("Name")
    name = (yield from ask(f"A name (Enter for {rolled}):", check_name))[:60] or rolled
    offers = [
        Offer(key, key, f"{_bonuses(each.skills)}; {each.knack}")
        for key, each in rulebook.backgrounds.items()
    ]
    background = (yield from _pick(f"What was {name}?", offers)) or offers[0].value
    own = rulebook.backgrounds[background].knack
    knacks = sorted(rulebook.knacks, key=lambda knack: knack != own)
    offers = [Offer(knack, knack, rulebook.knacks[knack].about) for knack in knacks]
    knack = (yield from _pick(f"What knack has {name}?", offers)) or own
    reasons = [
        Offer(why, capital(why)) for why in dict.fromkeys(suggest("Reason") for _ in range(5))
    ]
    reason = yield from _pick(f"Why does {name} travel?", [*reasons, Offer(NEW, "Another reason…")])
    reason = (yield from ask("To…")) if reason == NEW else reason
    return {"name": name, "background": background, "knacks": [knack], "reason": reason or ""}


def _bonuses(skills: Mapping[Skill, int]) -> str:
    return ", ".join(f"{skill.capitalize()} {bonus:+}" for skill, bonus in skills.items())


def _check_size(typed: str) -> None:
    if not number(typed.strip(), "a number of travellers", _MOST_MADE):
        raise Refusal("Somebody has to go.")
