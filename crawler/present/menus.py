"""What the main screen offers, and under which keys. A key always means the same thing."""

from typing import Final

from crawler.engine.actions import Action, Go, Handle, Move, TakeBack, Task
from crawler.engine.options import Option
from crawler.engine.routes.walking import CAMP, REST, days_end, is_early
from crawler.engine.rules.scenes.meetings import is_harmless
from crawler.engine.view import View
from crawler.play.seats import Seat
from crawler.present import own_pages, pages, status
from crawler.present.pages import Command, offer
from crawler.present.screens import Offer, keyed
from crawler.state import Meeting

Menu = list[Offer[Command]]

STEP_KEYS: Final = "edxzaw"
"""Clockwise from north-east."""
_MEETING_KEYS: Final = {
    "pass": "1", "watch": "2", "avoid": "3", "parley": "4", "feed": "5", "pay": "5", "flee": "6",
    "fight": "7",
}  # fmt: skip
_AFOOT_KEYS: Final = {
    "explore": "s", "forage": "f", "camp": "c", "take": "g", "market": "k", "listen": "h",
    "work": "v", "read": "y",
}  # fmt: skip
_TO_READ: Final[Menu] = [
    Offer(pages.pack, "pack", key="i"),
    Offer(own_pages.threads, "leads", key="l"),
    Offer(own_pages.people, "People", key="P"),
    Offer(pages.wider_map, "map", key="m"),
    Offer(pages.journal, "journal", key="j"),
    Offer(pages.search, "search", key="/", minor=True),
]
_TO_ACT: Final[Menu] = [
    Offer(TakeBack("undo"), "undo", key="u"),
    Offer(pages.note, "note", key="n"),
    Offer(pages.more, "more", key="."),
    Offer(pages.question, "ask", key="o", minor=True),
    Offer(TakeBack("redo"), "redo", key="U", minor=True),
    Offer(pages.any_action, "type an action", key=":", minor=True),
    Offer(Handle("take"), "take", key="g", minor=True),
]
_TO_REFEREE: Final[Menu] = [
    Offer(pages.ruling, "Ruling", key="R"),
    Offer(pages.days_ahead, "Ahead", key="A"),
]


def can_step(view: View) -> bool:
    return all(map(is_harmless, view.state.scenes)) and not view.state.ending


def shortcuts(seat: Seat) -> Menu:
    """The keys that work beside those of the main menu."""
    keys = _TO_READ + (_TO_ACT if seat.may_act else [])
    keys += _TO_REFEREE if seat.audience == "referee" and not seat.view.state.ending else []
    keys += [Offer(pages.keys_and_terms, "help", key="?"), Offer("quit", "quit", key="q")]
    moves = map(Move, seat.view.grid.directions)
    afoot: list[tuple[Command, str, str]] = [
        *((move, str(move), key) for move, key in zip(moves, STEP_KEYS, strict=True)),
        *((Task(verb), verb, _AFOOT_KEYS[verb]) for verb in ("explore", "forage", "market")),
        (pages.travel, "travel", "t"),
        (pages.rest, "rest", "r"),
        (pages.rest if is_early(seat.view) else CAMP, "camp", "c"),
    ]
    may_step = seat.may_act and can_step(seat.view)
    return keys + [Offer(value, label, "", key, True) for value, label, key in afoot if may_step]


def main(seat: Seat) -> tuple[Menu, str]:
    """The main menu, and the id of the item to point at, if that is not the first."""
    view = seat.view
    if view.state.ending or not seat.may_act:
        undo: Menu = [Offer(TakeBack("undo"), "Undo", key="u")] if seat.may_act else []
        return [
            Offer(pages.journal, "Read the journal", key="j"),
            *undo,
            Offer("quit", "Quit", key="q"),
        ], ""
    return _in_scene(view) if view.state.scenes else (_afoot(seat), "")


def _in_scene(view: View) -> tuple[Menu, str]:
    """It never points at a dear or a hopeless choice."""
    options = view.options()
    others = ("use", "drop", "take", "call", "resolve")
    choices = [each for each in options if each.action.verb not in others]
    choices = [each for each in choices if _chance(each)] or choices
    if isinstance(view.state.scenes[0], Meeting):
        spare = iter("89")  # for tactics
        keys = (_MEETING_KEYS.get(each.action.verb) or next(spare, "") for each in choices)
        menu = [offer(view, each, key) for each, key in zip(choices, keys, strict=True)]
        # The quick way will do, unless the party is hurt: then only the surest will.
        hurt = _is_hurt(view)
        words = ("pass", "avoid", "flee", "fight", *(("feed", "pay") if hurt else ()))
        ways_out = [each for each in choices if each.action.verb in words]
        best = max(map(_chance, ways_out), default=0)
        likely = [each for each in ways_out if _chance(each) >= best - (0 if hurt else 0.15)]
    else:
        menu = keyed((offer(view, each) for each in choices), "12345678")
        likely = [each for each in choices if not _is_dear(each)]
    if any(each.action.verb == "call" for each in options):
        menu.append(Offer(own_pages.threads, "Call in a favour…", key="l"))
    menu.append(Offer(pages.settle, "Settle it at the table", key="0"))
    return menu, str(likely[0].action) if likely else ""


def _is_hurt(view: View) -> bool:
    return view.party.vitality * 2 <= view.party.most_vitality


def _is_dear(option: Option) -> bool:
    """Whether it takes goods or coin, or brings trouble for certain."""
    cost = option.cost
    return bool(option.then or (cost and (cost.rations or cost.cp or cost.goods)))


def _chance(option: Option) -> float:
    return option.check.chance if option.check else 1


def _afoot(seat: Seat) -> Menu:
    """What is most likely wanted comes first, under Enter."""
    view = seat.view
    state, options = view.state, [each for each in view.options() if not seat.bars(each.action)]
    offered = {
        each.action: offer(view, each, _AFOOT_KEYS.get(each.action.verb, "")) for each in options
    }
    wanted: list[Offer[Command] | Action | None] = [Handle("take"), Task("face"), Task("linger")]
    if view.party.immobile:
        wanted.append(Offer(pages.pack, "Lighten your pack", "you cannot move", "i"))
    if any(each.action.verb == "portal" for each in options):
        wanted.append(Offer(pages.portal, "Step through the Portal…", key="p"))
    site = view.site(state.at)
    if (site and not view.here().haven) or any(t.place == state.at for t in state.threads):
        wanted.append(Task("explore"))
    if view.party.hunger:
        wanted.append(Task("market" if Task("market") in offered else "forage"))
    if _is_hurt(view):
        wanted.append(REST)
    if any(each.action.verb == "advance" for each in options):
        wanted.append(Offer(own_pages.advance, "Take an advance…", "you have earned it", "+"))
    for end in state.route[:1]:
        wanted.append(Offer(Go("travel"), f"Travel on to {status.name_of(view, end)}"))
    if not state.route:
        wanted.append(REST if state.rest else days_end(view))
    wanted.append(Offer(pages.travel, "Travel to…", key="t"))
    if any(each.action.verb == "hire" and view.party.size == 1 for each in options):
        wanted.insert(0, Task("hire"))
    wanted += [Task("listen"), Task("work"), Task("read")]
    wanted += [
        Task("market"),
        Task("hire"),
        Task("train"),
        Task("stand"),
        Task("explore"),
        Task("forage"),
    ]
    if REST in offered:
        wanted.append(Offer(pages.rest, "Rest or camp…", key="r"))
    found = (each if isinstance(each, Offer) else offered.get(each) for each in wanted if each)
    choices = keyed(dict.fromkeys(filter(None, found)))
    shown = 7 if view.here().haven else 4
    return [each._replace(minor=n >= shown) for n, each in enumerate(choices)]
