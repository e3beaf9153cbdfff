import re

import pytest

from crawler import api
from crawler.base import words
from crawler.story.phrasebook import Phrasebook

WOLVES = """
[creatures.Wolf]
number = "{number}"
[tables]
Common.rows = ["Wolf"]
Mood.rows = ["Wary"]
"""


def sentences(events):
    texts = (event["text"] for event in events if event["text"])
    return [each for text in texts for each in re.split(r"(?<=\.)”? +|(?<=\?) +", text)]


def thirty_days(name, seed):
    campaign = api.load(name, settings={"goal": "none", "challenges": "", "party.vitality": 999})
    game, pilot = api.Game(campaign, seed), api.autopilot("explorer", campaign)
    while game.status()["day"] <= 30:
        game.do(pilot(game.view))
    return game.events()


@pytest.mark.parametrize("name", ["starter", "bleak-forest", "borderland"])
def test_nine_in_ten_sentences_of_a_30_day_journey_are_distinct_numbers_aside(name):
    told = sentences(thirty_days(name, 1))
    counted = r"\b(\d+|two|three|four|five|six|\w+ty(-\w+)?|a hundred)\b"
    distinct = {re.sub(counted, "N", sentence.lower()) for sentence in told}
    assert len(distinct) >= 0.9 * len(told) > 600
    assert not [sentence for sentence in told if sentence.lstrip("“")[0].islower()]


@pytest.mark.parametrize(("number", "words"), [(1, r"\ba wolf\b"), (3, r"\bthree wolves\b")])
def test_articles_and_plurals(walk, number, words):
    told = walk(toml=WOLVES.format(number=number)).do("move E", "6").one("encounter")["text"]
    assert re.search(words, told.lower())


def test_a_sound_that_was_heard_comes_back(walk):
    prose = """[prose]
    sound = ["bells"]
    "recall.sound" = ["Again {sound}, as {when}."]
    """
    party = walk("hills", toml=prose)
    assert "bells" in party.do("move E", "2,4").one("still")["text"]
    party.do("rest 6", "2,1")
    assert "Again bells, as this morning." in party.do("move W").one("move")["text"]


def test_a_creature_that_was_met_before_is_remembered(walk):
    prose = '[prose]\n"recall.creature" = ["You met {the} {when}."]\n'
    party = walk(toml=prose + WOLVES.format(number=1))
    party.do("move E", "6")
    party.do("resolve marks 24")
    assert "You met the wolf yesterday." in party.do("move W", "6").one("encounter")["text"]


def test_what_an_anchor_spared_is_remembered(walk):
    party = walk("forest", toml='[prose]\n"recursion.spared" = ["The {wonder} holds."]\n')
    party.do("move E", "1,2,2,1")
    assert "The fountain holds." in party.do("recursion").one("recursion")["text"]


def test_a_quiet_stretch_folds_into_a_sentence(crawler, write):
    write("c.toml", 'map = "m.txt"\nweather = "clear"\n[prose]\nstretch = ["Hours pass."]\n')
    write("m.txt", "0101 plains")
    crawler("new", "a.db", "--campaign", "c.toml")
    for way, faces in ("E", "2,1"), ("W", "2,1"), ("W", "2,1"):
        crawler("do", "a.db", "move", way, "--dice", faces)
    assert re.search(r"\n07–09  [^\n]+\.\n$", crawler("journal", "a.db", "--no-dice"))


def test_rewording_never_changes_a_journey(walk):
    def journey(toml):
        party = walk("forest", toml=toml, party__vitality=500)
        for way in ["E", "W"] * 10:
            party.do(f"move {way}")
            party.resolve_all()
        return party.state

    assert journey("") == journey('[prose]\nmove = ["On."]\nencounter = ["{a}.", "Oh, {a}."]')


def test_lines_are_dealt_without_repeats_and_facts_are_never_read_for_slots():
    phrases = Phrasebook({"key": ["a {x}", "b {x}", "c {x}"], "y": ["no"]}, "seed", {})
    assert sorted(phrases.say("key", {"x": "{y}"}) for _ in range(3)) == ["A {y}", "B {y}", "C {y}"]


@pytest.mark.parametrize(
    ("noun", "phrase"),
    [
        ("owl", "an owl"),
        ("undine", "an undine"),
        ("unicorn hair", "a unicorn hair"),
        ("hag", "a hag"),
    ],
)
def test_a_or_an(noun, phrase):
    assert words.a(noun) == phrase
