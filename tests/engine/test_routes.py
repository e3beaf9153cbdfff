"""Routes, and walking them."""

import networkx as nx
import pytest

from crawler import api
from crawler.base.errors import Illegal
from crawler.base.hexes import STEPS
from crawler.engine.routes.planner import Planner
from crawler.files import campaigns

# Nothing but True quiet, whatever the pool reads, so that only the walking is tested.
PEACE = """
[creatures.Sparrow]
harmless = true
[tables]
Common.rows = ["Sparrow"]
Uncommon.rows = ["Sparrow"]
Rare.rows = ["Sparrow"]
"Still Watch".rows = ["True quiet"]
"Minor Event".rows = ["Magic Spring"]
"Moderate Event".rows = ["Magic Spring"]
"Major Event".rows = ["Magic Spring"]
"""


def route(party, place, safest=False):
    return Planner(party.view, safest).route(party.cell(place))


def test_the_unknown_is_priced_as_its_hex_s_main_terrain_or_else_by_the_map_s_mix(walk):
    half = "".join(f"{column:02}{row:02} plains\n" for column in (1, 2, 6) for row in range(1, 7))
    party = walk("swamp", half)
    assert route(party, "0303/2").marks == 3
    guesses = [party.view.guesses(party.cell(hex_)) for hex_ in ("0403", "0606")]
    beside, far = ({terrain.name: chance for terrain, chance in each} for each in guesses)
    assert (beside, far) == ({"swamp": 0.75, "plains": 0.25}, {"swamp": 0.5, "plains": 0.5})


def test_the_quickest_keeps_to_a_dread_road_and_the_safest_goes_round(walk):
    dread = "0403 bleak-forest\n0303-0403-0504 road\n"
    party = walk("hills", dread, fog="off")
    quickest, safest = route(party, "0504"), route(party, "0504", safest=True)
    assert quickest.marks == 6
    assert safest.marks > 6
    assert "bleak-forest" not in {party.view.terrain(cell).name for cell in safest.cells}


def test_the_quickest_route_is_as_short_as_networkx_finds_on_the_whole_graph():
    game = api.Game(api.load("bleak-forest", settings={"fog": "off"}), 1)
    view, graph = game.view, nx.DiGraph()
    for cell in filter(view.may_enter, view.cells()):
        for way, step in enumerate(STEPS):
            if view.may_enter(cell + step):
                graph.add_edge(cell, cell + step, marks=view.step(cell, way).marks)
    best = nx.single_source_dijkstra_path_length(graph, view.state.at, weight="marks")
    for end in sorted(best)[::37]:
        assert end == view.state.at or Planner(view).route(end).marks == best[end]


def test_a_known_portal_is_part_of_a_route(walk):
    party = walk(toml=PEACE, size=12, revealed="1212,0303")
    party.land.portals[party.cell("0303/5")] = 1
    assert (route(party, "1212").marks, route(party, "1212").portals) == (1, 1)
    assert [move["by"] for move in party.do("travel 1212").of("move")] == ["foot", "portal"]


def test_travel_passes_the_harmless_camps_at_night_and_arrives(walk):
    party = walk("forest", toml=PEACE, size=9)
    turn = party.do("travel 0909")
    assert party.at == "0909/0"
    assert turn.of("encounter")
    assert turn.one("halt")["what"] == "arrived"
    assert all(6 < move["hour"] < 22 for move in turn.of("move"))
    assert party.party.fatigue <= 1


def test_travel_stops_for_a_decision_and_can_be_taken_up_again(walk):
    troll = '[tables]\nMood.rows = ["Hostile"]\n'
    party = walk(toml=troll)
    party.do("orders onward off")
    party.do("travel 0606", "6,4,12")
    assert len(party.state.scenes) == 1
    party.do("resolve")
    assert party.do("travel", "6,4,12").one("move")["at"] == party.at != "0303/0"


def test_travel_finds_its_way_round_water_that_it_did_not_know_of(walk):
    lake = "".join(f"04{row:02} water\n" for row in range(1, 6))
    party = walk(lines=lake, toml=PEACE)
    party.do("travel 0602")
    assert party.at == "0602/0"


def test_travel_gives_up_once_it_knows_that_there_is_no_way(walk):
    sea = "".join(f"04{row:02} water\n" for row in range(1, 7))
    party = walk(lines=sea, toml=PEACE)
    assert party.do("travel 0602").one("halt")["what"] == "no-way"
    with pytest.raises(Illegal, match="no way"):
        party.do("travel 0602")


def test_the_way_to_the_loom_crosses_6_to_10_bleak_sub_hexes():
    campaign = campaigns.load("bleak-forest", settings=["fog=off"])
    way = Planner(api.Game(campaign, 1).view).route(campaign.goal)
    assert 6 <= sum(campaign.atlas.terrain[cell] == "bleak-forest" for cell in way.cells) <= 10


def test_travel_stops_where_no_rest_is_ever_enough(walk):
    party = walk(toml=PEACE, size=12, party__rations=0, house__rest__full=20)
    party.do("travel 1212")
    assert party.at != "1212/0"


def test_the_safest_way_shuns_a_region_that_the_map_calls_haunted(walk):
    party = walk(lines="0304 haunted\n", procedure="wilds", fog="off")
    assert all(party.view.address(c)[:4] != "0304" for c in route(party, "0305", safest=True).cells)


def test_a_recursion_has_the_route_planned_again(walk):
    party = walk(toml=PEACE, fog="off")
    party.do("step 0606")
    party.do("recursion")
    assert party.state.route == [party.cell("0606")]
