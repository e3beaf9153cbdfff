"""The dialogue of play: the main screen, a turn, and the main screen again."""

from collections.abc import Iterator, Sequence
from typing import Final

from crawler.base.dice import parse_faces
from crawler.base.errors import Refusal
from crawler.base.hexes import STEPS
from crawler.base.tables import short_name
from crawler.content.goods import RATION, TORCH, money
from crawler.engine import actions, verbs
from crawler.engine.actions import Action
from crawler.engine.view import View
from crawler.play.seats import Seat
from crawler.present import maps, menus, place_page, status
from crawler.present.habits import Habits
from crawler.present.screens import (
    Dialogue,
    Direction,
    MenuItem,
    Panel,
    Paragraph,
    Screen,
    form,
    picked,
)
from crawler.state import events
from crawler.state.entries import Entry, Filter
from crawler.state.hours import day_of
from crawler.story import document, tale
from crawler.story.captions import steps_to
from crawler.story.document import TextLine

_ROUTINE: Final = ("move", "trade", "danger", "still", "wilds", "throw", "light", "rest", "dawn")
"""What is left to the journal, of the steps that a long walk has passed."""


_FOLLOWED: Final = 2
"""Passages."""


def play(seat: Seat, habits: Habits, notice: str = "") -> Dialogue[None]:
    """Play until the main screen is answered with None. A `notice` takes the place of the recap."""
    entries, is_old = seat.latest(1 if notice else 3), False
    is_new = any(entry.kind == "begin" for entry in seat.latest())
    notice = notice or (
        habits.tip_after(entries, seat.view.rulebook) if is_new else status.recap(seat.view)
    )
    while True:
        view = seat.view
        choices, pointed = menus.main(seat)
        shortcuts = menus.shortcuts(seat)
        answer = yield Screen(
            title=view.title,
            panel=panel(view),
            map=maps.close_up(view),
            story=[*_story(_with_opening(seat, entries)), *_notes(seat, entries)],
            is_old=is_old,
            notice=notice,
            items=[each.item() for each in choices],
            shortcuts=[each.item() for each in shortcuts],
            pointed=pointed,
            takes_place=True,
        )
        if answer in (None, "quit"):
            return
        chosen = place_page.chosen(answer, choices + shortcuts)
        is_old, notice = True, ""
        try:
            while callable(chosen):
                chosen = yield from chosen(seat, habits)
            if chosen:
                action = _going_on(view, chosen)
                entries = yield from take_turn(seat, action, habits.own_dice)
                if action == actions.TakeBack("undo"):
                    notice, entries = f"{status.undone(seat, entries)} U redoes it.", seat.latest()
                else:
                    is_old, notice = False, habits.tip_after(entries, seat.view.rulebook)
        except Refusal as refusal:
            notice = str(refusal)


def following(seat: Seat, habits: Habits, page: str = "") -> Screen:
    """The main screen or one of its pages, for those who only look on. It goes by days and
    passages, since a count of turns would betray the Referee's secret ones."""
    view, today = seat.view, day_of(seat.view.state.clock)
    shortcuts = [each for each in menus.shortcuts(seat) if each.key in "ilPj"]
    if callable(opened := picked(page, shortcuts)):
        first = next(opened(seat, habits))
        return Screen(title=first.title, lines=first.lines, from_end=first.from_end)
    passages = document.split(seat.entries(Filter(days=(today - 1, today))))[-_FOLLOWED:]
    return Screen(
        title=view.title,
        panel=panel(view),
        story=[*_story([entry for passage in passages for entry in passage])],
        shortcuts=[each.item() for each in shortcuts],
    )


def _going_on(view: View, chosen: Action | str) -> Action:
    """A harmless creature does not hold the party up: going on passes it."""
    action = verbs.read(view, chosen, menus.can_step(view)) if isinstance(chosen, str) else chosen
    is_afoot = (
        not isinstance(action, actions.Choose | actions.PassThen)
        and verbs.VERBS[action.verb].when == "afoot"
    )
    return (
        actions.PassThen(action)
        if is_afoot and view.state.scenes and menus.can_step(view)
        else action
    )


class _FacesNeeded(Exception):
    """Stops a turn at a roll that the player has not yet made."""


def take_turn(seat: Seat, action: Action, own_dice: bool) -> Dialogue[list[Entry]]:
    """With `own_dice`, a turn that needs a roll asks for it, and is played again with it."""
    given: list[list[int]] = []
    shown = 0

    def faces_for(number: int, sides: int, name: str) -> list[int]:
        faces = next(earlier, None)
        if faces is None and own_dice:
            raise _FacesNeeded(number, sides, name, seat.so_far())
        return faces or []

    while True:
        earlier = iter(given)
        try:
            return seat.do(action, ask=faces_for)
        except _FacesNeeded as needed:
            number, sides, name, so_far = needed.args
        typed = yield from _ask_for_faces(number, sides, name, so_far[shown:])
        if typed is None:
            raise Refusal("That was not done.")
        own_dice, shown = typed != "*", len(so_far)
        given.append(parse_faces(typed) if own_dice else [])


def _ask_for_faces(number: int, sides: int, name: str, news: list[str]) -> Dialogue[str | None]:
    def check(typed: str) -> None:
        faces = [] if typed == "*" else parse_faces(typed)
        if faces and (len(faces) != number or not all(1 <= face <= sides for face in faces)):
            many = f"{number} faces, with spaces between," if number > 1 else "a face"
            raise Refusal(f"Give {many} from 1 to {sides}.")

    wyrd = ", Wyrd die first" if name == "Danger" and number > 1 else ""
    roll = f"{number if number > 1 else ''}d{sides} for {short_name(name)}{wyrd}"
    screen = Screen(
        prompt=f"{roll} (Enter rolls it, * the rest):",
        lines=[TextLine("dice", line) for line in news],
        items=[MenuItem("", "Roll it"), MenuItem("*", "Roll the rest")],
    )
    return form(screen, check)


def _with_opening(seat: Seat, told: list[Entry]) -> list[Entry]:
    """The last turn and, if that does not speak of the open scene, how the scene began."""
    if not (scenes := seat.view.state.scenes):
        return told
    name = seat.view.name_of(scenes[0])
    if any(getattr(e.event, "name", "") == name or e.kind in ("trade", "deal") for e in told):
        return told
    for entry in reversed(seat.latest(12)):
        if isinstance(entry.event, events.Encounter | events.Beat) and entry.event.name == name:
            return [*told, entry]
    return told


def _story(entries: Sequence[Entry]) -> Iterator[Paragraph]:
    """A paragraph for each passage, and for each further scene within one."""
    is_long = sum(entry.kind == "move" for entry in entries) > 1  # then only the story is told
    for passage in document.split(entries):
        parts, in_scene = list[list[Entry]]([[]]), False
        for entry in passage:
            event = entry.event
            starts = isinstance(event, events.Beat) and event.stage == "start"
            if in_scene and (starts or entry.kind in ("encounter", "special", "chase")):
                parts, in_scene = [*parts, []], False
            parts[-1].append(entry)
            in_scene |= entry.kind in ("outcome", "beat", "trade", "settled")
            in_scene |= isinstance(event, events.Encounter) and event.number > 0
        for part in parts:  # the map and the menu show moves and wares
            is_brief = is_long and part[-1] is not entries[-1]
            unsaid = _ROUTINE if is_brief else ("move", "trade")
            dice = " · ".join(e.detail for e in part if e.detail and e.kind not in unsaid)
            told = tale.story(part, with_choices=False) if is_brief else tale.prose(part)
            secret = "\n".join(line for entry in part for line in document.secret_lines(entry))
            if told or dice or secret:
                yield Paragraph(told, dice, secret)


def _notes(seat: Seat, entries: Sequence[Entry]) -> list[Paragraph]:
    return [Paragraph(note, "") for note in status.notes_on_arrival(seat, entries)]


def panel(view: View) -> Panel:
    state, party, lead = view.state, view.party, ""
    # Pay that is waiting to be collected can wait.
    pressing = next((t for t in status.by_urgency(view) if not (t.job and t.job.done)), None)
    if pressing and pressing.place is not None:
        where = steps_to(view.grid, state.at, pressing.place)
        where += ", once the chase is over" if state.pursuit and pressing.place == state.at else ""
        lead = f"{pressing.kind.capitalize()} {where}: {pressing.title}"
    elif view.must_seek():
        lead = "Fragments are missing: explore as you go (s), or see l"
    return Panel(
        time=status.time(view),
        date=status.date(view),
        sky=status.sky(view),
        place=status.whereabouts(view),
        goal=status.goal(view),
        vitality=(party.vitality, party.most_vitality),
        fatigue=(party.fatigue, party.ceiling),
        supplies=f"Rations {party.pack.get(RATION, 0)}  Torches {party.pack.get(TORCH, 0)}  "
        f"Pack {party.slots_used}/{party.slots}  {money(party.purse)}",
        scene=status.ENDINGS.get(state.ending) or status.pending(view),
        ways=[_way(view, way) for way in range(6)] if menus.can_step(view) else [],
        effects=[*status.hurt(view), *status.effects(view)],
        lead="" if state.ending else lead,
        clocks=status.clocks(view),
    )


def _way(view: View, way: int) -> Direction:
    at, step = view.state.at, view.step(view.state.at, way)
    seen = view.terrain(step.to) or view.main_terrain(at + STEPS[way])
    ground: str = step.by if step.by in ("road", "ferry") else seen.name if seen else "unknown"
    told = Direction(
        menus.STEP_KEYS[way],
        view.grid.directions[way],
        at + STEPS[way],
        ground,
        view.is_open(way),
        bool(seen) and not step.seen,
    )
    if not told.is_open:
        told.ground = "shut" if view.is_shut(at, way) else ground if step.seen else "edge"
        told.ground = "river" if view.is_over_a_river(at, way) and step.seen else told.ground
    elif step.seen:
        told.minutes, told.pool = step.minutes + step.short, view.pool(way).size
    return told
