"""Searching and filtering a journal, and reading its file with SQL."""

import json

import pytest
from freezegun import freeze_time

from tests.saves.helpers import sql


@pytest.fixture
def found(new, crawler):
    """A Ghoul on day 1 at 0303/2; on day 2, the Sisters in the next hex."""
    do = new("forest", "hour=3")
    do("move E", "3,4,1,5,12")
    do("resolve")
    do("note @0505 A sub-hex of <b>bogs</b> AND [fog] | 100%")
    do("move E", "1,3,6")
    do("note The Sisters' loom is NEAR")

    def found(*words):
        return crawler.json("journal", "a.db", *words)["events"]

    return found


@pytest.mark.parametrize(
    "words",
    ["sub-hex", "SUB-HEX bogs", "bog", "<b>", "[fog]", "AND", "|", "100%", '"of <b>bogs', "bogs |"],
)
def test_a_search_takes_any_text_as_words(found, words):
    assert [event["place"] for event in found("--search", words, "--kind", "note")] == ["0505/0"]


@pytest.mark.parametrize("words", ["Sisters'", "Sisters’", "sisters"])
def test_a_search_finds_both_notes_and_events(found, words):
    assert {"special", "note"} <= {event["kind"] for event in found("--search", words)}


@pytest.mark.parametrize(
    "words", ["bogs loom", "bogs OR loom", "text:bogs", "(bogs NOT", "_", '"""']
)
def test_a_search_has_no_operators(found, words):
    assert found("--search", words) == []


def test_a_search_that_finds_nothing_says_so(found, crawler):
    assert "Nothing in the journal fits" in crawler("journal", "a.db", "--search", "marmalade")


def test_filtering_by_day(found):
    assert {event["day"] for event in found("--day", "2")} == {2}
    assert found("--day", "1") + found("--day", "2") == found("--day", "1-2") == found()
    assert found("--day", "3") == []


def test_filtering_by_place(found):
    assert {event["at"] for event in found("--place", "0303/0")} == {"0303/0"}
    assert {event["at"] for event in found("--place", "0303")} == {"0303/0", "0303/2"}
    assert [event["kind"] for event in found("--place", "0505")] == ["note"]


def test_filters_combine(found):
    both = ("--kind", "Encounter", "--kind", "special")
    assert [event["name"] for event in found(*both)] == ["Ghoul", "Sisters' Omen"]
    assert [event["name"] for event in found(*both, "--day", "1")] == ["Ghoul"]
    assert found(*both, "--day", "2", "--place", "0303") == []


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("--day", "3-1"), "such as 3 or 2-5"),
        (("--day", "soon"), "such as 3 or 2-5"),
        (("--kind", "encountre"), "Did you mean 'encounter'"),
        (("--place", "Atlantis"), "Atlantis"),
    ],
)
def test_a_bad_filter_is_explained(new, crawler, words, message):
    new()
    assert message in crawler.refuses("journal", "a.db", *words)


def test_the_views_give_rolls_encounters_and_notes(found):
    [first, second] = sql("a.db", "SELECT day, at, pool, dice, modifiers, result FROM danger_rolls")
    assert first[:3] == (1, "0303/2", 3)
    assert json.loads(first[4]) == {"forest": 1, "night": 1}
    assert (json.loads(second[3]), second[5]) == ([1, 3], "special")
    assert sql("a.db", "SELECT hour, name, rarity FROM encounters") == [(5, "Ghoul", "common")]
    assert sql("a.db", "SELECT day, place FROM notes")[0] == (1, "0505/0")
    assert sql("a.db", "SELECT text FROM journal") == [(event["text"],) for event in found()]


def test_the_views_leave_out_what_was_undone(found, crawler):
    crawler("do", "a.db", "undo")
    assert len(sql("a.db", "SELECT * FROM notes")) == 1


def test_entries_carry_the_real_world_time_and_a_redo_keeps_it(new):
    do = new()
    with freeze_time("2031-03-04 20:15:00") as clock:
        do("note One")
        clock.tick(24 * 3600 + 5)
        do("note Two")
        clock.tick(60)
        do("undo")
        do("redo")
    assert sql("a.db", "SELECT played_at FROM notes") == [
        ("2031-03-04T20:15:00+00:00",),
        ("2031-03-05T20:15:05+00:00",),
    ]
