"""Checking a procedure: that its circumstances exist, and that each check can be rolled."""

from collections.abc import Iterable
from itertools import pairwise

from crawler.base import circumstances as by
from crawler.base import names, odds
from crawler.base.notation import Notation
from crawler.content.rulebook import Rulebook
from crawler.content.travel import TravelCheck, totals
from crawler.engine.rules.travel import circumstances
from crawler.files.shapes import Complain, Key


def check(rulebook: Rulebook, own_words: Iterable[str], complain: Complain) -> list[str]:
    """`own_words` are the campaign's weathers, seasons and regions. Returns any other words that
    it names, and that are not slips: they may be another campaign's."""
    known, march, strangers = circumstances.known(rulebook, own_words), rulebook.travel, list[str]()

    def exist(key: Key, cases: Iterable[str]) -> None:
        for word in unknown_words(cases, known):
            if names.nearest(word, known, 0.8):
                complain((*key, word), names.unknown(word, known, "circumstance"))
            elif word not in strangers:
                strangers.append(word)

    for part in "hours_a_hex", "speed", "times", "delay":
        exist(("travel", part), getattr(march, part))
    if march.speed and not march.sets_the_pace:
        complain(("travel", "speed"), "A speed is a share of miles_a_day. Give that too.")
    if march.hours_a_hex and not (march.miles_a_day or by.DEFAULT in march.hours_a_hex):
        complain(("travel", "hours_a_hex"), "Give it a default, for any other ground.")
    for name, mode in rulebook.house.modes.items():
        exist(("house", "modes", name, "speed"), mode.speed)
    for name, each in rulebook.checks.items():
        for part in "only", "unless", "dice", "rolls", "add", "chance", "target":
            exist(("checks", name, part), getattr(each, part))
        _check_roll(("checks", name), each, complain)
    return strangers


def unknown_words(cases: Iterable[str], known: Iterable[str]) -> list[str]:
    words = {by.DEFAULT, *map(by.word, known)}
    typed = (part.strip() for case in cases for part in case.split("+"))
    return [word for word in typed if by.word(word) not in words]


def _check_roll(key: Key, check: TravelCheck, complain: Complain) -> None:
    for dice in check.dice.values():
        if not odds.is_countable(dice):
            complain((*key, "dice"), f"A check's odds must be exact, and {dice} is beyond that.")
    if sum(map(bool, (check.chance, check.target, check.results))) > 1:
        complain(key, "A check has a chance, a target or results. Keep one of them.")
    elif check.results and (check.then or check.otherwise):
        complain(key, "Each of its results says what follows. Move these effects there.")
    elif check.results:
        _check_results((*key, "results"), check, complain)
    elif not check.is_rolled and (check.dice or check.otherwise or check.add or not check.then):
        complain(key, "Give it a chance, such as chance = 1 for 1-in-6, or a target, or results.")
    most = max(dice.span()[1] for dice in check.dice.values() or [Notation("d6")])
    for case, chance in check.chance.items():
        if chance > most and not (check.add or check.skill):
            said = f"Its dice never show more than {most}. Lower this, or give it other dice."
            complain((*key, "chance", case), said)


def _check_results(key: Key, check: TravelCheck, complain: Complain) -> None:
    if wrong := [typed for typed in check.results if not (s := totals(typed)) or s[0] > s[1]]:
        complain((*key, wrong[0]), f"{names.quote(wrong[0])} is no total. Write 3, 1-2 or 8+.")
        return
    for (_, high, _), (low, _, _) in pairwise(check.rows):
        if low != high + 1:
            said = f"Two results are for {low}" if low <= high else f"No result is for {high + 1}"
            complain(key, f"{said}. Give each total one.")
    is_open = any(typed.strip().endswith("+") for typed in check.results)
    for dice in check.dice.values() or [Notation("d6")]:
        low, high = dice.span()
        if low < check.rows[0][0] or (high > check.rows[-1][1] and not is_open):
            complain(key, f"{dice} gives {low} to {high}. Give each of those totals a result.")
