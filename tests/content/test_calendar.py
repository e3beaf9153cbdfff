"""Dates, seasons, the moon, and the weather and encounters that go by them."""

import pytest

from crawler.base.errors import Malformed, Problems
from crawler.content.calendar import Almanac, Calendar

OWN = Calendar(
    months={"Frost": 90, "Thaw": 90, "Midyear": 1, "High Sun": 90},
    seasons={"wet": "1 Thaw", "dry": "30 High Sun"},
    weekdays=["Plough", "Anvil"],
    moon=28,
    full_moon="3 Thaw",
)


@pytest.mark.parametrize(
    "typed",
    ["14 October 1172", "October 14, 1172", "the 14th of oct. 1172", "1172-10-14", "14/10/1172",
     "10/14/1172", "1172 October 14"],
)  # fmt: skip
def test_a_date_is_read_however_it_is_spelled(typed):
    assert Almanac(Calendar(), typed).day(1)[:2] == ("14 October 1172", "autumn")


@pytest.mark.parametrize(
    ("typed", "said"),
    [("3/4/1172", "either number"), ("31 June 1172", "no such day"), ("29 Feb 1173", "no such day"),
     ("soon", "no date"), ("1 May 99999", "up to 9000"), ("1 Brumaire 8", "no date")],
)  # fmt: skip
def test_a_doubtful_date_is_refused(typed, said):
    with pytest.raises(Malformed, match=said):
        Almanac(Calendar(), typed)


def test_the_ordinary_calendar_has_leap_years_seasons_and_the_real_moon():
    almanac = Almanac(Calendar(), "28 February 2024")
    assert [almanac.day(n)[:2] for n in (2, 3)] == [
        ("29 February 2024", "winter"),
        ("1 March 2024", "spring"),
    ]
    eclipses = {"8 April 2024": "new moon", "21 August 2017": "new moon", "2025-03-14": "full moon"}
    assert {day: Almanac(Calendar(), day).day(1).moon for day in eclipses} == eclipses
    assert Almanac(Calendar(), "31 December").day(2).date == "1 January"


def test_a_world_may_have_its_own():
    almanac = Almanac(OWN, "89 Thaw 412")
    assert [almanac.day(n).date for n in (1, 3, 4, 94)] == [
        "Plough 89 Thaw 412",
        "Plough Midyear 412",
        "Anvil 1 High Sun 412",
        "Anvil 1 Frost 413",
    ]
    assert [almanac.day(n).season for n in (32, 33, 94, 184)] == ["wet", "dry", "dry", "wet"]
    moons = [Almanac(OWN, "3 Thaw 412").day(n).moon for n in (1, 8, 15, 22, 29)]
    assert moons == ["full moon", "waning moon", "new moon", "waxing moon", "full moon"]


SEASONS = "| d2 | Spring/Summer | Fall | Winter |\n|-|-|-|-|\n| 1 | Hot | Fog | St. Odo's Gale (ice) |\n| 2 | Hot | Fog | St. Odo's Gale (ice) |\n"  # noqa: E501


def dated(walk, write, date, toml="", **more):
    return walk(
        toml=f"date = {date}\n{toml}", replace__weather=write("w.md", SEASONS), weather="", **more
    )


def test_weather_of_any_name_comes_by_season_each_dawn(walk, write):
    game = dated(walk, write, "1172-11-30")
    assert game.do("move E", "2,2").one("danger")["modifiers"] == {"fog": 1}
    [turn] = game.do("referee wait 48").of("weather")
    assert (turn["weather"], turn["day"], turn["hour"]) == ("St. Odo's Gale", 2, 6)
    assert "St. Odo's Gale" in turn["text"]
    assert "(ice" not in game.journal()
    assert '"ice"' not in game.journal()


def test_a_campaign_gives_its_weather_effects(walk, write):
    hot = '[weathers.hot]\nspeed = "1/2"\ndanger = 2\neffects = [{ do = "harm", dice = 3 }]'
    game = dated(walk, write, '"1 June"', hot)
    turn = game.do("move E", "2,1,1")
    assert (turn.one("danger")["modifiers"], turn.one("move")["marks"]) == ({"Hot": 2}, 2)
    game.do("referee wait 22")
    assert game.party.vitality == 17


def test_a_table_by_season_needs_a_date(walk, write):
    with pytest.raises(Problems, match="Give the campaign a date"):
        walk(replace__weather=write("w.md", SEASONS), weather="")


def test_ones_own_seasons_head_columns_too(walk, write):
    write("w.md", "| d1 | Wet | Dry |\n|-|-|-|\n| 1 | Monsoon | Dust |\n")
    seasons = 'calendar.seasons = { wet = "2 May", dry = "1 Nov" }'
    toml = f'date = "1 May"\nreplace.weather = "w.md"\n{seasons}'
    game = walk(toml=toml, weather="")
    assert game.state.weather == "Dust"
    assert game.do("referee wait 24").one("weather")["weather"] == "Monsoon"


MET = """
date = "1 January"
regions = { Mirk = ["0101 to 0202"] }
[encounters]
default = "Anywhere"
swamp = "Swamp"
moor = { day = "Moor by day", "night + winter" = "Moor by winter night" }
road = "Road"
mirk = "Mirk"
[checks.Meet]
when = "step"
then = { do = "encounter" }
"""
NAMES = "Anywhere", "Swamp", "Moor by day", "Moor by winter night", "Road", "Mirk"


@pytest.mark.parametrize(
    ("terrain", "lines", "more", "met"),
    [
        ("hills", "", {}, "Anywhere"),
        ("marsh", "", {}, "Swamp"),
        ("moor", "", {}, "Moor by day"),
        ("moor", "", {"hour": 22}, "Moor by winter night"),
        ("moor", "", {"hour": 22, "date": "1 May"}, "Swamp"),
        ("marsh", "0303-0304 road\n", {}, "Road"),
        ("marsh", "", {"start": "0101"}, "Mirk"),
    ],
)
def test_encounters_go_by_circumstance(walk, write, terrain, lines, more, met):
    toml = MET + "".join(f'[tables."{name}"]\nrows = ["2 of {name}"]\n' for name in NAMES)
    game = walk(terrain, lines, toml, procedure=write("p.toml", ""), sub_hexes=1, **more)
    assert game.do("move S").one("encounter")["told"] == f"2 of {met}"


def test_rumours_are_heard_in_settlements_without_their_truth(walk, write):
    write(
        "r.md", "| d1 | Rumour | Truth |\n|-|-|-|\n| 1 | Gold lies at Old Mine. | Quite false |\n"
    )
    game = walk(lines='0303 village "Ham"\n0505 mine "Old Mine"\n', replace__rumours="r.md")
    assert game.do("listen").one("thread")["place"] == "0505/0"
    assert "Gold lies" in game.journal()
    assert "Quite false" not in game.journal()
    assert "Quite false" in game.journal(referee=True)
