"""Where things stand, as JSON and in words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any, Final

from crawler.base.hexes import Cell, distance
from crawler.base.names import quote
from crawler.base.words import capital, count
from crawler.content.goods import money
from crawler.content.terms import GRADES
from crawler.engine.routes import orders
from crawler.engine.rules.party import health
from crawler.engine.view import View
from crawler.play.seats import Seat
from crawler.state import Meeting, Tale, events
from crawler.state.entries import Entry
from crawler.state.hours import DAY, day_of, hour_of, is_night
from crawler.state.known import Thread
from crawler.state.party import Member
from crawler.story import captions, wording
from crawler.story.captions import steps_to
from crawler.story.document import date_line
from crawler.story.wording import all_goods, boon_terms

_WATCHES: Final = {
    4: ("morning", "midday", "afternoon", "evening", "night", "last"),
    6: ("morning", "afternoon", "evening", "night"),
    8: ("morning", "afternoon", "night"),
    12: ("day", "night"),
}
"""By their length."""
_LONGEST_NAME: Final = 36
ENDINGS: Final = {"arrival": "You have arrived", "victory": "You have won", "death": "You are dead"}


def as_json(seat: Seat) -> dict[str, Any]:
    view, state, party = seat.view, seat.view.state, seat.view.party
    return {
        "title": view.title,
        "day": day_of(state.clock),
        "hour": hour_of(state.clock),
        "minute": state.minutes,
        **(today._asdict() if (today := view.today()) else {}),
        "at": view.address(state.at),
        **({} if (truly := view.truly()) is None else {"truly": view.address(truly)}),
        "terrain": view.here().name,
        "weather": state.weather,
        "still_count": state.sigil.still_count,
        "pending": _pending(view),
        "actions": [str(option.action) for option in seat.options() if not option.lack],
        "over": bool(state.ending),
        "ending": state.ending or None,
        "ending_name": state.ending_name or None,
        "goal": None if view.goal is None else view.address(view.goal),
        "party": {
            "name": party.name,
            "size": party.size,
            "vitality": party.vitality,
            "most_vitality": party.most_vitality,
            "fatigue": party.fatigue,
            "conditions": {name: GRADES[grade] for name, grade in party.conditions.items()},
            "at_risk": health.at_risk(party),
            "pace": party.pace,
            "purse": party.purse,
            "pack": party.pack,
            "slots_used": party.slots_used,
            "experience": party.experience,
            "members": [
                asdict(member)
                | {"conditions": {n: GRADES[g] for n, g in member.conditions.items()}}
                for member in party.members
            ],
        },
        "people": [
            {
                "name": name,
                "about": person.about,
                "want": person.want,
                "home": None if person.home is None else view.address(person.home),
                "regard": person.regard,
                "memory": person.memory,
            }
            for name, person in view.people().items()
        ],
        "clocks": {
            n: {"filled": c.filled, "segments": c.segments} for n, c in state.clocks.items()
        },
        "orders": {subject: view.order(subject) for subject in orders.ANSWERS},
        "ground": state.ground,
        "effects": effects(view),
        "standing": state.standing,
        "threads": [
            {
                "number": thread.number,
                "kind": thread.kind,
                "title": thread.title,
                "place": None if thread.place is None else view.address(thread.place),
                "due": None if thread.due is None else day_of(thread.due),
            }
            for thread in state.threads
        ],
    }


def _pending(view: View) -> dict[str, Any] | None:
    if not view.state.scenes:
        return None
    name = view.name_of(scene := view.state.scenes[0])
    if isinstance(scene, Meeting):
        kind = "fight" if scene.hits_left else "meeting"
        told = {"type": _type(view, scene), "number": scene.number, "mood": scene.mood}
        return {"kind": kind, "name": name, **told}
    if isinstance(scene, Tale):
        return {"kind": "scene", "name": name}
    return {"kind": "market", "name": name, "stock": scene.stock}


def _type(view: View, meeting: Meeting) -> str:
    creature = view.rulebook.cast(meeting.row, meeting.rarity)
    return f"{creature.size} {creature.kind}" if creature.name in view.rulebook.creatures else ""


def pending(view: View) -> str:
    """The open scene, in a few words."""
    scene = view.state.scenes[0] if view.state.scenes else None
    if not isinstance(scene, Meeting):
        return view.name_of(scene) if scene else ""
    many = f" x{scene.number}" if scene.number > 1 else ""
    manner = "fighting" if scene.hits_left else scene.mood
    what = f"{scene.name}{many} ({kind})" if (kind := _type(view, scene)) else scene.row
    return f"{what}, {manner}" if manner else what


def undone(seat: Seat, entries: Sequence[Entry]) -> str:
    """What `undo` has just taken back, in words that the player has seen."""
    moves = [e for e in entries if isinstance(e.event, events.Move) and e.event.by != "ruling"]
    first = next((entry for entry in entries if entry.kind != "reroll"), None)
    if first is None:
        what = "the last turn"
    elif first.kind == "note":
        what = f"your note {quote(first.text)}"
    elif moves and not first.chosen:
        what = f"{count(len(moves), 'step')}, to {moves[-1].site or moves[-1].at}"
    else:
        what = quote(first.chosen or next((e.detail for e in entries if e.detail), first.text))
    stay = any(entry.kind == "note" for entry in seat.latest(0))
    return f"Undone: {what}.{' Your notes stay.' if stay else ''}"


def notes_on_arrival(seat: Seat, entries: Sequence[Entry]) -> list[str]:
    """The player's notes on a hex, if a turn has just brought the party into it."""
    view, moves = seat.view, [entry.event for entry in entries if entry.kind == "move"]
    came_from, hex_of = view.state.came_from, view.grid.hex_of
    is_new = moves[1:] or (came_from is not None and hex_of(came_from) != hex_of(view.state.at))
    return notes_on(seat, view.state.at) if moves and is_new else []


def name_of(view: View, cell: Cell) -> str:
    """A place in a few words. A rumour's or an errand's title is a whole sentence."""
    thread = next((each for each in view.state.threads if each.place == cell), None)
    if not thread or view.site(cell):
        return str(view.site(cell) or view.address(cell))
    is_short = len(thread.title) <= _LONGEST_NAME
    return thread.title if is_short else f"the {thread.kind} at {view.address(cell)}"


def notes_on(seat: Seat, cell: Cell) -> list[str]:
    return [f"Your note: {text}" for text in seat.notes_on(cell)]


def time(view: View) -> str:
    clock = view.state.clock
    # The day turns at dawn, so the small hours belong to the night of the day before.
    day = f"{'Night' if is_night(clock) else 'Day'} {day_of(clock)}"
    told, rulebook = f"{day}, {hour_of(clock):02}:{view.state.minutes:02}", view.rulebook
    if not (rulebook.is_sigil or any("watch" in check.when for check in rulebook.checks.values())):
        return told
    number, names = clock % DAY // (hours := rulebook.travel.watch_hours), _WATCHES.get(hours)
    return f"{told}, {names[number]} Watch" if names else f"{told}, Watch {number + 1}"


def date(view: View) -> str:
    return date_line(today) if (today := view.today()) else ""


def sky(view: View) -> str:
    return capital(wording.weather(view.state.weather))


def whereabouts(view: View) -> str:
    at = view.state.at
    site = view.site(at)
    features = [
        view.here().name.replace("-", " "),
        view.has_road(at) and "road",
        view.at_portal() and "Portal",
        site,
        (truly := view.truly()) is not None and f"lost, and truly at {view.address(truly)}",
    ]
    return ", ".join([view.address(at), *(str(each) for each in features if each)])


def goal(view: View) -> str:
    if view.goal is None:
        return ""
    name = view.site(view.goal) or view.address(view.goal)
    return f"{name}: {steps_to(view.grid, view.state.at, view.goal)}"


def by_urgency(view: View) -> list[Thread]:
    """The threads that have a place: Fragments and errands, and then the nearest."""
    at = view.state.at
    steps = {t.number: distance(at, t.place) for t in view.state.threads if t.place is not None}
    placed = (thread for thread in view.state.threads if thread.number in steps)
    return sorted(placed, key=lambda t: (t.kind not in ("fragment", "errand"), steps[t.number]))


def recap(view: View) -> str:
    """For a player who comes back."""
    state = view.state
    if state.ending:
        return ""
    kinds = Counter(thread.kind for thread in state.threads)
    found = sum(quest.found for quest in state.quests.values())
    parts = [f"{count(found, 'Fragment')} found"] if found else []
    parts += [count(number, kind) for kind, number in kinds.items() if kind != "fragment"]
    bound = (
        f" bound for {view.site(view.goal) or view.address(view.goal)}"
        if view.goal is not None
        else ""
    )
    far = f", with {', '.join(parts)}" if parts else ""
    return f"So far: {count(day_of(state.clock), 'day')} out{bound}{far}."


def hurt(view: View) -> list[str]:
    """Those of several members who are not whole."""
    members = view.party.members if view.party.members[1:] else []
    return [
        f"{m.name} {m.vitality}/{m.most_vitality}" for m in members if m.vitality < m.most_vitality
    ]


def clocks(view: View) -> list[str]:
    return [f"{name} {clock.filled}/{clock.segments}" for name, clock in view.state.clocks.items()]


def effects(view: View) -> list[str]:
    """All that bears on the party for now."""
    state, party = view.state, view.party
    flags = [
        state.pursuit and f"Pursued by {view.rulebook.cast(state.pursuit.row, 'common').name}",
        party.immobile and "Immobile",
        health.at_risk(party) and view.rulebook.is_sigil and "At Risk",
        view.rulebook.by_miles
        and party.marched >= view.rulebook.days_march
        and "The day's march is done",
        state.headway and f"Part of the way {view.grid.directions[state.headway[0]]}",
        *(f"{name} ({GRADES[grade]})" for name, grade in party.conditions.items()),
        not party.has_food and "No food: forage or buy",
        party.hunger and f"Unfed {count(party.hunger, 'day')}",
        state.sigil.carried,
        *(thing for thing in state.here if thing[0].isupper()),
        *(boon.name for boon in state.boons),
        party.pace != "normal" and f"{party.pace.capitalize()} pace",
        party.unlit and "Going unlit",
    ]
    return [str(flag) for flag in flags if flag]


def sheet(view: View) -> Iterator[str]:
    party, state = view.party, view.state
    yield f"{party.name} ({party.size}): Vitality {party.vitality}/{party.most_vitality}, " + (
        f"Fatigue {party.fatigue}/{party.ceiling}, {money(party.purse)}"
    )
    for member in party.members:
        yield from _member(view, member)
    due = view.advances_due()
    to_spend = f", {count(due, 'advance')} to take" if due else ""
    yield f"Experience {party.experience}/{view.rulebook.house.growth.an_advance}{to_spend}"
    packed = all_goods(view.rulebook, party.pack) or "empty"
    yield f"Pack {party.slots_used}/{party.slots}: {packed}"
    if state.ground:
        yield f"On the ground: {all_goods(view.rulebook, state.ground)}"
    boons = {boon.name: boon for boon in state.boons}
    for effect in effects(view):
        if boon := boons.get(effect):
            lasts = (
                ""
                if boon.until is None
                else f", {wording.time(view.rulebook, boon.until - state.clock)} more"
            )
            effect = f"{effect}: {boon_terms(view.rulebook, boon.on)}{lasts}"
        yield f"* {effect}"


def _member(view: View, member: Member) -> Iterator[str]:
    party = view.party
    skills = [f"{skill.capitalize()} {view.bonus(member, skill):+}" for skill in member.skills]
    skills += [f"Evasion {party.evasion}"] if party.evasion else []
    traits = [
        *member.knacks,
        *member.gear,
        *(
            f"{name} ({GRADES[grade]})"
            for name, grade in member.conditions.items()
            if party.members[1:]
        ),
        *member.scars,
        *([f"{member.wage}cp a day"] if member.wage else []),
        *([f"travels {member.reason}"] if member.reason else []),
    ]
    if party.members[1:] or member.background:
        who = ", ".join(filter(None, (member.name, member.background.lower())))
        yield "; ".join([f"{who}: Vitality {member.vitality}/{member.most_vitality}", *traits])
        yield f"  {', '.join(skills)}"
    else:
        yield from filter(None, (", ".join(skills), capital("; ".join(traits))))


def people(view: View) -> Iterator[str]:
    """Those whom the party knows, the last seen first."""
    for name, person in sorted(view.people().items(), key=lambda pair: -pair[1].seen_on):
        home = "" if person.home is None else view.site(person.home) or view.address(person.home)
        parts = [
            ", ".join(filter(None, (capital(name), person.about, home and f"of {home}"))),
            person.want and f"Wants {person.want}",
            person.regard and f"Regard {person.regard:+}",
            person.memory and f"Remembers that {person.memory}",
        ]
        yield " ".join(f"{part}." for part in parts if part)


def threads(view: View) -> Iterator[str]:
    """Clocks, errands, leads, Challenges, orders and standing."""
    state = view.state
    if state.clocks:
        yield f"Clocks: {', '.join(clocks(view))}"
    for thread in state.threads:
        place = "" if thread.place is None else captions.where(view.grid, state.at, thread.place)
        due = thread.due and day_of(thread.due)
        told = f"{thread.number}. {captions.thread(thread.kind, thread.title, place, due)}"
        is_work = thread.job is not None and not thread.job.done
        yield told + (". Explore there." if thread.kind == "fragment" or is_work else "")
    places = {name: cell for cell, name in view.challenge_places.items()}
    for name, quest in state.quests.items():
        found, total, wanted = view.fragments(name)
        where = f" ({view.address(places[name])})" if name in places else ""
        if quest.done or len(found) == total:
            yield f"{name}{where}: {'overcome' if quest.done else 'Prepared'}"
            continue
        told = f"{name}{where}: {len(found)} of {count(total, 'Fragment')}"
        told += f" ({', '.join(fragment.name for fragment in found)})" if found else ""
        look = (
            f". Next, a {wanted}: {view.rulebook.house.fragments.types[wanted].where}"
            if wanted
            else ""
        )
        yield told + (look or ". Explore as you go, or visit its place for a hint")
    for name, ready in state.orders:
        yield f"On order: {name}, from day {day_of(ready)} at {hour_of(ready):02}:00"
    if standing := [f"{faction} {n:+}" for faction, n in state.standing.items() if n]:
        yield f"Standing: {', '.join(standing)}"
