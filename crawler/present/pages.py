"""The pages behind the main screen. Each is a dialogue that gives what is to be done next."""

from collections.abc import Callable
from textwrap import shorten
from typing import Final, TypeAlias

from crawler.base import hexes
from crawler.base.errors import Refusal
from crawler.base.hexes import Cell
from crawler.base.names import number
from crawler.base.notation import looks_like_dice
from crawler.base.tables import short_name
from crawler.base.words import count
from crawler.content.goods import money, parse_money
from crawler.engine import actions
from crawler.engine.actions import Action
from crawler.engine.chart import Chart
from crawler.engine.options import Option
from crawler.engine.view import View
from crawler.play import journals
from crawler.play.seats import Seat
from crawler.present import glossary, maps, own_pages, referee_page, routes, status
from crawler.present.habits import Habits
from crawler.present.screens import KEYS, Dialogue, Offer, Screen, ask, ask_at_length, pick, prose
from crawler.state.entries import Filter
from crawler.state.hours import day_of
from crawler.story import hints
from crawler.story.captions import steps_to

Command: TypeAlias = "Action | str | Callable[[Seat, Habits], Page]"
"""An action, the words of one as the player has typed them, or a page to open."""
Page: TypeAlias = "Dialogue[Command | None]"

_RECENT_DAYS: Final = 20
_MOST_PLACES: Final = 14
_MORE_KEYS: Final = {
    actions.Task("forage"): "f", actions.Task("market"): "k", actions.SetPace("normal"): "1",
    actions.SetPace("scouted"): "2", actions.SetPace("noisy"): "3", actions.SetLight(True): "l",
    actions.SetPace("slow"): "4", actions.SetPace("fast"): "5",
    actions.SetLight(False): "l", actions.TakeBack("redo"): "U", actions.TakeBack("reroll"): "R",
}  # fmt: skip
_KEYS: Final = """\
 w e   step {5:>2}, {0:<2}        t  travel to a place     i  sheet and pack    u  undo
a   d  step {4:>2}, {1:<2}        s  explore               l  leads, threads    U  redo
 z x   step {3:>2}, {2:<2}        f  forage                m  the wider map     n  note
                          c  camp      r  rest     j  journal           o  ask
 .  everything else       g  take finds            /  search it         q  quit
 k  market   h  news      v  work      y  read the key     P  people
 :  type any action       Every turn is saved as you go."""


def offer(view: View, option: Option, key: str = "") -> Offer[Command]:
    return Offer(option.action, hints.label(view, option), hints.hint(view, option), key)


def _offers(seat: Seat, *verbs: str) -> list[Offer[Command]]:
    return [offer(seat.view, each) for each in seat.options() if each.action.verb in verbs]


def _typed(verb: str, prompt: str) -> Page:
    words = yield from ask(prompt)
    return f"{verb} {words}" if words else None


def travel(seat: Seat, habits: Habits) -> Page:
    view, at = seat.view, seat.view.state.at
    places = (
        {} if view.goal is None else {view.goal: f"{view.site(view.goal) or 'The goal'} (goal)"}
    )
    threads = {t.place: t.title for t in status.by_urgency(view) if t.place is not None}
    places |= {cell: status.name_of(view, cell) for cell in threads}
    places |= {
        c: f"{name} (Prepared)" for c, name in view.challenge_places.items() if view.is_ready(name)
    }
    if view.must_seek() and view.goal in places:  # there is no point in going there yet
        places[view.goal] = places.pop(view.goal)
    sites = sorted(view.sites().items(), key=lambda site: hexes.distance(at, site[0]))
    places |= {cell: str(site) for cell, site in sites if cell not in places}

    def hint(cell: Cell) -> str:
        where, why = f"{view.address(cell)}, {steps_to(view.grid, at, cell)}", threads.get(cell)
        return (
            f"{where}; {shorten(why, 30, placeholder='…')}"
            if why and why != places[cell]
            else where
        )

    choices = [Offer(view.address(c), name, hint(c)) for c, name in places.items() if c != at]
    place = yield from pick("Travel to", [*choices[:_MOST_PLACES], Offer("?", "An address…")])
    if place == "?":
        place = yield from ask("Address or name:", view.place)
    if not place:
        return None
    end = view.place(place)
    ways, notes = routes.offers(seat, end)
    return (yield from pick(f"To {status.name_of(view, end)}", ways, prose(notes)))


def portal(seat: Seat, habits: Habits) -> Page:
    choices = [*_offers(seat, "portal")[:_MOST_PLACES], Offer["Command"]("?", "An address…")]
    chosen = yield from pick("Step through to", choices)
    return (yield from _typed("portal", "Address or name:")) if chosen == "?" else chosen


def rest(seat: Seat, habits: Habits) -> Page:
    hours = f"{seat.view.rulebook.hour}s"
    choices = [
        *_offers(seat, "rest"),
        *_offers(seat, "camp"),
        Offer["Command"]("?", f"Rest for some {hours}…"),
    ]
    chosen = yield from pick("Rest", choices)
    return (
        (yield from _typed("rest", f"{hours.capitalize()} (add 'unguarded' for no guard):"))
        if chosen == "?"
        else chosen
    )


def pack(seat: Seat, habits: Habits) -> Page:
    choices, drops = _offers(seat, "use", "take"), _offers(seat, "drop")
    choices += [Offer("?", "Drop something…")] if drops else []
    chosen = yield from pick("Pack", choices, prose(status.sheet(seat.view)))
    return (yield from pick("Drop", drops)) if chosen == "?" else chosen


def wider_map(seat: Seat, habits: Habits) -> Page:
    yield Screen(title="Whole hexes", map=maps.whole(Chart.of_view(seat.view), seat.view.state.at))
    return None


def journal(seat: Seat, habits: Habits, words: str = "") -> Page:
    today = day_of(seat.view.state.clock)
    only = Filter(words) if words else Filter(days=(today - _RECENT_DAYS, today))
    yield Screen(lines=list(journals.of_save(seat, only).lines()), from_end=True)
    return None


def search(seat: Seat, habits: Habits) -> Page:
    words = yield from ask("Search the journal for:")
    return (yield from journal(seat, habits, words)) if words else None


def days_ahead(seat: Seat, habits: Habits) -> Page:
    offers = [Offer(days, count(days, "day")) for days in (1, 3, 7)]
    if days := (yield from pick("Look ahead", offers)):
        yield Screen(lines=list(journals.of_days_ahead(seat, days).lines()))
    return None


def ruling(seat: Seat, habits: Habits) -> Page:
    return (yield from referee_page.ruling(seat.view))


def note(seat: Seat, habits: Habits) -> Page:
    where = seat.view.address(seat.view.state.at)
    text = yield from ask_at_length(f"Note on {where} (@0304 first for elsewhere):")
    return f"note {text}" if text else None


def question(seat: Seat, habits: Habits) -> Page:
    if not (asked := (yield from ask("Ask a yes-or-no question:"))):
        return None
    odds = seat.view.rulebook.house.likelihoods
    names = sorted(odds, key=lambda name: name != "even")
    likelihood = yield from pick(
        asked, [Offer(n, n.capitalize(), f"{odds[n]}% yes") for n in names]
    )
    return actions.Ask(asked, likelihood) if likelihood else None


def roll(seat: Seat, habits: Habits) -> Page:
    typed = yield from ask("Dice, a file, or part of a table's name (Enter lists them):")
    tables = seat.view.rulebook.tables.search(typed)
    if looks_like_dice(typed) or len(tables) < 2:
        return actions.Roll(typed)
    tables.sort(key=lambda table: table.source != "yours")
    offers = [Offer(actions.Roll(t.name), short_name(t.name), str(t.dice)) for t in tables]
    return (yield from pick("Roll on", offers[: len(KEYS)]))


def any_action(seat: Seat, habits: Habits) -> Page:
    return (yield from ask("Action:"))


def settle(seat: Seat, habits: Habits) -> Page:
    """Enter what a scene came to, when played by other rules."""
    view, name = seat.view, status.pending(seat.view)

    def check_purse(typed: str) -> None:
        if parse_money(typed) > view.party.purse:
            raise Refusal(f"Your purse holds only {money(view.party.purse)}.")

    choices: list[Offer[Command]] = [
        Offer(actions.Resolve(), "Nothing lost or gained"),
        Offer("?", "Enter harm, loot and a note…"),
    ]
    if any(option.check for option in seat.options()):
        choices.append(Offer("as", "One of its choices, rolled by your own rules…"))
    if name in view.state.quests or view.is_in_lair(view.name_of(view.state.scenes[0])):
        choices.append(Offer(actions.Resolve(lost=True), "It was not overcome"))
    if (chosen := (yield from pick(f"{name}: how did it go?", choices))) != "?":
        return (yield from _decide(seat)) if chosen == "as" else chosen
    harm = yield from ask("Vitality lost:", lambda typed: number(typed, "harm"))
    members = [Offer(member.name, member.name) for member in view.party.members]
    on = (yield from pick("By whom?", members)) if harm and members[1:] else ""
    paid = yield from ask("Coin paid (5cp, 2sp):", check_purse)
    loot = yield from ask("Loot (3sp, 2 Ration, a brass key):")
    return actions.Resolve(
        harm=number(harm or "0", "harm"),
        paid=parse_money(paid) if paid else 0,
        loot=tuple(filter(None, map(str.strip, loot.split(",")))),
        note=(yield from ask("Note:")),
        on=on or "",
    )


def _decide(seat: Seat) -> Page:
    rolled = (o for o in seat.options() if o.check and isinstance(o.action, actions.Choose))
    offers = [Offer(option.action.verb, hints.label(seat.view, option)) for option in rolled]
    if not (word := (yield from pick("What was tried?", offers))):
        return None
    ways = (actions.Decide(word, True), "It succeeded"), (actions.Decide(word, False), "It failed")
    return (yield from pick("And?", [Offer(*way) for way in ways]))


def more(seat: Seat, habits: Habits) -> Page:
    view = seat.view
    choices = [
        offer(view, o, _MORE_KEYS[o.action]) for o in seat.options() if o.action in _MORE_KEYS
    ]
    choices += [
        Offer(question, "Ask a yes-or-no question…", key="o"),
        Offer(actions.Task("inspire"), "Draw three words", key="w"),
        Offer(roll, "Roll dice or a table…", key="r"),
        Offer(own_pages.standing_orders, "Standing orders…", key="s"),
        Offer(search, "Search the journal…", key="/"),
        Offer("dice", "Let the engine roll" if habits.own_dice else "Roll your own dice", key="d"),
        *([] if view.state.ending else [Offer["Command"](ruling, "Act as Referee…", key="g")]),
    ]
    if (chosen := (yield from pick("More", choices))) == "dice":
        habits.set_own_dice(not habits.own_dice)
        return more
    return chosen


def keys_and_terms(seat: Seat, habits: Habits) -> Page:
    terms = [Offer(term, term) for term in glossary.terms(seat.view.rulebook)]
    keys = prose(_KEYS.format(*seat.view.grid.directions).split("\n"))
    while term := (yield from pick("Press a term's key", terms, keys)):
        yield Screen(lines=prose([glossary.explain(term, seat.view.rulebook)]))
    return None
