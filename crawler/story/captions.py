"""Each event as dice and numbers: the line under the prose."""

from collections.abc import Mapping, Sequence
from itertools import islice, takewhile
from typing import Final, assert_never

from crawler.base import hexes
from crawler.base.dice import Roll
from crawler.base.hexes import Cell, Grid
from crawler.base.notation import Notation, looks_like_dice
from crawler.base.rolling import Tables
from crawler.base.tables import Row, short_name
from crawler.base.words import capital, count
from crawler.content.goods import money
from crawler.engine.journey import Journey
from crawler.engine.procedures.written import Terms
from crawler.engine.rules.travel import ground
from crawler.state import events
from crawler.state.hours import DAY
from crawler.story.wording import boon_terms, goods, time
from crawler.world.key import KeyEntry

Thrown = events.Danger | events.Wilds | events.Throw | events.Check

RESULTS: Final = {
    "special": "Special Event",
    "still": "Still Watch",
    "common": "Common",
    "uncommon": "Uncommon",
    "rare": "Rare",
}
_STILL: Final = {
    "True quiet": "the next rest here heals 1 more",
    "Old passage": "+2 on the next Explore here",
    "Watched": "+1 die on the next roll",
    "Too still": "+1 die on the next roll, and 6-9 is Uncommon",
}
_GONE: Final = {
    "outside": "It stays outside the gate",
    "chased": "{}: no stopping in a chase",
    "dismissed": "{}: sent off",
    "held": "This campaign holds the weather",
    "unneeded": "No Fragment is missing",
}
_PLACES: Final = {
    "landmark": "Landmark: {}",
    "found": "Found: {}",
    "cleared": "Cleared: {}",
    "secret": "The Secret of {}",
}
_PATHS: Final = {"opened": "A quick path opens", "shut": "The way is shut", "ford": "A way opens"}
_QUESTS: Final = {
    "hinted": "{}: the next Fragment is of the type {}",
    "found": "{}: Fragment found, {}",
    "fated": "{} begins at {}",
}
_MEMBERS: Final = {
    "alone": "Alone: no rest can be guarded. In a settlement, `hire` a companion",
    "hired": "{name} joins the party",
    "unpaid": "{name} leaves, unpaid",
    "unfed": "{name} leaves, unfed",
    "dismissed": "{name} leaves",
    "scarred": "A scar: greatest Vitality -1",
    "fallen": "{name} falls, and will die of the next fall while so hurt",
    "dead": "{name} dies",
}
ORDERS: Final = {
    "harmless": "What means no harm",
    "harmless pass": "pass it by",
    "harmless talk": "talk, if it is friendly",
    "harmless stop": "stop and ask",
    "wary": "A Common creature that is not hostile",
    "wary evade": "slip past or go round",
    "wary stop": "stop and ask",
    "traders": "Traders on the way",
    "traders leave": "pass them by",
    "traders afford": "stop if there is business to do",
    "traders stop": "always stop",
    "onward": "After a scene",
    "onward on": "travel on",
    "onward off": "wait to be told",
}
"""Each standing order, and each of its answers."""
_SETTLING: Final = ("number", "distance", "surprise", "activity", "Mood", "purpose", "Parley")


def result_name(result: str) -> str:
    """Of a Danger roll or a Wilds roll."""
    return RESULTS.get(result) or result.replace("-", " ").title()


def pool(size: int, modifiers: Mapping[str, int]) -> str:
    """`3d6 (forest +1, fog +1)`."""
    reasons = ", ".join(f"{why.replace('-', ' ')} {dice:+}" for why, dice in modifiers.items())
    return f"{size}d6 ({reasons})" if reasons else f"{size}d6"


def thrown(event: Thrown) -> tuple[str, str]:
    """What was rolled, and what came of it: `3d6 (forest +1, fog +1): [3] 4 1 = 8`, `Common`."""
    if isinstance(event, events.Check):
        what = f"{event.skill.capitalize()}{' save' if event.save else ''} {event.target}"
        what = f"{event.who}, {what}" if event.who else what
        total = f"{event.bonus:+} = {event.die + event.bonus}" if event.bonus else ""
        return f"{what}: {event.die}{total}", "success" if event.success else "failure"
    if isinstance(event, events.Throw):
        terms = Terms(Notation(event.dice), event.modifier, event.chance, event.target)
        because = f" ({event.because.replace('-', ' ')})" if event.because else ""
        return f"{event.check} {terms}{because}: {event.total}", event.result
    faces, result = event.dice, result_name(event.result)
    if isinstance(event, events.Danger):
        shown = " ".join([f"[{faces[0]}]", *map(str, faces[1:])])
        total = f" = {sum(faces)}" if event.pool > 1 and faces[0] != 1 else ""
        promoted = "" if event.result == event.read else " (too still)"
        return f"{pool(event.pool, event.modifiers)}: {shown}{total}", result + promoted
    if event.skipped:
        return "", "Wilds roll skipped by the Referee"
    moved = f" (moved: {' and '.join(event.moved_by)})" if event.moved_by else ""
    return f"Wilds 2d6 ({event.region}): {faces[0]} {faces[1]} = {sum(faces)}", result + moved


def roll(event: Thrown) -> str:
    told = ", ".join(filter(None, thrown(event)))
    return f"Danger {told}" if isinstance(event, events.Danger) else told


def steps(grid: Grid, number: int) -> str:
    return count(number, "step") if grid.radius else count(number, "hex", "hexes")


def steps_to(grid: Grid, start: Cell, end: Cell) -> str:
    """`3 steps NE`."""
    if start == end:
        return "here"
    return f"{steps(grid, hexes.distance(start, end))} {grid.bearing(start, end)}"


def looked_up(tables: Tables, rolls: Sequence[Roll]) -> Roll | None:
    """Of the dice that came before an encounter, those of the table that named it."""
    before = list(takewhile(lambda roll: roll.name != "distance", rolls))
    named = [r for r in reversed(before) if r.name not in _SETTLING and r.name in tables]
    # After "roll twice" there is no telling which row is this one's, so that is the row given.
    again = (r for r in named if any(map(Row.rolls_again, tables[r.name].rows_at(sum(r.faces)))))
    return next(again, named[0] if named else None)


def met(event: events.Encounter, table: Roll | None, surprise: bool = True) -> str:
    """What follows a creature's name: ` (Common II 12): alone, 20 paces, Wary, unaware`."""
    told = f" ({short_name(table.name)} {sum(table.faces)})" if table else ""
    if not event.number:
        return told
    if not event.mood:
        return f"{told}: {event.paces} paces"
    caught = {"party": ", surprises you", "creature": ", unaware", "": ""}[event.surprise]
    number = "" if event.told else "alone, " if event.number == 1 else f"{event.number} of them, "
    return f"{told}: {number}{event.paces} paces, {event.mood}{caught if surprise else ''}"


def still(event: events.Still) -> str:
    return f"{event.name}: {_STILL[event.name]}" if event.name in _STILL else event.name


def of(journey: Journey, event: events.AnyEvent, rolls: Sequence[Roll]) -> str:
    """An event's caption, as it happens. `rolls` are the dice since the event before."""
    grid, rulebook, at = journey.atlas.grid, journey.rulebook, journey.state.at
    match event:
        case events.Danger() | events.Wilds() | events.Check():
            return roll(event)
        case events.Throw():
            return "" if event.hidden else roll(event)
        case events.Move(place, terrain, by, direction, marks):
            how = f"{direction}, {time(rulebook, marks, event.minutes)}" if direction else by
            return f"To {grid.address(place)}, {terrain}{means(event)} ({how})"
        case events.Headway(direction, marks, minutes):
            return f"Part of the way {direction} ({time(rulebook, marks, minutes)})"
        case events.Lost(what, thought):
            return f"Lost: you are at {grid.address(at)}, not {thought}" if what == "found" else ""
        case events.Begin() | events.End() | events.Halt() | events.Nightfall() | events.Weather():
            return ""
        case events.Pace() | events.Beat() | events.Outcome() | events.Task():
            return ""
        case events.Encounter():
            return (event.told or event.name) + met(event, looked_up(journey.tables, rolls))
        case events.Still():
            return f"Total {event.total}, {still(event)}"
        case events.Special(name, tier):
            return f"{tier.capitalize()}: {name}"
        case events.Dawn(fed):
            eaten = events.rations_used(event)
            return (
                f"{count(eaten, 'ration')} eaten{'' if fed else ', too few'}"
                if eaten
                else "No food"
            )
        case events.Tactic():
            return ""
        case events.Member(what, name):
            return _MEMBERS[what].format(name=name or "You")
        case events.Growth("advance", _, _, name, about):
            return f"Advance{name and f' for {name}'}: {about}"
        case events.Growth(what, change, now):
            return f"Experience {change:+} ({what}), now {now}"
        case events.Person("regard", name, change, now):
            return f"{capital(name)}: regard {change:+}, now {now:+}"
        case events.Person(what):
            return f"Noted: {event.told}" if what == "noted" else ""
        case events.Clock(what, name, filled, segments):
            return "" if what == "felt" else f"{name} {filled}/{segments}"
        case events.Orders(subject, answer):
            return f"Standing order: {ORDERS[subject].lower()}, {ORDERS[f'{subject} {answer}']}"
        case events.Light(what):
            dark = "No light: At Risk" if rulebook.is_sigil else "No light"
            return {"torch": "A torch is lit", "dark": dark}.get(what, "")
        case events.Rest(what, marks, guarded):
            told = f"{what.capitalize()}, {time(rulebook, marks)}, {'' if guarded else 'un'}guarded"
            hours_gone, marched = journey.state.clock % DAY, journey.party.marched
            if what == "camp" and rulebook.by_miles and hours_gone < rulebook.days_march <= marched:
                told += " (early, since yesterday's march ran over)"
            return told if what in ("rest", "camp") else ""
        case events.Gone(what, name):
            return _GONE[what].format(name) if rulebook.is_sigil or what != "unneeded" else ""
        case events.Chase(what, name):
            if (pursuit := journey.state.pursuit) is None:
                return "Pursuit ends: caught" if what == "caught" else "Pursuit over"
            left = max(1, journey.house.meetings.caught_after - pursuit.failures)
            return f"Pursued by {name}: caught after {count(left, 'more failure')}"
        case events.Settled(name):
            return f"{name}: settled at the table"
        case events.Trade(_, stock, prices, mood):
            wares = (
                f"{name}{f' x{n}' if 1 < n < 99 else ''} {money(prices[name])}"
                for name, n in stock.items()
            )
            return f"{f'{mood}. ' if mood else ''}For sale: {', '.join(wares) or 'nothing'}"
        case events.Deal(what, item, number, cp):
            dealt = goods(rulebook, item, number) if item else "your finds"
            return f"{what.capitalize()} {dealt}{f', {money(cp)}' if cp else ''}" if number else ""
        case events.Goods(what, item, number):
            return f"{what.capitalize()}: {goods(rulebook, item, number)}"
        case events.Coin(change):
            return f"Purse {'+' if change > 0 else '-'}{money(abs(change))}"
        case events.Vitality(change, now) | events.Fatigue(change, now):
            whose = f"{event.who}: " if isinstance(event, events.Vitality) and event.who else ""
            return f"{whose}{type(event).__name__} {change:+}, now {now}"
        case events.Condition(name, grade, who):
            return f"{who and f'{who}, '}{name}: {grade.capitalize() if grade else 'lifted'}"
        case events.Boon(name, on, marks):
            lasts = "from now on" if marks is None else f"for {time(rulebook, marks)}"
            return f"{name}: {boon_terms(rulebook, on)}, {lasts}"
        case events.Reveal(number, place):
            if place is not None:
                return f"{grid.address(place)} is revealed"
            return f"{number} {grid.part}es are revealed" if number else "No fog lifts"
        case events.Anchor(place, number):
            around = " and those around it are" if number > 1 else " is"
            return f"Hex {grid.locate(place)}{around} anchored"
        case events.Landmark(place, site):
            return f"Landmark at {grid.address(place)}: {site}"
        case events.Place("landmark", name) if name and (entry := ground.entry_here(journey)):
            is_seen = entry.at != at and not ground.is_hidden(journey, entry.at)
            return f"Landmark: {name}{f', {steps_to(grid, at, entry.at)}' if is_seen else ''}"
        case events.Place(what, name):
            return _PLACES[what].format(name) if name and what in _PLACES else ""
        case events.Path(what, direction):
            return f"{_PATHS[what]} to the {direction}"
        case events.Ward(what, name):
            return f"This hex is spared {'the next' if what == 'set' else 'a'} {name}"
        case events.Recursion(what, number):
            anchored = count(number, "hex", "hexes")
            return {
                "omen": "A recursion comes at dawn",
                "reshaped": f"Hex {grid.locate(at)} is rearranged",
                "remade": f"Recursion: the land is remade, with {anchored} anchored",
            }[what]
        case events.Thread(what, kind, title, place, due):
            if what not in ("opened", "urged"):
                return f"{kind.capitalize()}: {title} ({'not here' if what == 'false' else what})"
            if what == "opened" and place is not None and journey.state.threads[-1].is_keyed:
                return f"{kind.capitalize()} noted, at {where(grid, at, place)}"  # just now told
            return thread(kind, title, "" if place is None else where(grid, at, place), due)
        case events.Standing(faction, change, now):
            return f"Standing with {faction} {change:+}, now {now:+}"
        case events.Quest(what, name, about):
            return _QUESTS.get(what, f"{{}}: {what.capitalize()}").format(name, about)
        case events.Note(_, place):
            return "" if place == at else f"Note on {grid.address(place)}"
        case events.Ask(question, likelihood, die, answer, twist):
            return f"{question} ({likelihood}, d100 {die}) {answer}{twist and f', but {twist}'}"
        case events.Roll(name, total, result):
            if name in journey.tables or not looks_like_dice(name):
                shown = f" {total}" if rolls and rolls[0].sides > 1 else ""
                return f"{short_name(name)}{shown}: {result}"
            faces = " ".join(str(face) for each in rolls[:40] for face in each.faces[:40])
            return f"{name}: {result}" if faces == result else f"{name}: {faces} = {result}"
        case events.Reroll(action):
            return f"Rerolled: {action}"
        case events.Referee(ruling):
            return f"The Referee rules: {ruling}"
        case _:
            assert_never(event)


def means(move: events.Move) -> str:
    """` by road`, ` by boat` or ` by road, in the saddle`. On foot across country, nothing."""
    by = f" by {move.mode or 'boat'}" if move.by == "boat" else f" by {move.by}"
    riding = "in the saddle" if move.mode == "saddle" else f"by {move.mode}"
    return "".join(
        [
            by if move.by in ("road", "ford", "ferry", "boat") else "",
            f", {riding}" if move.mode and move.by != "boat" else "",
        ]
    )


def keyed(entry: KeyEntry) -> str:
    """An entry in full, for the Referee, but for the Landmark that is read aloud."""
    parts = (f"{label}: {text}" if label else text for label, text in entry.labelled())
    return "\n".join(
        [f"the key, for {entry.name or 'this hex'}", *islice(parts, bool(entry.landmark), None)]
    )


def where(grid: Grid, at: Cell, place: Cell) -> str:
    return f"{grid.address(place)} ({steps_to(grid, at, place)})"


def thread(kind: str, title: str, place: str, due: int | None) -> str:
    """`Errand: Lay a ghost, at 0304/2 (3 steps NE), until dawn on day 5`."""
    parts = [f"{kind.capitalize()}: {title}", place and f"at {place}"]
    return ", ".join(filter(None, [*parts, f"until dawn on day {due}" if due else ""]))
