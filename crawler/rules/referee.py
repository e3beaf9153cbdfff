"""The Referee's hand: setting the state outright. Each ruling goes in the journal."""

from collections.abc import Callable
from typing import Final, cast

from crawler import events, names
from crawler.content.goods import parse_money
from crawler.content.scenes import Script
from crawler.content.terms import GRADES, WEATHERS, WILDS_RESULTS, Weather
from crawler.errors import Illegal, Malformed
from crawler.rules import (
    clock,
    encounters,
    fog,
    ground,
    health,
    movement,
    pack,
    pursuit,
    recursion,
    rows,
    weather,
)
from crawler.rules.crawl import Crawl
from crawler.state import Drawn

Change = Callable[[], object]
"""A ruling that has been checked, and is ready to be made."""


def rule(crawl: Crawl, subject: str, words: str) -> None:
    subject = names.match(subject, RULINGS, "ruling")
    usage, prepare = RULINGS[subject]
    if not words:
        raise Malformed(f"Say what to set: referee {subject} {usage}")
    change = prepare(crawl, words)
    told, secret = ("", words) if subject in ("wilds", "hide") else (words, "")
    if subject in ("meet", "pursuit"):
        told, secret = crawl.book.meaning(words, "common")[1:]
    crawl.emit(events.Referee(f"{subject} {told}".strip(), secret))
    change()


def call_recursion(crawl: Crawl) -> None:
    crawl.emit(events.Referee("recursion"))
    recursion.remake(crawl)


def _weather(crawl: Crawl, words: str) -> Change:
    kind = cast(Weather, names.match(words, WEATHERS, "weather"))
    if held := crawl.campaign.settings.weather:
        raise Illegal(f"This campaign holds the weather at {held}, so it never changes.")
    return lambda: weather.change(crawl, kind)


def _condition(crawl: Crawl, words: str) -> Change:
    name, _, last = words.rpartition(" ")
    grade = names.find(last, [*GRADES, "none"]) if name else None
    condition = names.match(name if grade else words, crawl.house.conditions, "Condition")
    index = None if grade == "none" else GRADES.index(grade or "minor")
    return lambda: health.set_condition(crawl, condition, index)


def _light(crawl: Crawl, words: str) -> Change:
    marks = names.number(words, "a number that fits", 999)
    return lambda: setattr(crawl.party, "light", marks)


def _pursuit(crawl: Crawl, words: str) -> Change:
    if names.fold(words) == "none":
        return lambda: pursuit.end(crawl)
    row = crawl.book.meaning(words, "common")[1]
    creature = crawl.book.cast(row, "common")
    return lambda: pursuit.begin(crawl, row, "common", encounters.count(crawl, creature))


def _vitality(crawl: Crawl, words: str) -> Change:
    change = (
        names.number(words, "a number that fits", crawl.party.most_vitality) - crawl.party.vitality
    )
    if change > 0:
        return lambda: health.heal(crawl, change)
    return lambda: health.harm(crawl, -change, "the Referee's ruling")


def _fatigue(crawl: Crawl, words: str) -> Change:
    fatigue = names.number(words, "a number that fits", 999)
    return lambda: health.set_fatigue(crawl, fatigue)


def _purse(crawl: Crawl, words: str) -> Change:
    change = parse_money(words) - crawl.party.purse
    return lambda: pack.earn(crawl, change)


def _goods(crawl: Crawl, words: str) -> Change:
    name, _, last = words.rpartition(" ")
    if not name:
        raise Malformed("Say which goods, and how many the party has: referee goods Ration 5")
    name = crawl.book.item(name).name
    change = names.number(last, "a number that fits", 999) - crawl.party.pack.get(name, 0)
    if change > pack.room_for(crawl, name):
        raise Illegal(f"The pack has room for only {pack.room_for(crawl, name)} more.")
    return lambda: pack.stow(crawl.book, crawl.party, name, change)


def _reveal(crawl: Crawl, words: str) -> Change:
    cells = crawl.campaign.area(words)
    return lambda: fog.reveal(crawl, cells)


def _hide(crawl: Crawl, words: str) -> Change:
    if not crawl.campaign.settings.fog:
        raise Illegal("This campaign has no fog to hide a place in.")
    cells = crawl.campaign.area(words)

    def hide() -> None:
        for cell in cells:
            crawl.land.hidden[cell] = 1
            if cell in crawl.land.known:
                del crawl.land.known[cell]
        fog.look_around(crawl)

    return hide


def _wilds(crawl: Crawl, words: str) -> Change:
    if not crawl.campaign.wilds:
        raise Illegal("This campaign does not use the Wilds procedure.")
    call = names.match(words, ["skip", "better", "worse", *WILDS_RESULTS], "Wilds result")
    return lambda: setattr(crawl.land, "wilds_call", call)


def _place(crawl: Crawl, words: str) -> Change:
    cell = crawl.campaign.place(words)
    if not ground.is_walkable(crawl, cell):
        raise Illegal(f"The party cannot stand at {words}. Choose a place on land.")
    return lambda: movement.enter(crawl, cell, "ruling")


def _wait(crawl: Crawl, words: str) -> Change:
    marks = names.number(words, "a number that fits", 999)
    return lambda: clock.pass_time(crawl, marks)


def _meet(crawl: Crawl, words: str) -> Change:
    thing = crawl.book.meaning(words, "common")[0]
    if thing and thing.name in crawl.campaign.challenges:
        raise Illegal("A Challenge begins only once it is Prepared.")
    drawn = Drawn(words, "danger", "rare" if isinstance(thing, Script) else "common")
    return lambda: rows.play(crawl, drawn)


RULINGS: Final[dict[str, tuple[str, Callable[[Crawl, str], Change]]]] = {
    "weather": ("KIND", _weather),
    "condition": ("NAME [minor|severe|extreme|none]", _condition),
    "light": ("MARKS", _light),
    "pursuit": ("CREATURE|none", _pursuit),
    "vitality": ("NUMBER", _vitality),
    "fatigue": ("NUMBER", _fatigue),
    "purse": ("SUM", _purse),
    "goods": ("ITEM NUMBER", _goods),
    "meet": ("CREATURE|SCENE", _meet),
    "place": ("PLACE", _place),
    "wait": ("MARKS", _wait),
    "reveal": ("PLACE", _reveal),
    "hide": ("PLACE", _hide),
    "wilds": ("skip|better|worse|RESULT", _wilds),
}
