"""The verbs that are always understood, each with the rule that it calls."""

import re
from collections.abc import Callable
from functools import partial
from typing import Final, Literal, NamedTuple, cast

from crawler.base import names
from crawler.base.errors import Malformed
from crawler.base.hexes import DIRECTIONS
from crawler.base.names import number
from crawler.content.goods import parse_money
from crawler.content.terms import PACES, Pace
from crawler.engine.actions.words import goods, last_word, nothing_more
from crawler.engine.journey import Journey
from crawler.engine.routes import walking
from crawler.engine.rules import referee, solo_tools
from crawler.engine.rules.party import belongings
from crawler.engine.rules.scenes import at_the_table, pursuit, tales, threads
from crawler.engine.rules.trade import market
from crawler.engine.rules.travel import light, movement, rest, tasks
from crawler.engine.view import View

Perform = Callable[[Journey, str], None]
When = Literal["free", "living", "always"]
"""When an action can be taken: with no scene open, at any time before the end, or even after."""


class Verb(NamedTuple):
    usage: str
    about: str
    perform: Perform
    when: When = "free"


_GUARDS: Final = {"guarded": True, "unguarded": False}
_COMPASS: Final = ("northeast", "east", "southeast", "southwest", "west", "northwest")
WAYS: Final = {
    name: way
    for way, short in enumerate(DIRECTIONS)
    for name in (short, short.lower(), _COMPASS[way])
}


def _move(journey: Journey, words: str) -> None:
    way = WAYS[words] if words in WAYS else WAYS.get(names.name_key(words))
    if way is None:
        faces = " Faces go after --dice, with commas: 3,5" if words[-1:].isdigit() else ""
        raise Malformed(
            f"{names.quote(words)} is not a way. Moves go {', '.join(DIRECTIONS)}.{faces}"
        )
    movement.move(journey, way)


def _go(walk: Callable[[Journey, int, bool], None], journey: Journey, words: str) -> None:
    place, manner = last_word(words, ("safest", "quickest"))
    state = journey.state
    if place:
        walk(journey, View(journey).place(place), manner == "safest")
    elif state.route:
        walk(journey, state.route[0], manner == "safest" if manner else state.safest)
    else:
        raise Malformed("Say where to, by address or by name: travel 0405")


def _rest(journey: Journey, words: str) -> None:
    marks, guard = last_word(" ".join(sorted(words.lower().split())), _GUARDS)
    rest.rest(
        journey,
        number(marks, "a number of Marks") if marks else None,
        _GUARDS[guard] if guard else None,
    )


def _camp(journey: Journey, words: str) -> None:
    guard = names.match(words, _GUARDS, "kind of camp") if words else None
    rest.camp(journey, _GUARDS[guard] if guard else None)


def _portal(journey: Journey, words: str) -> None:
    if not words:
        raise Malformed("Say where to: portal 0405")
    exact = "/" in words or not words[-1].isdigit()
    movement.portal(journey, View(journey).place(words), exact)


def _take(journey: Journey, words: str) -> None:
    if words.lower() in ("", "all"):
        belongings.take_all(journey)
    else:
        belongings.take(journey, *goods(journey, words, journey.state.ground, "lying here"))


def _drop(journey: Journey, words: str) -> None:
    name, how_many = goods(journey, words, journey.party.pack, "in your pack")
    belongings.drop(journey, name, how_many or 1)


def _use(journey: Journey, words: str) -> None:
    belongings.use(journey, goods(journey, words, journey.party.pack, "in your pack")[0])


def _resolve(journey: Journey, words: str) -> None:
    words, *note = re.split(r"(?i)(?:^|\s)note[\s=]", words, maxsplit=1)
    before, *parts = re.split(r"(?i)(?:^|\s)(harm|marks|paid|loot|lost)\b[\s=]*", words)
    given = [
        (key.lower(), value.strip()) for key, value in zip(parts[::2], parts[1::2], strict=True)
    ]
    if before.strip() or any(bool(value) == (key == "lost") for key, value in given):
        raise Malformed(f"Write it as: resolve {VERBS['resolve'].usage}")
    loot = [row.strip() for key, rows in given if key == "loot" for row in rows.split(",")]
    terms = at_the_table.Terms(
        harm=sum(number(value, "harm") for key, value in given if key == "harm"),
        marks=sum(number(value, "Marks", 240) for key, value in given if key == "marks"),
        paid=sum(parse_money(value) for key, value in given if key == "paid"),
        loot=tuple(filter(None, loot)),
        note="".join(note).strip(),
        lost=any(key == "lost" for key, _ in given),
    )
    at_the_table.resolve(journey, terms)


def _note(journey: Journey, words: str) -> None:
    tied = re.fullmatch(r"@(-?\d[\d./-]+)\s+(.+)", words, re.DOTALL)
    if not words:
        raise Malformed("Say what to write: note The bridge is out")
    place = View(journey).place(tied[1]) if tied else None
    solo_tools.note(journey, tied[2] if tied else words, place)


def _ask(journey: Journey, words: str) -> None:
    first, _, question = words.partition(" ")
    likelihood = names.find(first.rstrip(":,"), journey.house.likelihoods)
    if not (question if likelihood else words):
        raise Malformed("Ask something: ask likely Is the ford passable?")
    solo_tools.ask(journey, question if likelihood else words, likelihood or "even")


def _call(journey: Journey, words: str) -> None:
    tales.enter(
        journey, threads.call(journey, number(words, "a thread's number", 10**8) if words else None)
    )


def _referee(journey: Journey, words: str) -> None:
    subject, _, ruling = words.partition(" ")
    referee.rule(journey, subject, ruling.strip())


def _light(journey: Journey, words: str) -> None:
    light.allow(journey, names.match(words, ("on", "off"), "setting for light") == "on")


def _pace(journey: Journey, words: str) -> None:
    movement.set_pace(journey, cast(Pace, names.match(words, PACES, "pace")))


def _bare(rule: Callable[[Journey], None]) -> Perform:
    def perform(journey: Journey, words: str) -> None:
        nothing_more(words)
        rule(journey)

    return perform


VERBS: Final[dict[str, Verb]] = {
    "move": Verb("NE|E|SE|SW|W|NW", "take one step", _move),
    "travel": Verb(
        "[PLACE] [safest]", "walk on until a choice is due", partial(_go, walking.travel)
    ),
    "step": Verb("[PLACE] [safest]", "take one step of a route", partial(_go, walking.step)),
    "rest": Verb("[MARKS] [unguarded]", "rest, or take up a broken rest", _rest),
    "camp": Verb("[unguarded]", "rest until 06:00", _camp),
    "pace": Verb("normal|scouted|noisy", "set the manner of travel", _pace),
    "light": Verb("on|off", "light torches in the dark, or go unlit", _light, "living"),
    "explore": Verb("", "look around, and search this sub-hex", _bare(tasks.explore)),
    "forage": Verb("", "look for food, herbs and components", _bare(tasks.forage)),
    "linger": Verb("", "try to shake off a Condition at a wonder", _bare(tasks.linger)),
    "portal": Verb("PLACE", "step through the Portal here", _portal),
    "market": Verb("", "trade in a settlement", _bare(market.visit)),
    "face": Verb("", "begin the Challenge whose place this is", _bare(tasks.face)),
    "stand": Verb("", "turn and fight a pursuer", _bare(pursuit.stand)),
    "take": Verb("[ITEM] [N]", "pick up what lies here", _take, "living"),
    "drop": Verb("ITEM [N]", "put goods down", _drop, "living"),
    "use": Verb("ITEM", "drink, eat or use something up", _use, "living"),
    "call": Verb("[THREAD]", "call in a favour", _call, "living"),
    "resolve": Verb(
        "[harm N] [marks N] [paid SUM] [loot ITEM, SUM…] [lost] [note TEXT]",
        "settle the open scene at the table",
        _resolve,
        "living",
    ),
    "note": Verb("[@PLACE] TEXT", "write in the journal", _note, "always"),
    "ask": Verb("[LIKELIHOOD] QUESTION", "get a yes or a no", _ask, "always"),
    "inspire": Verb(
        "",
        "draw three words to think with",
        _bare(lambda journey: solo_tools.roll(journey, "Inspiration")),
        "always",
    ),
    "roll": Verb("DICE|TABLE", "roll for your own ends", solo_tools.roll, "always"),
    "referee": Verb("SUBJECT VALUE", "set the state outright", _referee, "living"),
    "recursion": Verb("", "remake the land now", _bare(referee.call_recursion), "living"),
}

TAKING_BACK: Final = {
    "undo": "take back the last turn",
    "redo": "play an undone turn again",
    "reroll": "take the last turn again, with new dice",
}
"""These are for a saved journey, not for the game."""

FOR_OWN_ENDS: Final = ("ask", "roll", "inspire")
"""These roll the oracle's dice, and so leave the journey's alone."""
