"""The Referee's hand: setting the state outright. Each ruling goes in the journal."""

import re
from collections.abc import Callable
from typing import Final

from crawler.base import names
from crawler.base.errors import Illegal, Malformed
from crawler.content.goods import parse_money
from crawler.content.scenes import Script
from crawler.content.terms import GRADES, Rarity
from crawler.engine.journey import Journey
from crawler.engine.rules.party import company, growth, health, pack
from crawler.engine.rules.places import finding, talk
from crawler.engine.rules.scenes import beings, encounters, pursuit, rows
from crawler.engine.rules.story import people
from crawler.engine.rules.travel import (
    clock,
    fog,
    ground,
    lost,
    movement,
    recursion,
    steps,
    weather,
)
from crawler.state import events

Change = Callable[[], object]
"""A ruling that has been checked, and is ready to be made."""


def rule(journey: Journey, subject: str, words: str) -> None:
    subject = names.match(subject, RULINGS, "ruling")
    usage, prepare = RULINGS[subject]
    if not words:
        raise Malformed(f"Say what to set: referee {subject} {usage}")
    change = prepare(journey, words)
    told, secret = ("", words) if subject in ("wilds", "hide", "note", "lost") else (words, "")
    if subject in ("meet", "pursuit"):
        told, secret = journey.rulebook.meaning(words, "common")[1:]
    if subject == "lost":  # the word itself would say too much
        subject, secret = "whereabouts", f"lost {words}"
    journey.emit(events.Referee(f"{subject} {told}".strip(), secret))
    if subject in ("place", "reveal", "hide"):
        lost.set_right(journey)
    change()


def call_recursion(journey: Journey) -> None:
    journey.emit(events.Referee("recursion"))
    recursion.remake(journey)


def _weather(journey: Journey, words: str) -> Change:
    kind = names.match(words, journey.campaign.kinds_of_weather, "weather")
    if held := journey.campaign.settings.weather:
        raise Illegal(f"This campaign holds the weather at {held}, so it never changes.")
    return lambda: weather.change(journey, kind)


def _condition(journey: Journey, words: str) -> Change:
    words, member = company.whose(journey.party, words)
    name, _, last = words.rpartition(" ")
    grade = names.find(last, [*GRADES, "none"]) if name else None
    condition = names.match(name if grade else words, journey.house.conditions, "Condition")
    index = None if grade == "none" else GRADES.index(grade or "minor")
    return lambda: health.set_condition(journey, member, condition, index)


def _light(journey: Journey, words: str) -> Change:
    marks = names.number(words, "a number that fits", 999)
    return lambda: setattr(journey.party, "light", marks)


def _pursuit(journey: Journey, words: str) -> Change:
    if names.name_key(words) == "none":
        return lambda: pursuit.end(journey)

    def chase() -> None:
        row = journey.rulebook.meaning(words, "common", journey.dice)[1]
        pursuit.begin(
            journey, row, "common", encounters.count(journey, journey.rulebook.cast(row, "common"))
        )

    return chase


def _vitality(journey: Journey, words: str) -> Change:
    words, member = company.whose(journey.party, words)
    change = names.number(words, "a number that fits", member.most_vitality) - member.vitality
    if change > 0:
        return lambda: health.heal(journey, change, member)
    return lambda: health.harm(journey, -change, health.RULING, member)


def _signed(words: str, usage: str) -> tuple[str, int]:
    name, _, last = words.rpartition(" ")
    if not (name and re.fullmatch(r"[+-]?[0-9]{1,2}", last)):
        raise Malformed(f"Give a name and a number: referee {usage}")
    return name, int(last)


def _standing(journey: Journey, words: str) -> Change:
    name, now = _signed(words, "standing the Wardens -1")
    factions = [*journey.state.standing, *(c.faction for c in journey.rulebook.creatures.values())]
    name = names.find(name, factions) or names.find(f"the {name}", factions) or name
    return lambda: beings.regard(journey, name, now - journey.state.standing.get(name, 0))


def _regard(journey: Journey, words: str) -> Change:
    name, now = _signed(words, "regard Dame Orrel 2")
    name = names.match(name, journey.land.people, "person whom you know as")
    return lambda: people.regard(journey, name, now - journey.land.people[name].regard)


def _experience(journey: Journey, words: str) -> Change:
    change = names.number(words, "a number that fits", 999) - journey.party.experience
    return lambda: growth.earn(journey, "lesson", change)


def _fatigue(journey: Journey, words: str) -> Change:
    fatigue = names.number(words, "a number that fits", 999)
    return lambda: health.set_fatigue(journey, fatigue)


def _purse(journey: Journey, words: str) -> Change:
    change = parse_money(words) - journey.party.purse
    return lambda: pack.earn(journey, change)


def _goods(journey: Journey, words: str) -> Change:
    name, _, last = words.rpartition(" ")
    if not name:
        raise Malformed("Say which goods, and how many the party has: referee goods Ration 5")
    name = journey.rulebook.item(name).name
    change = names.number(last, "a number that fits", 999) - journey.party.pack.get(name, 0)
    if change > pack.room_for(journey, name):
        raise Illegal(f"The pack has room for only {pack.room_for(journey, name)} more.")
    return lambda: pack.stow(journey.rulebook, journey.party, name, change)


def _reveal(journey: Journey, words: str) -> Change:
    cells = journey.campaign.area(words)

    def reveal() -> None:
        fog.reveal(journey, cells)
        # An address only lifts the fog. What is hidden is found by its own name.
        for cell, site in journey.atlas.sites.items():
            if site.hidden and names.name_key(site.name) == names.name_key(words):
                finding.show_site(journey, cell)
        for line, run in journey.atlas.hidden_lines:
            if names.name_key(line.name) == names.name_key(words):
                finding.show_line(journey, line, run)

    return reveal


def _secret(journey: Journey, words: str) -> Change:
    entry = ground.entry_at(journey, journey.campaign.place(words))
    if entry is None or not entry.secret:
        raise Illegal(f"The key has no Secret for {words}.")
    return lambda: talk.reveal_secret(journey, entry)


def _hide(journey: Journey, words: str) -> Change:
    if not journey.campaign.settings.fog:
        raise Illegal("This campaign has no fog to hide a place in.")
    cells = journey.campaign.area(words)

    def hide() -> None:
        for cell in cells:
            journey.land.hidden[cell] = 1
            if cell in journey.land.known:
                del journey.land.known[cell]
        fog.look_around(journey)

    return hide


def _wilds(journey: Journey, words: str) -> Change:
    if not (calls := [call for procedure in journey.procedures for call in procedure.calls]):
        raise Illegal("This campaign does not use the Wilds procedure.")
    call = names.match(words, calls, "Wilds result")
    return lambda: setattr(journey.land, "wilds_call", call)


def _lost(journey: Journey, words: str) -> Change:
    veers = {"left": -1, "right": 1, "none": 0}
    veer = veers[names.match(words, veers, "side to veer to")]
    return lambda: lost.stray(journey, veer) if veer else lost.set_right(journey)


def _place(journey: Journey, words: str) -> Change:
    cell = journey.campaign.place(words)
    if not ground.is_walkable(journey, cell):
        raise Illegal(f"The party cannot stand at {words}. Choose a place on land.")
    return lambda: movement.enter(journey, steps.leap(journey, cell, "ruling"))


def _wait(journey: Journey, words: str) -> Change:
    marks = names.number(words, "a number that fits", 999)
    return lambda: clock.pass_time(journey, marks)


def _meet(journey: Journey, words: str) -> Change:
    thing = journey.rulebook.meaning(words, "common")[0]
    if thing and thing.name in journey.campaign.challenges:
        raise Illegal("A Challenge begins only once it is Prepared.")
    rarity: Rarity = "rare" if isinstance(thing, Script) else "common"
    return lambda: rows.play(journey, words, "danger", rarity)


RULINGS: Final[dict[str, tuple[str, Callable[[Journey, str], Change]]]] = {
    "weather": ("KIND", _weather),
    "condition": ("NAME [minor|severe|extreme|none] [for MEMBER]", _condition),
    "light": ("MARKS", _light),
    "pursuit": ("CREATURE|none", _pursuit),
    "vitality": ("NUMBER [for MEMBER]", _vitality),
    "experience": ("NUMBER", _experience),
    "standing": ("FACTION NUMBER", _standing),
    "regard": ("PERSON NUMBER", _regard),
    "fatigue": ("NUMBER", _fatigue),
    "purse": ("SUM", _purse),
    "goods": ("ITEM NUMBER", _goods),
    "meet": ("CREATURE|SCENE", _meet),
    "place": ("PLACE", _place),
    "lost": ("left|right|none", _lost),
    "wait": ("MARKS", _wait),
    "reveal": ("PLACE", _reveal),
    "hide": ("PLACE", _hide),
    "secret": ("PLACE", _secret),
    "note": ("TEXT", lambda journey, words: lambda: None),
    "wilds": ("skip|better|worse|RESULT", _wilds),
}
