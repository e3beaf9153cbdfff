"""Play keeps the printed rules, and does not contradict itself."""

import re
import tomllib

import pytest

from crawler import api
from tests.harness import ROOT
from tests.promises.play import WAYS, of, one, resolve_all

WARDING = """
[scenes.Charm.stages.start]
text = ["A charm."]
effects = [{ do = "ward" }]
"""


def starter(**settings):
    return api.Game(api.load("starter", settings=settings), seed=1)


def ground_of(crawler, game, name):
    game.save(name)
    return {cell["at"]: cell["terrain"] for cell in crawler.json("map", name, "--referee")["cells"]}


def test_every_loot_cache_is_rolled_even_in_the_same_place(game):
    played = game()
    played.do("move E", [1, 3, 1])
    played.do("move W", [4, 4])
    events = played.do("move E", [1, 3, 3])
    rolls = [roll for event in events for roll in event["rolls"] if roll["name"] == "Loot I"]
    assert len(rolls) == 1 + 3  # the d3, and as many rolls as it shows
    assert of(events, "goods") or of(events, "coin")


@pytest.mark.parametrize("face", [1, 7, 8, 12])
def test_shifting_sky_is_the_usual_weather_roll(campaign, face):
    loaded = campaign(weather="")
    shifted, usual = api.Game(loaded, 1), api.Game(loaded, 1)
    assert one(shifted.do("move E", [3, 3, face]), "still")["name"] == "Shifting sky"
    usual.do("referee wait 4", [face])
    assert shifted.status()["weather"] == usual.status()["weather"]
    shifted.do("referee wait 6", [face % 12 + 1])
    assert shifted.status()["weather"] == usual.status()["weather"]  # it holds the next Watch


@pytest.mark.parametrize(
    ("dice", "count"), [([1, 1], 0), ([1, 2], 0), ([1, 1, 7], 0), ([3, 4], 2), ([3, 3], 2)]
)
def test_any_encounter_ends_a_run_of_still_watches(game, dice, count):
    played = game(procedure="both")
    played.do("move E", [2, 1])
    played.do("move W", [2, 1])
    played.do("referee wait 2", dice)
    assert played.status()["still_count"] == count


def test_the_leviathan_opens_a_way_that_was_not_there(game):
    played = game(lines="0303/4 water\n")
    assert not played.view.is_open(WAYS.index("SW"))
    played.do("referee meet Bleak Leviathan")
    assert one(played.do("shelter", [1]), "path")["direction"] == "SW"
    played.do("leave")
    assert one(played.do("move SW"), "move")["place"] == "0303/4"


def test_on_open_ground_the_leviathan_opens_a_quicker_way(game):
    played = game("swamp")
    played.do("referee meet Bleak Leviathan")
    way = one(played.do("shelter", [1]), "path")["direction"]
    played.do("leave")
    assert one(played.do(f"move {way}"), "move")["marks"] < 3


@pytest.mark.parametrize("terrain", ["plains", "forest"])
def test_the_forest_itself_changes_its_hex_and_no_other(crawler, game, terrain):
    played = game(terrain)
    before = ground_of(crawler, played, "before.db")
    played.do("referee meet The Forest Itself")
    after = ground_of(crawler, played, "after.db")
    assert {at[:4] for at in before if before[at] != after[at]} == {"0303"}


def test_what_is_ours_does_not_pass_for_printed(crawler):
    def tables(name):
        return tomllib.loads((ROOT / "tables" / name).read_text(encoding="utf-8"))["tables"]

    assert "Mood" in tables("wilds.toml").keys() - tables("sigil.toml").keys()
    hunt = (ROOT / "tables/scenes/rare/the-wild-hunt.toml").read_text(encoding="utf-8")
    assert re.search(r"# House:.*reward.*harm", hunt.partition("\n\n")[0], re.DOTALL)
    told = crawler("play", "a.db", "--plain", input="help Fragment\nquit\n")
    assert re.search(r"place that a hint marks[^.]* house rule", told)


@pytest.mark.parametrize("source", ["Common", "Encounter", "Shift"])
def test_a_ward_keeps_a_scene_off_once_whichever_table_brings_it(game, source):
    toml = f'{WARDING}[tables]\n{source}.rows = ["Charm"]'
    played = game(toml=toml, procedure="sigil" if source == "Common" else "wilds", hour=9)
    dice = {"Common": [6], "Encounter": [1, 2], "Shift": [4, 4]}[source]
    told = []
    for way in ("E", "W", "E"):
        told.append(one(played.do(f"move {way}", dice), "ward")["what"])
        played.do("referee wait 3")
    assert told == ["set", "spared", "set"]


def test_a_table_that_rolls_twice_never_stops_play(crawler, campaign):
    toml = """
    map = "land.txt"
    [tables.Pack]
    rows = { 1-4 = "Wolf", 5-6 = "Roll twice" }
    [encounters]
    plains = "Pack"
    """
    loaded = campaign(toml=toml)
    crawler("check", "own.toml")
    played = api.Game(loaded, seed=1)
    events = played.do("move E", [6] + [5] * 19) + resolve_all(played)
    assert len(of(events, "encounter")) >= 20
    assert api.simulate(loaded, runs=10, days=5, seed=1)["runs"] == 10


def test_a_refusal_in_mid_step_changes_nothing(campaign):
    played, untouched = (api.Game(campaign(), seed=1) for _ in range(2))
    with pytest.raises(api.Refusal):
        played.do("move E", [6, 6, 21])
    assert repr(played.view.state) == repr(untouched.view.state)
    assert played.do("move E") == untouched.do("move E")


def test_reaching_the_goal_is_arrival_whatever_the_dice_show():
    played = starter()
    for ruling in ("place 1804/5", "weather fog", "pursuit Warg"):
        played.do(f"referee {ruling}")
    events = played.do("move E", [6, 6, 6, 17])
    assert not of(events, "encounter")
    assert (played.status()["ending"], played.view.party.vitality) == ("arrival", 20)


@pytest.mark.parametrize("dice", [[1, 1, 6, 6, 6], [1, 2, 1, 4, 4], [4, 4, 2, 2, 6]])
def test_nothing_of_the_wilds_plays_in_a_settlement(game, dice):
    played = game(lines="0303/2 village\n", procedure="both", weather="fog", hour=9)
    played.do("referee pursuit Warg")
    events = played.do("move E", dice)
    assert of(events, "danger")
    assert not {"encounter", "beat", "special", "still"} & {event["kind"] for event in events}
    assert (played.status()["pending"], played.view.state.pursuit) == (None, None)


def test_the_wild_hunt_does_not_come_for_its_debt_inside_a_settlement(game):
    played = game(lines="0505 village\n")
    played.do("referee meet The Wild Hunt", [5, 1])
    played.do("assist", [20])
    resolve_all(played)
    played.do("referee place 0505")
    assert not of(played.do("referee wait 120"), "beat")


@pytest.mark.parametrize("threat", ["meet Draconic Worm", "meet Troll", "pursuit Warg"])
def test_a_fae_lords_favour_sends_off_what_threatens(game, threat):
    played = game()
    for action in ("referee meet Fae Lord", "confide", "confess", f"referee {threat}", "call"):
        played.do(action)
    played.do("intercede")
    assert (played.status()["pending"], played.view.state.pursuit) == (None, None)


def test_the_bells_peace_lets_the_party_by():
    played = starter(weather="clear")
    played.do("referee place 0706/5")
    for _ in range(20):  # until the bell's tongue turns up
        played.do("referee meet Bleak Leviathan")
        played.do("shelter", [1])
        if "prepared" in [event.get("what") for event in played.do("search", [20, 1])]:
            break
    played.do("move E", [2, 2, 1])
    played.do("attempt", [20])
    played.do("referee pursuit Warg")
    assert one(played.do("attempt", [20]), "boon")["name"] == "The Bell's Peace"
    assert played.view.state.pursuit is None
    played.do("referee meet Troll", [5, 3, 1, 1, 1])
    assert one(played.do("pass"), "outcome")["what"] == "passed"


def test_a_being_keeps_its_story():
    deaths = ("river water", "rope still", "frost on", "grave clay")
    loaded = api.load("starter")
    for seed in range(4):
        played, told = api.Game(loaded, seed), ""
        played.do("referee place 0404/0")
        for _ in range(4):
            told += " ".join(event["text"] for event in played.do("referee meet Revenant"))
            resolve_all(played)
        assert sum(death in told for death in deaths) == 1


@pytest.mark.parametrize("event", [[1], [4, 1]])
def test_no_stall_opens_in_a_chase(game, event):
    played = game()
    played.do("referee pursuit Warg")
    assert not of(played.do("move E", [1, 2, *event, 2]), "trade")
    assert played.status()["pending"] is None


def test_a_pursuer_that_is_met_is_no_longer_behind(game):
    played = game()
    played.do("referee pursuit Wolf")
    events = played.do("move E", [3, 3, 1, 13])
    assert (one(events, "encounter")["name"], one(events, "chase")["what"]) == ("Wolf", "caught")
    assert played.view.state.pursuit is None


def test_a_second_scene_waits_for_the_first(game):
    toml = '[tables]\nCommon.rows = ["Toad"]\nEncounter.rows = ["Wyvern"]'
    played = game(toml=toml, procedure="both", hour=9)
    assert not of(played.do("move E", [1, 2, 6]), "beat")
    assert [scene.name for scene in played.view.state.scenes] == ["Toad"]
    assert [event["kind"] for event in played.do("pass")][:2] == ["outcome", "beat"]


def test_no_trail_is_lost_on_a_road(campaign):
    loaded = campaign(lines="0203-0303-0403 road\n", procedure="wilds", hour=9)
    way = next(w for w in WAYS if one(api.Game(loaded, 1).do(f"move {w}"), "move")["by"] == "road")
    events = api.Game(loaded, 1).do(f"move {way}", [4, 4, 5, 3])
    assert [beat["name"] for beat in of(events, "beat")] == ["Failing Light"]  # not 5, but 3


def test_exhaustion_has_a_bound_and_a_consequence(game):
    played = game(toml='[tables]\nSign.rows = ["Nothing"]', procedure="wilds", party__size=1)
    for way in ("E", "W") * 40:
        if not played.status()["over"]:
            played.do("referee wilds skip")
            played.do(f"move {way}")
            assert played.view.party.fatigue <= 12  # twice the Ceiling
    assert one(played.events(), "end")["cause"] == "exhaustion"


def test_a_portal_to_the_routes_end_leaves_no_route(game):
    played = game(fog="off")
    played.do("referee pursuit Wolf")  # for a pool of three, and so a Major event
    played.do("referee fatigue 7")
    assert one(played.do("step 0505", [1, 1, 1, 5, 20]), "special")["name"] == "Portal"
    played.do("portal 0505", [2, 2, 1])
    played.do("move E", [2, 2, 1])
    with pytest.raises(api.Refusal):
        played.do("travel")


def test_a_search_that_succeeds_but_finds_nothing_is_no_failure(campaign):
    loaded = campaign(toml='[tables]\nSearch.rows = ["Nothing"]')
    won, lost = (
        {of(api.Game(loaded, seed).do("explore", [face]), "task")[-1]["text"] for seed in range(12)}
        for face in (20, 1)
    )
    assert not won & lost
    assert not any("fail" in text for text in won)
