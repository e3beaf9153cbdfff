"""Before play: continuing a journey, or beginning one."""

from collections.abc import Sequence
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Final

from crawler.base.disk import home
from crawler.base.errors import Refusal
from crawler.base.names import number
from crawler.content.terms import SKILLS
from crawler.files import campaigns, rulebooks
from crawler.present.screens import Dialogue, Offer, ask, pick
from crawler.saves import save_file
from crawler.saves.save import Save
from crawler.story.document import CREDIT, TextLine

NEW: Final = "new"
_MOST_SAVES: Final = 5
_OWN_BONUSES: Final = (3, 2, 2, 1, 1, 0)
_USES: Final = {
    "might": "fighting",
    "wits": "exploring, noticing",
    "guile": "parley, haggling",
    "anima": "nerve, resisting",
    "survival": "slipping past, fleeing, foraging",
    "occultism": "rites and wards",
}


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


def party() -> Dialogue[list[str] | None]:
    """The settings for a ready-made party, or for one that the player makes up."""
    sheets = [
        Offer(key, each.name, each.about) for key, each in rulebooks.load().travellers.items()
    ]
    chosen = yield from _pick("Who goes?", [*sheets, Offer(NEW, "A party of your own…")])
    if chosen != NEW:
        return [f"party.traveller={chosen}"] if chosen else None
    name = (yield from ask("The party's name:"))[:60] or "The travellers"
    size = (yield from ask("How many? (2 can post a guard)", _check_size)) or "2"
    skills, settings = list[str](SKILLS), [f"party.name={name}", f"party.size={size}"]
    for bonus in _OWN_BONUSES:
        choices = [Offer(skill, skill.capitalize(), _USES[skill]) for skill in skills]
        skill = (yield from _pick(f"Which skill is at {bonus:+}?", choices)) if skills[1:] else None
        skills.remove(skill := skill or skills[0])
        settings.append(f"party.{skill}={bonus}")
    return settings


def _check_size(typed: str) -> None:
    if not number(typed.strip(), "a number of travellers", 99):
        raise Refusal("Somebody has to go.")
