"""The main screen, laid out for a terminal's size."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Final

from msgspec.structs import replace
from rich.text import Text

from crawler.export.plain import wrap
from crawler.present.screens import Direction, MenuItem, Panel, Paragraph, Screen
from crawler.terminal import maps
from crawler.terminal.look import Look
from crawler.terminal.prompts import height_of

_COMPASS: Final = ((5, 0), (4, 1), (3, 2))
"""The ways, as their keys lie on the keyboard."""
_PANEL: Final = 47
_LEAST_MAP: Final = 5
_USUAL_MAP: Final = 7
_USUAL_HEIGHT: Final = 24
_LONGEST_MENU: Final = 9


class MainScreen:
    """The map and the panel, the story, and room for a menu. A long story takes several pages."""

    def __init__(self, screen: Screen, look: Look) -> None:
        assert screen.panel
        self.width, self.height = width, height = look.console.size
        self.items = _fitting(screen.items, width, height)
        keys = [f"{item.key} {item.label}" for item in screen.shortcuts if not item.minor]
        while keys[3:] and len("  ".join(keys)) + 4 >= width:
            del keys[-4]  # the last three lead to the rest
        self.bar = "  ".join(keys)
        self.notice = [Text(line, "italic") for line in wrap(screen.notice, width) if line]
        self._menu = height_of(self.items, width)
        for roomy in (True, False):
            self.top = _top(screen, screen.panel, look, roomy)
            # Below the story go the notice, a gap, the bar of keys, and the menu or "Read on".
            free = height - len(self.top) - len(self.notice) - 2
            self.pages = _pages(screen.story, width, max(2, free - self._menu), max(2, free - 1))
            if len(self.pages) == 1 or screen.panel.ways:
                break
        # The scene that is open comes at the story's end, and is no heading for its earlier pages.
        self._earlier_top = _top(screen, replace(screen.panel, scene=""), look, roomy)

    def lines(self, page: int) -> list[Text]:
        top = self.top if page == len(self.pages) - 1 else self._earlier_top
        lines = [*top, *self.pages[page], *self.notice]
        for line in lines:
            line.rstrip()
            line.truncate(self.width, overflow="ellipsis")
        # The menu keeps its place from turn to turn, unless that leaves it far from the story.
        rows = max(1, self.height - 1 - (self._menu if page == len(self.pages) - 1 else 1))
        gap = max(1, rows - len(lines) - max(0, self.height - _USUAL_HEIGHT))
        return [*lines, *(Text() for _ in range(gap))][:rows]


def _fitting(items: list[MenuItem], width: int, height: int) -> list[MenuItem]:
    """As many items as there is room for. The last, which is the way out, always stays."""
    items = [item for item in items if height > _USUAL_HEIGHT + 4 or not item.minor]
    room, shown = max(4, height - _USUAL_HEIGHT + _LONGEST_MENU), items
    for keep in range(len(items) - 2, 0, -1):
        if height_of(shown, width) > room:
            shown = [*items[:keep], MenuItem("/choices", "More…", key="9"), items[-1]]
    return shown


def _pages(story: Sequence[Paragraph], width: int, room: int, more_room: int) -> list[list[Text]]:
    """The whole story, in pages. The last has `room` lines, and any before it `more_room`."""
    blocks = [
        [
            Text(line, style)
            for text, style in ((each.prose, ""), (each.dice, "dim"))
            if text
            for line in wrap(text, width)
        ]
        for each in story
    ]
    final: list[Text] = []
    while blocks and len(final) + len(blocks[-1]) <= room:
        final = blocks.pop() + final
    if blocks and not final:  # the last paragraph is too long: it is read whole, and then in part
        final = [Text("… (b reads back)", "dim"), *blocks[-1][len(blocks[-1]) - room + 1 :]]
    before: list[list[Text]] = []
    for block in blocks:
        for number, line in enumerate(block):
            if not before or len(before[-1]) + (1 if number else len(block)) > more_room:
                before.append([])
            before[-1].append(line)
    return [*before, final]


def _top(screen: Screen, panel: Panel, look: Look, roomy: bool) -> list[Text]:
    """A small terminal gets the panel alone, and `m` for the map."""
    width, height = look.console.size
    filled = -(-10 * panel.vitality[0] // panel.vitality[1])
    health = "red" if filled <= 3 else "yellow" if filled <= 6 else "green"
    bar = ("█" * filled, health), ("░" * (10 - filled), "dim")
    figures = " {}/{}  Fatigue {}/{}".format(*panel.vitality, *panel.fatigue)
    right = [
        Text(panel.place, "bold"),
        Text(panel.goal),
        Text.assemble("Vitality ", *bar, figures),
        Text(panel.supplies),
    ]
    compass = [
        Text.assemble(*(_way(panel.ways[way]) for way in pair)) for pair in _COMPASS if panel.ways
    ]
    right += compass or [Text(panel.scene, "bold red")]
    effects = [Text(effect, "bold magenta") for effect in panel.effects]
    after = [
        Text(told, style) for told, style in ((panel.lead, "bold"), (panel.date, "dim")) if told
    ]
    below = Text("; ").join([*effects, *after])
    if width < _PANEL + 20 or height < _USUAL_HEIGHT - 4 or not screen.map:
        place, _, *sheet = right if compass else right[:3]
        return [Text(f"{panel.time}, {panel.sky}"), place, *sheet, below]
    rows = _USUAL_MAP + max(0, height - _USUAL_HEIGHT) // 4 * 2 if roomy else _LEAST_MAP
    lettering, map_width = maps.Lettering(look, screen.map), min(width - _PANEL - 2, 4 * (rows + 4))
    lines = [
        left + Text(" " * (map_width + 2 - len(left))) + beside
        for left, beside in zip_longest(
            maps.close_up(screen.map, lettering, rows, map_width), right, fillvalue=Text()
        )
    ]
    legend = maps.flow(lettering.legend(), width)[: 1 + (height > _USUAL_HEIGHT)] if roomy else []
    title = Text.assemble((screen.title[:34], "bold"), f"   {panel.time}   {panel.sky}")
    if len(title) + len(clocks := f"   {'  '.join(panel.clocks)}") <= width:
        title.append(clocks, "magenta")
    elif panel.clocks:
        below = Text("; ").join(filter(None, [Text(clocks.strip(), "magenta"), below]))
    return [title, *lines, *legend, below]


def _way(way: Direction) -> Text:
    name = way.ground.removesuffix("-forest").replace("settlement", "town")[:9]
    if not way.is_open:
        return Text(f"  {way.direction:<2} {name}".ljust(24), "dim")
    told = f"{name}?" if way.is_guess else name.ljust(9)
    told += f" {way.cost}" if way.cost else ""
    return Text.assemble((way.key, "bold"), f" {way.direction:<2} {told}".ljust(23))
