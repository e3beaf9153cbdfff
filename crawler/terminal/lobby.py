"""Before play: continuing a journey, or beginning one."""

from collections.abc import Sequence
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Final

from rich.text import Text

from crawler.base.disk import home
from crawler.base.errors import Refusal
from crawler.base.names import number
from crawler.content.terms import SKILLS
from crawler.export.plain import wrap
from crawler.files import campaigns, rulebooks
from crawler.saves import save_file
from crawler.saves.save import Save
from crawler.story.document import CREDIT
from crawler.terminal.prompts import Item, Prompts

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
        journeys[path] = f"{title}, {'ended on ' * over}day {day}, at {at}", over
        if len(journeys) == _MOST_SAVES:
            break
    return journeys


def free_name(stem: str) -> Path:
    paths = (home() / f"{stem}{f'-{n}' if n > 1 else ''}.db" for n in count(1))
    return next(path for path in paths if not path.exists())


class Lobby:
    def __init__(self, prompts: Prompts) -> None:
        self.prompts = prompts

    def _ask(self, title: str, items: Sequence[Item]) -> str:
        credit = [Text(line, "dim") for line in wrap(CREDIT, self.prompts.look.console.width)]
        return self.prompts.pick(
            title, items, [Text("HEXCRAWLER", "bold"), *credit, Text()], "Quit"
        )

    def saved(self) -> str:
        """The path of a save to continue, or NEW, or nothing to quit."""
        going_on, ended = list[Item](), list[Item]()
        for path, (told, over) in recent().items():
            label = f"{'Look back on' if over else 'Continue'} {path.stem}"
            (ended if over else going_on).append(Item(str(path), label, told))
        items = [*going_on, Item(NEW, "Begin a journey"), *ended]
        return self._ask("Welcome back", items) if items[1:] else NEW

    def campaign(self) -> str:
        shipped = campaigns.shipped()
        items = [Item(name, keys["title"], keys["about"]) for name, keys in shipped.items()]
        return self._ask("Where will you go?", items)

    def traveller(self) -> str:
        sheets = rulebooks.load().travellers
        items = [Item(key, sheet.name, sheet.about) for key, sheet in sheets.items()]
        return self._ask("Who goes?", [*items, Item(NEW, "A party of your own…")])

    def own_party(self) -> list[str]:
        """Settings for a party that the player makes up."""
        name = self.prompts.text("The party's name:")[:60] or "The travellers"
        size = self.prompts.text("How many? (2 can post a guard)", _check_size) or "2"
        skills, settings = list(SKILLS), [f"party.name={name}", f"party.size={size}"]
        for bonus in _OWN_BONUSES:
            items = [Item(skill, skill.capitalize(), _USES[skill]) for skill in skills]
            skill = skills[1:] and self._ask(f"Which skill is at {bonus:+}?", items)
            skill = skill if skill in skills else skills[0]
            skills.remove(skill)
            settings.append(f"party.{skill}={bonus}")
        return settings


def _check_size(typed: str) -> None:
    if not number(typed.strip(), "a number of travellers", 99):
        raise Refusal("Somebody has to go.")
