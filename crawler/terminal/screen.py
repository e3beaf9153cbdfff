"""The one screen: where the party is, how it stands, and what has just happened."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Final

from rich.text import Text

from crawler.base.hexes import DIRECTIONS, STEPS
from crawler.content.goods import RATION, TORCH, money
from crawler.engine.game import Game
from crawler.engine.view import View
from crawler.export.plain import wrap
from crawler.present import status
from crawler.state.entries import Entry
from crawler.story.captions import steps_to
from crawler.terminal import maps, story
from crawler.terminal.look import Look

STEP_KEYS: Final = dict(zip("edxzaw", DIRECTIONS, strict=True))
_COMPASS: Final = ("we", "ad", "zx")
_PANEL: Final = 47
_LEAST_MAP: Final = 5
_USUAL_MAP: Final = 7
_USUAL_HEIGHT: Final = 24


class Layout:
    """A screen above a menu of so many items. A story that does not fit takes several pages."""

    def __init__(
        self, game: Game, look: Look, can_step: bool, told: Sequence[Entry], notice: str, items: int
    ) -> None:
        self.look, self.items = look, items
        width, height = look.console.size
        self.notice = [Text(line, "italic") for line in wrap(notice, width) if notice]
        for roomy in (True, False):
            self.top = _top(game, look, can_step, roomy or can_step)
            # Below the story go the notice, a gap, the bar of keys, and the menu or "Read on".
            free = height - len(self.top) - len(self.notice) - 2
            self.pages = story.pages(told, width, max(2, free - items), max(2, free - 1))
            if len(self.pages) == 1 or can_step:
                break

    def lines(self, page: int) -> list[Text]:
        width, height = self.look.console.size
        is_last = page == len(self.pages) - 1
        lines = [*self.top, *self.pages[page], *self.notice]
        for line in lines:
            line.rstrip()
            line.truncate(width, overflow="ellipsis")
        # The menu keeps its place from turn to turn, unless that leaves it far from the story.
        rows = max(1, height - 1 - (self.items if is_last else 1))
        gap = max(1, rows - len(lines) - max(0, height - _USUAL_HEIGHT))
        return [*lines, *(Text() for _ in range(gap))][:rows]


def _top(game: Game, look: Look, can_step: bool, roomy: bool) -> list[Text]:
    """The map and the panel. A small terminal gets the panel alone, and `m` for the map."""
    view, (width, height) = game.view, look.console.size
    panel = _panel(game) + (_compass(view) if can_step else [_scene(game)])
    if width < _PANEL + 20 or height < _USUAL_HEIGHT - 4:
        place, _, *sheet = panel if can_step else panel[:3]
        return [Text(f"{status.time(view)}, {status.sky(view)}"), place, *sheet, _effects(view)]

    rows = _USUAL_MAP + max(0, height - _USUAL_HEIGHT) // 4 * 2 if roomy else _LEAST_MAP
    lettering, map_width = maps.Lettering(look), min(width - _PANEL - 2, 4 * (rows + 4))
    chart = maps.close_up(view, lettering, rows, map_width)
    lines = [
        left + Text(" " * (map_width + 2 - len(left))) + right
        for left, right in zip_longest(chart, panel, fillvalue=Text())
    ]
    legend = maps.flow(lettering.legend(), width)[: 1 + (height > _USUAL_HEIGHT)] if roomy else []
    return [_title(view), *lines, *legend, _effects(view)]


def _title(view: View) -> Text:
    return Text.assemble((view.title[:34], "bold"), f"   {status.time(view)}   {status.sky(view)}")


def _panel(game: Game) -> list[Text]:
    view, party = game.view, game.view.party
    filled = -(-10 * party.vitality // party.most_vitality)
    health = "red" if filled <= 3 else "yellow" if filled <= 6 else "green"
    return [
        Text(status.whereabouts(view), "bold"),
        Text(status.goal(view)),
        Text.assemble(
            "Vitality ",
            ("█" * filled, health),
            ("░" * (10 - filled), "dim"),
            f" {party.vitality}/{party.most_vitality}  Fatigue {party.fatigue}/{party.ceiling}",
        ),
        Text(
            f"Rations {party.pack.get(RATION, 0)}  Torches {party.pack.get(TORCH, 0)}  "
            f"Pack {party.slots_used}/{party.slots}  {money(party.purse)}"
        ),
    ]


def _scene(game: Game) -> Text:
    return Text(status.ENDINGS.get(game.state.ending) or status.pending(game), "bold red")


def _compass(view: View) -> list[Text]:
    return [Text.assemble(*(_way(view, key) for key in pair)) for pair in _COMPASS]


def _way(view: View, key: str) -> Text:
    """A direction's key, terrain, Marks and pool, as far as they are known."""
    way, at = DIRECTIONS.index(STEP_KEYS[key]), view.state.at
    terrain = view.terrain(at + STEPS[way])
    seen = terrain or view.main_terrain(at + STEPS[way])
    name = "road" if view.step(at, way).by == "road" else seen.name if seen else "unknown"
    name = name.removesuffix("-forest").replace("settlement", "town")[:9]
    told = f"{name}?" if seen and not terrain else name.ljust(9)
    if not view.is_open(way):
        barrier = "shut" if view.is_shut(at, way) else name if terrain else "edge"
        return Text(f"  {STEP_KEYS[key]:<2} {barrier}".ljust(24), "dim")
    if terrain:
        told += f" {view.step(at, way).marks}h" + (f" {n}d6" if (n := view.pool(way).size) else "")
    return Text.assemble((key, "bold"), f" {STEP_KEYS[key]:<2} {told}".ljust(23))


def _effects(view: View) -> Text:
    """What bears on the party, and the most pressing lead."""
    state = view.state
    parts = [Text(effect, "bold magenta") for effect in status.effects(view)]
    pressing = next(iter(status.by_urgency(view)), None)
    if pressing and pressing.place is not None and not state.ending:
        where = steps_to(state.at, pressing.place)
        where += ", once the chase is over" if state.pursuit and pressing.place == state.at else ""
        parts.append(Text(f"{pressing.kind.capitalize()} {where}: {pressing.title}", "bold"))
    elif view.must_seek() and not state.ending:
        parts.append(Text("Fragments are missing: explore as you go (s), or see l", "bold"))
    return Text("; ").join(parts)
