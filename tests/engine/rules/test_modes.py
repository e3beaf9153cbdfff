"""Horses, boats, and rivers that are passed only at crossings."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawler.base import hexes
from crawler.base.errors import Illegal
from crawler.engine.routes.planner import Planner
from crawler.world import lines

QUIET = {"procedure": "classic", "checks__lost__when": "", "checks__encounter__when": ""}
WHOLE = {"sub_hexes": 1, "fog": "false", **QUIET}
RIVER = "0401-0406 river\n"


def minutes(game):
    return game.state.clock * 60 + game.state.minutes


def test_under_sigil_a_horse_saves_its_share_and_each_step_still_rolls(walk):
    game = walk(party__gear="Horses")
    assert [len(game.do(f"move {way}", "2").of("danger")) for way in ("E", "W", "E")] == [1, 1, 1]
    assert minutes(game) == 120


@pytest.mark.parametrize(("terrain", "taken"), [("plains", 100), ("forest", 180), ("marsh", 300)])
def test_a_horse_helps_by_the_ground(walk, terrain, taken):
    game = walk(terrain, party__gear="Horses", **WHOLE)
    assert game.do("move S").one("move")["mode"] == "saddle"
    assert minutes(game) == taken


def test_water_is_a_road_to_a_boat_and_a_wall_to_anyone_else(walk):
    lake = "".join(f"04{row:02} water\n" for row in range(1, 7))
    with pytest.raises(Illegal, match="water"):
        walk(lines=lake, **WHOLE).do("move SE")
    game = walk(lines=lake, party__gear="Boat", **WHOLE)
    assert game.do("move SE").one("move")["by"] == "boat"
    assert minutes(game) == 100
    with pytest.raises(Illegal, match="afloat"):
        game.do("drop Boat")
    game.do("travel 0503")
    assert (game.at, minutes(game)) == ("0503", 100 + 300)  # it is carried ashore
    game.do("drop Boat"), game.do("move S")
    assert minutes(game) == 400 + 150


def test_a_boat_follows_a_river_through_any_ground(walk):
    game = walk("mountains", "0303-0306 river\n", party__gear="Boat", **WHOLE)
    game.do("travel 0306")
    assert minutes(game) == 300


@pytest.mark.parametrize(
    ("crossing", "by"),
    [("0405 ford\n", "ford"), ("0405 ferry\n", "ferry"), ("0405 bridge\n", "foot"),
     ("0405 village\n", "foot"), ("0305-0405-0505 road\n", "road")],
)  # fmt: skip
def test_a_route_goes_round_by_a_crossing(walk, crossing, by):
    game = walk(lines=RIVER + crossing, rivers="crossings", start="0302", **WHOLE)
    moves = game.do("travel 0502").of("move")
    over = next(b for a, b in pairwise(moves) if (a["at"][:2], b["at"][:2]) == ("04", "05"))
    assert (over["by"], moves[moves.index(over) - 1]["at"], game.at) == (by, "0405", "0502")
    assert game.party.purse == (28 if by == "ferry" else 30)


def test_with_no_crossing_only_a_boat_gets_over(walk):
    game = walk(lines=RIVER, rivers="crossings", **WHOLE)
    assert Planner(game.view).route(game.cell("0503")) is None
    game.do("move SE")
    with pytest.raises(Illegal, match="A river bars"):
        game.do("move NE")
    game.do("referee goods Boat 1"), game.do("move NE")
    assert game.at == "0503"


def test_a_route_does_not_know_of_a_river_in_the_fog(walk):
    game = walk(lines=RIVER, rivers="crossings", **WHOLE | {"fog": "true"})
    assert len(Planner(game.view).route(game.cell("0503")).cells) == 3


@given(st.lists(st.sampled_from([0, 1, 2]), min_size=1, max_size=12))
def test_no_step_gets_from_the_left_bank_to_the_river_unmarked(ways):
    """A river that runs eastward, however it winds, parts the north from its own cells."""
    run = [0]
    for way in [1] * 15 + ways + [1] * 15:
        run.append(run[-1] + hexes.STEPS[way])
    banks = {}
    for cell, way in lines.left_bank(run):
        lines.mark(banks, cell, way)
    last = hexes.axial(run[-1])[0]
    north = [start := run[15] + 20 * hexes.STEPS[5] + 10]
    reached = {start}
    for cell in north:
        for way, near in enumerate(hexes.neighbours(cell)):
            q, r = hexes.axial(near)
            is_beside = 8 <= q + r / 2 <= last - 8 and abs(r) < 25
            if near not in reached and is_beside and not lines.has(banks, cell, way):
                reached.add(near), north.append(near)
    assert len(reached) > 100
    assert reached.isdisjoint(run)
