"""The verbs that are always understood, each with the rule that it calls."""

import re
from collections.abc import Callable
from functools import partial
from typing import Final, Literal, NamedTuple, cast

from crawler import names
from crawler.actions.words import goods, last_word, nothing_more
from crawler.content.goods import parse_money
from crawler.content.terms import PACES, Pace
from crawler.errors import Malformed
from crawler.hexes import DIRECTIONS
from crawler.names import number
from crawler.rules import (
    at_the_table,
    belongings,
    light,
    market,
    movement,
    pursuit,
    referee,
    rest,
    solo_tools,
    tasks,
    threads,
)
from crawler.rules.crawl import Crawl
from crawler.travel import walking
from crawler.view import View

Perform = Callable[[Crawl, str], None]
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


def _move(crawl: Crawl, words: str) -> None:
    way = WAYS[words] if words in WAYS else WAYS.get(names.fold(words))
    if way is None:
        faces = " Faces go after --dice, with commas: 3,5" if words[-1:].isdigit() else ""
        raise Malformed(
            f"{names.quote(words)} is not a way. Moves go {', '.join(DIRECTIONS)}.{faces}"
        )
    movement.move(crawl, way)


def _go(walk: Callable[[Crawl, int, bool], None], crawl: Crawl, words: str) -> None:
    place, manner = last_word(words, ("safest", "quickest"))
    state = crawl.state
    if place:
        walk(crawl, View(crawl).place(place), manner == "safest")
    elif state.route:
        walk(crawl, state.route[0], manner == "safest" if manner else state.safest)
    else:
        raise Malformed("Say where to, by address or by name: travel 0405")


def _rest(crawl: Crawl, words: str) -> None:
    marks, guard = last_word(" ".join(sorted(words.lower().split())), _GUARDS)
    rest.rest(
        crawl,
        number(marks, "a number of Marks") if marks else None,
        _GUARDS[guard] if guard else None,
    )


def _camp(crawl: Crawl, words: str) -> None:
    guard = names.match(words, _GUARDS, "kind of camp") if words else None
    rest.camp(crawl, _GUARDS[guard] if guard else None)


def _portal(crawl: Crawl, words: str) -> None:
    if not words:
        raise Malformed("Say where to: portal 0405")
    exact = "/" in words or not words[-1].isdigit()
    movement.portal(crawl, View(crawl).place(words), exact)


def _take(crawl: Crawl, words: str) -> None:
    if words.lower() in ("", "all"):
        belongings.take_all(crawl)
    else:
        belongings.take(crawl, *goods(crawl, words, crawl.state.ground, "lying here"))


def _drop(crawl: Crawl, words: str) -> None:
    name, how_many = goods(crawl, words, crawl.party.pack, "in your pack")
    belongings.drop(crawl, name, how_many or 1)


def _use(crawl: Crawl, words: str) -> None:
    belongings.use(crawl, goods(crawl, words, crawl.party.pack, "in your pack")[0])


def _resolve(crawl: Crawl, words: str) -> None:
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
    at_the_table.resolve(crawl, terms)


def _note(crawl: Crawl, words: str) -> None:
    tied = re.fullmatch(r"@(-?\d[\d./-]+)\s+(.+)", words, re.DOTALL)
    if not words:
        raise Malformed("Say what to write: note The bridge is out")
    place = View(crawl).place(tied[1]) if tied else None
    solo_tools.note(crawl, tied[2] if tied else words, place)


def _ask(crawl: Crawl, words: str) -> None:
    first, _, question = words.partition(" ")
    likelihood = names.find(first.rstrip(":,"), crawl.house.likelihoods)
    if not (question if likelihood else words):
        raise Malformed("Ask something: ask likely Is the ford passable?")
    solo_tools.ask(crawl, question if likelihood else words, likelihood or "even")


def _call(crawl: Crawl, words: str) -> None:
    threads.call(crawl, number(words, "a thread's number", 10**8) if words else None)


def _referee(crawl: Crawl, words: str) -> None:
    subject, _, ruling = words.partition(" ")
    referee.rule(crawl, subject, ruling.strip())


def _light(crawl: Crawl, words: str) -> None:
    light.allow(crawl, names.match(words, ("on", "off"), "setting for light") == "on")


def _pace(crawl: Crawl, words: str) -> None:
    movement.set_pace(crawl, cast(Pace, names.match(words, PACES, "pace")))


def _bare(rule: Callable[[Crawl], None]) -> Perform:
    def perform(crawl: Crawl, words: str) -> None:
        nothing_more(words)
        rule(crawl)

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
        _bare(lambda crawl: solo_tools.roll(crawl, "Inspiration")),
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
