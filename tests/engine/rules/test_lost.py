"""A lost party veers, and nothing that it is shown says so."""

import json
import re
import sqlite3
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crawler.engine.chart import Chart
from crawler.engine.view import View
from crawler.play.seats import Seat
from crawler.present import status
from tests.harness import map_text

QUIET = {"procedure": "classic", "checks__lost__when": "", "checks__encounter__when": ""}


@pytest.fixture
def lost(walk):
    """At 0505 on whole hexes, and veering to the right: so that south is truly south-west."""

    def lost(lines="", side="right", **more):
        game = walk("plains", lines, size=12, start="0505", **{"sub_hexes": 1} | QUIET | more)
        game.do(f"referee lost {side}")
        return game

    return lost


def truly(game):
    cell = View(game.journey, referee=True).truly()
    return game.at if cell is None else game.view.address(cell)


@pytest.mark.parametrize(("side", "ends"), [("right", "0306"), ("left", "0706")])
def test_it_veers_and_believes_that_it_goes_straight(lost, side, ends):
    game = lost(side=side)
    game.do("move S"), game.do("move S")
    assert (game.at, truly(game)) == ("0507", ends)
    assert game.revealed == {"0505", "0506", "0507"}


def test_it_maps_the_true_ground_in_the_wrong_place_until_the_map_mends(lost):
    game = lost("0405 hills\n0506 swamp\n")
    move = game.do("move S").one("move")
    assert (move["at"], move["terrain"], move["marks"], move["minutes"]) == ("0506", "hills", 3, 45)
    chart = Chart.of_view(game.view)
    assert chart.cells[game.cell("0506")] == chart.hexes[game.cell("0506")] == "hills"
    assert Chart.of_view(View(game.journey, referee=True)).cells[game.cell("0506")] == "swamp"
    assert game.do("referee lost none").one("lost")["thought"] == "0506"
    assert (game.at, game.revealed) == ("0405", {"0505", "0405"})
    assert game.view.here().name == "hills"


@pytest.mark.parametrize(
    "lines",
    ["0306 ruin\n", "0306-0307 road\n", "0306-0307 river\n", "0307 water\n", "0507 tower\n"],
)
def test_a_landmark_sets_it_right(lost, lines):
    game = lost(lines)
    assert not game.do("move S").of("lost")
    assert game.do("move S").one("lost")["thought"] == "0507"
    assert game.at == truly(game) == "0306"
    assert not {"0506", "0507"} & game.revealed
    assert game.do("move N").one("move")["place"] == "0305"


def test_so_does_exploring_and_so_does_ground_that_its_map_denies(lost):
    game = lost()
    game.do("move S")
    assert game.do("explore").of("lost")
    assert game.at == "0405"
    assert lost("0405 hills\n", revealed="0506").do("move S").of("lost")
    assert not lost(revealed="0506").do("move S").of("lost")


def test_a_hidden_site_is_no_landmark(lost):
    assert not lost('0405 hidden cave "Den"\n').do("move S").of("lost")


def test_it_keeps_to_a_road(lost):
    game = lost("0505-0507 road\n")
    assert not game.do("move S").of("lost")
    assert game.at == truly(game) == "0506"


def test_a_morning_check_that_passes_sets_it_right_before_it_steps(walk):
    game = walk("plains", size=12, start="0505", sub_hexes=1, **QUIET | {
        "checks__lost__when": "morning", "checks__lost__chance": -1,
    })  # fmt: skip
    game.state.checked["Lost"] = 1
    game.do("referee lost right"), game.do("move S"), game.do("camp")
    turn = game.do("move S")
    assert (bool(turn.of("lost")), turn.of("move"), game.at) == (True, [], "0405")


def test_goods_stay_where_they_were_truly_left(lost):
    game = lost()
    game.do("move S"), game.do("drop Torch 2"), game.do("move S"), game.do("referee lost none")
    game.do("move NE")
    assert (game.at, game.state.ground) == ("0405", {"Torch": 2})


@pytest.mark.parametrize("sub_hexes", [1, 7])
def test_on_even_ground_it_is_shown_just_what_a_party_that_is_not_lost_is(lost, sub_hexes):
    def shown(side, ways):
        game = lost(side=side, sub_hexes=sub_hexes)
        for way in ways:
            game.do(f"move {game.view.grid.directions[way]}")
        game.do("camp")
        seat = Seat(game.game)
        return (
            game.journal(),
            status.as_json(seat),
            repr(game.state),
            Chart.of_view(seat.view).cells,
        )

    @settings(max_examples=12)
    @given(st.lists(st.integers(0, 5), max_size=3))
    def check(ways):
        assert shown("left", ways) == shown("none", ways)

    check()


def test_only_the_referee_is_told_in_any_form(crawler, write):
    write("m.txt", map_text("swamp", 12))
    world = "--map", "m.txt", "--start", "0505", "--seed", 1, "--set", "sub_hexes=1"
    world += "--set", "procedure=classic", "--set", "checks.lost.chance=6"
    crawler("new", "a.db", *world)
    shown = [crawler("do", "a.db", "move S"), json.dumps(crawler.json("do", "a.db", "camp"))]
    for name in "j.md", "j.csv", "j.html":
        crawler("journal", "a.db", "-o", name)
        shown.append(re.sub(r'<g id="truly">.*?</g>', "", Path(name).read_text()))
    shown.append(crawler("journal", "a.db"))
    shown.append(
        repr(sqlite3.connect("a.db").execute("SELECT kind, text, detail FROM journal").fetchall())
    )
    shown += [
        crawler(c, "a.db", *more) for c in ("status", "map", "journal") for more in ((), ["--json"])
    ]
    shown += [
        crawler("journal", "a.db", "--search", "lost"),
        crawler("log", *world, "--days", 1, "--players"),
    ]
    assert not [text for text in shown[:-1] if "truly" in text or "Lost" in text or "veers" in text]
    assert "truly" not in shown[-1]
    assert "6-in-6" not in shown[-1]
    told = crawler.json("status", "a.db", "--referee")
    assert (told["at"], told["truly"] in ("0405", "0605")) == ("0506", True)
    assert "truly is" in crawler("map", "a.db", "--referee")
    assert f"truly at {told['truly']}" in crawler("journal", "a.db", "--referee")
    crawler("do", "a.db", "undo"), crawler("do", "a.db", "undo")
    assert "truly" not in crawler.json("status", "a.db", "--referee")


def test_the_path_walked_mends_with_the_map_and_an_update_sets_it_right(crawler, write):
    write("m.txt", map_text("plains", 12))
    sets = [word for key in QUIET for word in ("--set", f"{key.replace('__', '.')}={QUIET[key]}")]
    crawler("new", "a.db", "--map", "m.txt", "--start", "0505", "--set", "sub_hexes=1", *sets)
    for action in "referee lost right", "move S", "move S":
        crawler("do", "a.db", action)
    write("m.txt", map_text("plains", 12) + "0101 ruin\n")
    assert "lost" not in crawler("update", "a.db")
    cells = crawler.json("map", "a.db")["cells"]
    assert {cell["at"] for cell in cells if cell["visited"]} == {"0505", "0405", "0306"}


def test_a_region_is_not_named_to_a_party_that_has_strayed_into_it(lost):
    game = lost(regions__Mirk="0401 to 0412", checks__met__when="step", checks__met__chance__mirk=1)
    assert game.do("move S").of("throw")
    assert "mirk" not in game.journal().lower()


def test_a_path_is_not_shut_where_there_is_no_way_round(crawler, write):
    write("m.txt", "".join(f"01{row:02} plains\n" for row in range(1, 9)))
    crawler("new", "a.db", "--map", "m.txt", "--set", "sub_hexes=1", "--set", "procedure=hazard")
    assert crawler.json("route", "a.db", "0108")["routes"][0]["days"] > 3
