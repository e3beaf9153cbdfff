"""Reading an action as a player types it: `move NE`, `rest 3 unguarded`, `buy Ration 2`."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, Final, Literal, NamedTuple, TypeVar

from crawler.base import names
from crawler.base.errors import Illegal, Malformed
from crawler.base.hexes import COMPASS, Grid
from crawler.base.names import name_key, number
from crawler.content.goods import parse_money
from crawler.content.terms import PACES, SKILLS
from crawler.engine import actions
from crawler.engine.actions import Action
from crawler.engine.routes import orders
from crawler.engine.rules.party import company, growth
from crawler.engine.view import View
from crawler.state import Market

Word = TypeVar("Word", bound=str)

LONGEST: Final = 100_000
"""Letters in an action, and so in a note."""
_WAYS: Final = {name_key(word): short for short, long in COMPASS.items() for word in (short, long)}
_LONGEST_RECORD: Final = 300
_GUARDS: Final[tuple[Literal["guarded", "unguarded"], ...]] = ("guarded", "unguarded")


class Verb(NamedTuple):
    usage: str
    about: str
    read: Callable[[View, str], Action]
    when: Literal["afoot", "trading", "living", "always"] = "afoot"
    """With no scene open; in a market; at any time before the end; or even after it."""


def read(view: View, text: str, as_if_afoot: bool = False) -> Action:
    """The action that some words mean just now, with its names spelled as the game has them.

    Raises Malformed if they mean none. Whether it is allowed is for `turns.play` to say.

    >>> read(view, "Rest UNGUARDED 3")
    Rest(verb='rest', marks=3, guard='unguarded')
    """
    if len(text) > LONGEST:
        raise Malformed(f"That is too long: the limit is {LONGEST:,} letters.")
    first, words = [*names.printable(text).split(maxsplit=1), "", ""][:2]
    word, words = name_key(first), words.strip()
    if not first:
        raise Malformed("Say what to do, such as: move NE")
    if (word, words[:5]) == ("pass,", "then ") and not as_if_afoot:
        return actions.PassThen(read(view, words[5:], as_if_afoot=True))
    if _WAYS.get(word) in view.grid.ways and not words:
        return _move(view, first)
    scene = view.state.scenes[0] if view.state.scenes and not as_if_afoot else None
    heard = ("living", "always", "trading" if isinstance(scene, Market) else scene or "afoot")
    if word in VERBS and VERBS[word].when in heard:
        return VERBS[word].read(view, words)
    if word in _WAYS and not (words or scene):
        return _move(view, first)  # which says what the ways are here
    return actions.Choose(f"{first.lower()} {words}".strip())


def can_be_a_choice(word: str, grid: Grid) -> bool:
    """Whether a scene would hear a word, or something else would take it first."""
    verb = VERBS.get(name_key(word))
    is_way = _WAYS.get(name_key(word)) in grid.ways
    return not is_way and (verb is None or verb.when in ("afoot", "trading"))


def _last_word(words: str, known: Iterable[Word]) -> tuple[str, Word | None]:
    """Split off the last word, if it is one of those known."""
    before, _, last = words.rpartition(" ")
    found = names.find(last, known) if last else None
    return (before.strip(), found) if found else (words, None)


def _bare(action: Action) -> Callable[[View, str], Action]:
    def read_nothing(view: View, words: str) -> Action:
        if words and isinstance(action, actions.TakeBack):
            raise Illegal(f"To {action}, say just that, once for each turn.")
        if words:
            raise Malformed(f"That action takes no more words. Leave out {names.quote(words)}.")
        return action

    return read_nothing


def _move(view: View, words: str) -> Action:
    if _WAYS.get(name_key(words)) not in view.grid.ways:
        faces = " Faces go after --dice, with commas: 3,5" if words[-1:].isdigit() else ""
        ways = ", ".join(view.grid.directions)
        raise Malformed(f"{names.quote(words)} is not a way. Moves go {ways}.{faces}")
    return actions.Move(_WAYS[name_key(words)])


def _go(verb: Literal["travel", "step"], view: View, words: str) -> Action:
    manners: list[Literal["quickest", "safest"]] = ["quickest", "safest"]
    place, manner = _last_word(words, manners)
    return actions.Go(verb, place and view.address(view.place(place)), manner)


def _rest(view: View, words: str) -> Action:
    marks, guard = _last_word(" ".join(sorted(words.lower().split())), _GUARDS)
    return actions.Rest("rest", number(marks, "a number of Marks") if marks else None, guard)


def _camp(view: View, words: str) -> Action:
    return actions.Rest(
        "camp", None, names.match(words, _GUARDS, "kind of camp") if words else None
    )


def _portal(view: View, words: str) -> Action:
    if not words:
        raise Malformed("Say where to: portal 0405")
    cell, is_hex = view.place(words), "/" not in words and words[-1].isdigit()
    return actions.Portal(str(view.grid.locate(cell)) if is_hex else view.address(cell))


def _goods(verb: Any, view: View, words: str) -> Action:
    """Read `Ration`, `Ration 2`, `2 rations` or `Ration all`, as some of the goods on hand."""
    among: Mapping[str, int] = view.party.pack
    where = "in your pack"
    if verb == "take":
        among, where = view.state.ground, "lying here"
    elif verb == "buy" and isinstance(stall := view.state.scenes[0], Market):
        among, where = stall.stock, "for sale"
    if words in among or (verb in ("take", "sell") and words.lower() in ("", "all")):
        return actions.Handle(verb, words if words in among else "")
    found = re.fullmatch(r"(?:(\d+|all) )?(.*?)(?: (\d+|all))?", words, re.DOTALL)
    assert found
    name = names.match(view.rulebook.item(found[2]).name, among, f"such thing {where} as")
    if not (count := found[1] or found[3]):
        return actions.Handle(verb, name)
    if not (how_many := among[name] if count == "all" else number(count, "a number of things")):
        raise Malformed("Give a number from 1 up.")
    if how_many > 1 and verb in ("use", "identify"):
        raise Malformed(f"One at a time: {verb} {name}")
    return actions.Handle(verb, name, how_many)


def _order(view: View, words: str) -> Action:
    brew, wait = _last_word(words, ["wait"])
    brews = (item.name for item in view.rulebook.shelf("brew"))
    return actions.Handle("order", names.match(brew, brews, "brew"), wait=bool(wait))


# A word is a term only where its value or the next term follows: loot may be `a lost ring`.
_TERM: Final = re.compile(
    r"(?i)(?<!\S)((?:harm|marks|paid)(?=[\s=]+[-\d]|$)|loot\b"
    r"|lost(?=$| (?:harm|marks|paid|loot)\b))[\s=]*"
)


def _resolve(view: View, words: str) -> Action:
    if decided := re.fullmatch(r"(?i)as ([\w-]+)( failed)?", words):
        return actions.Decide(decided[1].lower(), not decided[2])
    words, *note = re.split(r"(?i)(?:^|\s)note[\s=]", words, maxsplit=1)
    before, *parts = _TERM.split(words.strip())
    given = [(k.lower(), value.strip()) for k, value in zip(parts[::2], parts[1::2], strict=True)]
    if before.strip() or any(bool(value) == (key == "lost") for key, value in given):
        raise Malformed(f"Write it as: resolve {VERBS['resolve'].usage}")
    loot = [row.strip() for key, rows in given if key == "loot" for row in rows.split(",")]
    harms = [value.partition(" on ") for key, value in given if key == "harm"]
    return actions.Resolve(
        harm=sum(number(value, "harm") for value, _, _ in harms),
        on=next((company.named(view.party, name).name for _, _, name in harms if name), ""),
        marks=sum(number(value, "Marks", 240) for key, value in given if key == "marks"),
        paid=sum(parse_money(value) for key, value in given if key == "paid"),
        loot=tuple(filter(None, loot)),
        note="".join(note).strip(),
        lost=any(key == "lost" for key, _ in given),
    )


def _note(view: View, words: str) -> Action:
    if not words:
        raise Malformed("Say what to write: note The bridge is out")
    tied = re.fullmatch(r"@(-?\d[\d./-]+)\s+(.+)", words, re.DOTALL)
    return actions.Note(tied[2], view.address(view.place(tied[1]))) if tied else actions.Note(words)


def _ask(view: View, words: str) -> Action:
    first, _, question = words.partition(" ")
    likelihood = names.find(first.rstrip(":,"), view.rulebook.house.likelihoods)
    if not (question if likelihood else words):
        raise Malformed("Ask something: ask likely Is the ford passable?")
    return actions.Ask(question, likelihood) if likelihood else actions.Ask(words)


def _call(view: View, words: str) -> Action:
    return actions.Call(number(words, "a thread's number", 10**8) if words else None)


def _advance(view: View, words: str) -> Action:
    what, member = company.whose(view.party, words, "advance")
    known = [growth.VITALITY, *SKILLS, *view.rulebook.knacks]
    return actions.Advance(names.match(what, known, "advance"), view.party.name_of(member))


def _orders(view: View, words: str) -> Action:
    subject, _, answer = words.partition(" ")
    subject = names.match(subject, orders.ANSWERS, "standing order")
    return actions.SetOrder(subject, names.match(answer, orders.ANSWERS[subject], "answer"))


def _record(verb: Any, view: View, words: str) -> Action:
    if verb in ("keep", "forsake"):
        return actions.Record(
            verb, "", number(words, "a thread's number", 10**8) if words else None
        )
    if not words or len(words) > _LONGEST_RECORD:
        raise Malformed(f"Write it in up to {_LONGEST_RECORD} letters: {verb} {VERBS[verb].usage}")
    if verb not in ("clock", "tick"):
        return actions.Record(verb, " ".join(words.split()))
    found = re.fullmatch(r"(.+?)(?: ([+-]?[0-9]{1,3}))?", " ".join(words.split()))
    assert found
    name, amount = found[1], int(found[2] or (1 if verb == "tick" else 6))
    if not amount or (verb == "clock" and not 0 < amount <= 100):
        raise Malformed("Give a number of segments from 1 to 100.")
    name = names.match(name, view.state.clocks, "clock") if verb == "tick" else name
    return actions.Record(verb, name, amount)


def _ruling(view: View, words: str) -> Action:
    subject, _, value = words.partition(" ")
    return actions.Ruling(subject, value.strip())


def _light(view: View, words: str) -> Action:
    return actions.SetLight(names.match(words, ("on", "off"), "setting for light") == "on")


def _pace(view: View, words: str) -> Action:
    return actions.SetPace(names.match(words, PACES, "pace"))


def _task(verb: Any) -> Callable[[View, str], Action]:
    return _bare(actions.Task(verb))


_TERMS: Final = "[harm N [on MEMBER]] [marks N] [paid SUM] [loot ITEM, SUM…] [lost] [note TEXT]"

VERBS: Final[dict[str, Verb]] = {
    "move": Verb("DIRECTION", "take one step, such as NE; the direction alone will do", _move),
    "travel": Verb(
        "[PLACE] [safest]",
        "follow a route, or the last one, until a choice is due",
        partial(_go, "travel"),
    ),
    "step": Verb(
        "[PLACE] [safest]", "take one step of a route, with no camping", partial(_go, "step")
    ),
    "rest": Verb("[MARKS] [unguarded]", "rest, or take up a broken rest", _rest),
    "camp": Verb("[unguarded]", "rest until 06:00", _camp),
    "pace": Verb(
        "normal|scouted|noisy",
        "set the manner of travel; a procedure may have slow and fast",
        _pace,
    ),
    "explore": Verb("", "look around, and make this place's one search", _task("explore")),
    "forage": Verb("", "look for food, herbs and components, once here", _task("forage")),
    "linger": Verb("", "spend a wonder's hour on a save to end a Condition", _task("linger")),
    "portal": Verb("PLACE", "step through the Portal here", _portal),
    "market": Verb("", "trade in a settlement", _task("market")),
    "listen": Verb("", "meet a place's next person, and hear a rumour", _task("listen")),
    "work": Verb("", "take on the next work that a place offers", _task("work")),
    "read": Verb("", "read the key's unlabelled text for this hex", _task("read")),
    "hire": Verb("", "take on the companion that a settlement offers", _task("hire")),
    "dismiss": Verb("NAME", "pay a companion off", partial(_record, "dismiss")),
    "train": Verb("", "pay for lessons in a settlement", _task("train")),
    "advance": Verb(
        "WHAT [for MEMBER]", "spend experience on a skill, vitality or a knack", _advance
    ),
    "orders": Verb("SUBJECT ANSWER", "set a standing order for `travel`", _orders),
    "vow": Verb("TEXT", "make a vow of your own", partial(_record, "vow")),
    "keep": Verb("[THREAD]", "say that a vow is kept", partial(_record, "keep")),
    "forsake": Verb("[THREAD]", "give a vow up", partial(_record, "forsake")),
    "person": Verb(
        "NAME[, WHO][, wants WHAT]", "add somebody to the story", partial(_record, "person")
    ),
    "clock": Verb("NAME [SEGMENTS]", "start a clock of your own", partial(_record, "clock")),
    "tick": Verb("CLOCK [N]", "move a clock on, or back", partial(_record, "tick")),
    "face": Verb("", "begin the Prepared Challenge whose place this is", _task("face")),
    "stand": Verb("", "turn and fight a pursuer", _task("stand")),
    "buy": Verb("ITEM [N]", "buy one, or so many", partial(_goods, "buy"), "trading"),
    "sell": Verb(
        "[ITEM] [N]", "sell goods; alone, all your finds", partial(_goods, "sell"), "trading"
    ),
    "haggle": Verb("", "try once for better prices", _task("haggle"), "trading"),
    "identify": Verb("ITEM", "ask an Alchemist what it is", partial(_goods, "identify"), "trading"),
    "order": Verb("BREW [wait]", "have an Alchemist make a brew", _order, "trading"),
    "leave": Verb("", "leave the stall", _task("leave"), "trading"),
    "take": Verb(
        "[ITEM] [N]", "pick goods up; alone, all that fits", partial(_goods, "take"), "living"
    ),
    "drop": Verb("ITEM [N]", "put goods down", partial(_goods, "drop"), "living"),
    "use": Verb("ITEM", "drink, eat or use something up", partial(_goods, "use"), "living"),
    "light": Verb("on|off", "light torches in the dark, or go unlit", _light, "living"),
    "call": Verb("[THREAD]", "call in a favour by its number, or the oldest", _call, "living"),
    "resolve": Verb(
        _TERMS, "settle the open scene at the table; or: as CHOICE [failed]", _resolve, "living"
    ),
    "referee": Verb("SUBJECT VALUE", "set the state outright", _ruling, "living"),
    "recursion": Verb("", "remake the land now", _task("recursion"), "living"),
    "note": Verb("[@ADDRESS] TEXT", "write in the journal", _note, "always"),
    "ask": Verb("[LIKELIHOOD] QUESTION", "get a yes or a no", _ask, "always"),
    "inspire": Verb("", "draw three words to think with", _task("inspire"), "always"),
    "roll": Verb(
        "DICE|TABLE", "roll for your own ends", lambda _, what: actions.Roll(what), "always"
    ),
    "undo": Verb("", "take back the last turn", _bare(actions.TakeBack("undo")), "always"),
    "redo": Verb("", "play an undone turn again", _bare(actions.TakeBack("redo")), "always"),
    "reroll": Verb(
        "", "take the last turn again, with new dice", _bare(actions.TakeBack("reroll")), "always"
    ),
}
