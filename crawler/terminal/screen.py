"""The one screen: where the party is, how it stands, and what has just happened."""

import sys
from collections.abc import Sequence
from itertools import zip_longest
from typing import Final

from rich.text import Text

from crawler.content.goods import RATION, TORCH, money
from crawler.game import Game
from crawler.hexes import DIRECTIONS, STEPS, distance
from crawler.journal.captions import steps_to
from crawler.journal.entry import Entry
from crawler.reports import document, status, tale
from crawler.reports.plain import wrap
from crawler.terminal import maps
from crawler.terminal.look import Look
from crawler.view import View

STEP_KEYS: Final = dict(zip("edxzaw", DIRECTIONS, strict=True))
_COMPASS: Final = ("we", "ad", "zx")
_SHOWN: Final = ("move", "trade")
"""The map and the menu show these, so they need no caption."""
_PANEL: Final = 47
_LEAST_MAP: Final = 5
_USUAL_MAP: Final = 7


def story(entries: Sequence[Entry], width: int, rows: int = sys.maxsize) -> list[Text]:
    """The prose and dice of some entries. If `rows` are too few, the oldest go first."""
    passages = [
        (
            wrap(tale.prose(part), width) if tale.prose(part) else [],
            " · ".join(entry.detail for entry in part if entry.detail and entry.kind not in _SHOWN),
        )
        for part in document.split(entries)
    ]
    for with_dice in (len(passages), 1):
        lines: list[Text] = []
        for number, (prose, dice) in enumerate(passages):
            lines += map(Text, prose)
            if dice and number >= len(passages) - with_dice:
                lines += [Text(line, "dim") for line in wrap(dice, width)]
        if len(lines) <= rows:
            return lines
    return [Text("… (j reads it all)", "dim"), *lines[len(lines) - rows + 1 :]][:rows]


def draw(
    game: Game, entries: Sequence[Entry], notice: str, look: Look, rows: int, can_step: bool
) -> list[Text]:
    """At most `rows` lines. The map grows into spare room, and shrinks for a long story."""
    view, width = game.view, look.console.width
    notices = [Text(line, "italic") for line in wrap(notice, width)] if notice else []
    spare = rows - 4 - len(notices)  # the title, legend, effects and a gap
    squeezed = not can_step and len(story(entries, width)) > spare - _USUAL_MAP
    map_rows = _LEAST_MAP if squeezed else max(_USUAL_MAP, (look.console.height - 17) // 2 * 2 + 1)
    lettering = maps.Lettering(look)
    beside = width >= _PANEL + 20
    map_width = min(width - _PANEL - 2, 4 * (map_rows + 4)) if beside else width
    chart = maps.close_up(view, lettering, map_rows if beside else _LEAST_MAP, map_width)
    panel = _panel(game, look) + (_compass(view) if can_step else [_scene(game)])

    lines = [_title(view)]
    if beside:
        for left, right in zip_longest(chart, panel, fillvalue=Text()):
            lines.append(left + Text(" " * (map_width + 2 - len(left))) + right)
    else:
        lines += chart + panel
    if not squeezed:
        lines.append(maps.flow(lettering.legend(), width)[0])
    lines.append(_effects(view))
    room = max(2, rows - len(lines) - len(notices) - 1)
    lines += story(entries, width, room) + notices
    for line in lines:
        line.rstrip()
        line.truncate(width, overflow="ellipsis")
    # The menu keeps its place from turn to turn, unless that would leave it far from the story.
    gap = max(1, rows - len(lines) - max(0, look.console.height - 24))
    return [*lines, *(Text() for _ in range(gap))][-rows:]


def _title(view: View) -> Text:
    return Text.assemble((view.title[:34], "bold"), f"   {status.time(view)}   {status.sky(view)}")


def _panel(game: Game, look: Look) -> list[Text]:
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
    name = "road" if view.is_road_step(at, way) else seen.name if seen else "unknown"
    name = name.removesuffix("-forest").replace("settlement", "town")[:9]
    told = f"{name}?" if seen and not terrain else name.ljust(9)
    if not view.is_open(way):
        barrier = "shut" if view.is_shut(at, way) else name if terrain else "edge"
        return Text(f"  {STEP_KEYS[key]:<2} {barrier}".ljust(24), "dim")
    if terrain:
        told += f" {view.marks(at, way)}h" + (f" {view.pool(way).size}d6" if view.sigil else "")
    return Text.assemble((key, "bold"), f" {STEP_KEYS[key]:<2} {told}".ljust(23))


def _effects(view: View) -> Text:
    """What bears on the party, and the nearest lead."""
    state = view.state
    parts = [Text(effect, "bold magenta") for effect in status.effects(view)]
    places = [(thread.place, thread) for thread in state.threads if thread.place is not None]
    if places:
        place, thread = min(places, key=lambda each: distance(state.at, each[0]))
        what = f"{thread.kind.capitalize()} {steps_to(state.at, place)}: {thread.title}"
        parts.append(Text(what, "bold"))
    return Text("; ").join(parts)
