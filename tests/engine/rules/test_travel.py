"""Time, terrain, roads, rivers, weather, fog of war and light."""

from collections import Counter
from itertools import pairwise

import pytest

from crawler.base.errors import Refusal
from crawler.engine import actions, turns
from tests.engine.play import GRUE, MOODS, table

WEATHERS = ("clear", "overcast", "drizzle", "fog", "downpour", "high-winds")
ROAD = "0303-0403 road\n"  # by 0303/2 and 0403/5


def marks(game, way):
    before = game.state.clock
    game.do(f"move {way}")
    return game.state.clock - before


@pytest.mark.parametrize(
    ("terrain", "cost"),
    [
        ("settlement", 1), ("plains", 1), ("hills", 2), ("forest", 2), ("desert", 2),
        ("swamp", 3), ("mountains", 3), ("dead-forest", 2), ("bleak-forest", 2),
    ],
)  # fmt: skip
def test_a_move_takes_the_marks_of_the_terrain_entered(start, terrain, cost):
    assert marks(start("swamp", f"0303/2 {terrain}\n"), "E") == cost


def test_water_is_seen_from_next_door_and_cannot_be_entered(start):
    game = start("plains", "0403/6 water\n")
    assert "0403/6" not in game.revealed
    game.do("move E")
    assert "0403/6" in game.revealed and "move E" not in game.actions
    with pytest.raises(Refusal, match="water"):
        game.do("move E")


def test_the_edge_of_the_map_cannot_be_crossed(start):
    game = start(size=1, start="0101/2")
    assert {a for a in game.actions if a.startswith("move")} == {"move SW", "move W", "move NW"}


def test_the_day_turns_at_six_and_night_falls_at_ten(start):
    game = start(hour=21)
    dusk = game.do("move E").one("nightfall")
    assert (dusk["day"], dusk["hour"]) == (1, 22)
    game.do("rest 6")
    steps = game.pace(2).of("move")
    assert [(step["day"], step["hour"]) for step in steps] == [(1, 5), (2, 6)]


@pytest.mark.parametrize("kind", ["road", "trail"])
def test_a_step_along_a_road_takes_one_mark_with_danger_unchanged(start, kind):
    game = start("swamp", f"0303-0403 {kind}\n")
    assert game.do("move E").one("danger")["pool"] == 2
    assert (game.state.clock, marks(game, "SE"), marks(game, "E"), game.at) == (1, 1, 1, "0403/0")


def test_a_step_on_to_or_off_a_road_takes_the_terrains_time(start):
    game = start("swamp", ROAD)
    assert (marks(game, "W"), marks(game, "E")) == (3, 3)


def test_the_next_sub_hex_of_a_road_is_always_seen(start):
    game = start("forest", ROAD)
    assert game.revealed == {"0303/0", "0303/2"}
    game.do("move E")
    assert game.revealed == {"0303/0", "0303/2", "0403/5"}


def test_a_road_bridges_water(start):
    game = start("plains", ROAD + "0303/2 water\n")
    assert (marks(game, "E"), game.at) == (1, "0303/2")


def test_a_river_costs_a_mark_more_unless_a_road_crosses_it(start):
    game = start("forest", "0303-0403 river\n")
    assert (marks(game, "W"), marks(game, "E")) == (2, 3)
    assert marks(start("forest", "0303-0403 river\n" + ROAD), "E") == 1


def test_a_scouted_pace_adds_a_mark_and_shows_the_neighbours(start):
    game = start("forest")
    game.do("pace scouted")
    assert marks(game, "E") == 3
    assert game.revealed == {"0303/2"} | game.around("0303/2")
    game.do("pace normal")
    assert marks(game, "W") == 2


def test_weather_is_rolled_on_its_own_row_at_each_change_of_watch(start):
    cycle = [*WEATHERS, "clear"]
    toml = "".join(table(f"Weather after {now}", then) for now, then in pairwise(cycle))
    changes = start("settlement", toml=toml, weather="").do("camp").of("weather")
    assert [change["hour"] for change in changes] == [10, 14, 18, 22, 2, 6]
    assert [change["weather"] for change in changes] == cycle[1:]


def test_held_weather_never_changes_and_takes_no_dice(start):
    game = start("settlement", weather="fog")
    game.do("camp")
    assert (game.state.weather, game.journey.dice.position) == ("fog", 0)


def test_weather_comes_in_spells_and_a_quarter_of_it_bears_on_the_pool(start):
    """Over 8,000 Watches, both shares must lie within five points of a half and a quarter."""
    game = turns.begin(start("settlement", weather="").journey.campaign, "skies", lambda _: None)
    watches = []
    for _ in range(8_000):
        turns.play(game, actions.Rest("rest", 4))
        watches.append(game.state.weather)
    seen = Counter(watches)
    assert set(seen) == set(WEATHERS)
    assert sum(a == b for a, b in pairwise(watches)) / 8_000 == pytest.approx(0.5, abs=0.05)
    assert sum(seen[kind] for kind in WEATHERS[3:]) / 8_000 == pytest.approx(0.25, abs=0.05)


def test_an_ordinary_neighbour_is_unknown_until_entered(start):
    game = start()
    assert game.revealed == {"0303/0"}
    game.do("move E")
    assert game.revealed == {"0303/0", "0303/2"}


def test_any_part_of_a_hex_tells_its_main_terrain(start):
    game = start("hills", "0403/6 swamp\n")
    centre = game.cell("0403/0")
    assert game.view.main_terrain(centre) is None
    game.do("move E")
    game.do("move E")
    assert (game.view.main_terrain(centre).name, game.view.terrain(centre)) == ("hills", None)


def test_a_campaign_can_say_how_the_unknown_is_priced(start):
    lines = "0303/0 plains\n0303/3 plains\n"
    game = start("swamp", lines, start="0303/2", house__travel__unknown_terrain="forest")
    east, south_west = 1, 3
    assert game.view.step(game.state.at, east).marks == 2
    assert game.view.step(game.state.at, south_west).marks == 3


def test_a_campaign_can_reveal_places_or_lift_the_fog(start):
    known = start(toml='revealed = ["0101", "0606/2"]').revealed
    assert known == {"0303/0", "0606/2", *(f"0101/{n}" for n in range(7))}
    assert len(start(fog="false").revealed) == 36 * 7


def test_the_party_knows_where_its_goal_lies_and_ends_there(start):
    game = start(goal="0403/6")
    assert "0403/6" not in game.revealed
    assert game.do("travel goal").one("end")["what"] == "arrival"
    assert game.at == "0403/6"


def test_a_route_is_planned_again_round_water(start):
    game = start("plains", "0403 water\n")
    game.do("travel 0503")
    assert game.at == "0503/0"


def test_travel_ends_the_day_with_a_camp(start):
    game = start("forest", hour=17)
    turn = game.do("travel 0503")
    assert turn.of("rest")[0]["what"] == "camp"
    assert all(6 < step["hour"] <= 22 for step in turn.of("move"))
    assert game.at == "0503/0"


@pytest.mark.parametrize(
    ("mood", "harmless", "at"),
    [("Avoidant", "false", "0403/6"), ("Deadly", "true", "0403/6"), ("Wary", "false", "0303/2")],
)
def test_harmless_and_avoidant_creatures_do_not_stop_travel(start, mood, harmless, at):
    game = start(toml=GRUE, creatures__Grue__harmless=harmless, house__orders__wary="stop")
    assert not game.do("travel 0403/6", "6", Mood=MOODS[mood]).of("check")
    assert game.at == at


def test_a_torch_is_lit_unasked_and_burns_for_a_watch_of_travel(start):
    game = start(hour=22, party__torches=1)
    rolls = game.pace(5).of("danger")
    assert ["at-risk" in roll["modifiers"] for roll in rolls] == [False] * 4 + [True]
    assert "Torch" not in game.party.pack


def test_torches_burn_only_for_travel_in_the_dark(start):
    game = start(hour=19)
    game.pace(2)
    game.do("camp")
    assert game.party.pack["Torch"] == 6


def test_a_day_in_the_bleak_forest_burns_a_torch_every_two_steps(start):
    game = start("bleak-forest")
    game.pace(4)
    assert game.party.pack["Torch"] == 4


def test_the_player_can_go_unlit(start):
    game = start(hour=22)
    game.do("light off")
    assert (game.do("move E").one("danger")["pool"], game.party.pack["Torch"]) == (3, 6)
    game.do("light on")
    assert (game.do("move W").one("danger")["pool"], game.party.pack["Torch"]) == (2, 5)
