"""Procedures in TOML. The figures for `classic` and `hazard` are those that the manual gives."""

import re
from collections import Counter
from fractions import Fraction
from math import sqrt

import pytest

from crawler.engine import actions, turns
from crawler.engine.view import View
from crawler.files import campaigns, rulebooks
from crawler.play.autopilot import pilots
from crawler.state import events
from crawler.state.hours import DAY
from tests.harness import map_text

NEVER_LOST = {"checks__lost__when": "", "checks__encounter__when": ""}


def classic(walk, terrain="plains", **more):
    return walk(terrain, procedure="classic", **{"sub_hexes": 1} | more)


def written(walk, write, text, terrain="plains", **more):
    return walk(terrain, procedure=write("mine.toml", text), **{"sub_hexes": 1} | more)


def played(game, days, policy="cautious"):
    """The events of an autopilot's journey."""
    campaign = game.journey.campaign
    journey = turns.begin(campaign, "1", (happened := []).append)
    journey.party.members[0].vitality = journey.party.members[0].most_vitality = journey.party.pack[
        "Ration"
    ] = 9999
    for action in pilots.decisions(pilots.by_name(policy, campaign), View(journey), days):
        turns.play(journey, action)
    return happened


def of(happened, kind):
    return [event for event in happened if isinstance(event, kind)]


@pytest.mark.parametrize("sub_hexes", [1, 7])
@pytest.mark.parametrize(
    ("terrain", "miles"),
    [("plains", 24), ("farmland", 24), ("forest", 16), ("hills", 16), ("desert", 16),
     ("swamp", 12), ("marsh", 12), ("mountains", 12)],
)  # fmt: skip
def test_classic_makes_its_miles_a_day(walk, terrain, miles, sub_hexes):
    game = classic(walk, terrain, sub_hexes=sub_hexes, size=9, **NEVER_LOST)
    happened = played(game, 30)
    made = len(of(happened, events.Move)) * game.view.grid.miles_a_step
    assert made / 30 == pytest.approx(miles, abs=0.25)
    assert not of(happened, events.Fatigue)


@pytest.mark.parametrize(("miles", "days"), [(24, 3), (12, 1.5), (36, 4.5)])
def test_a_wide_hex_takes_its_days(walk, miles, days):
    """In forest, at 16 miles a day. Each figure is for two hexes."""
    happened = played(classic(walk, "forest", hex_miles=miles, **NEVER_LOST), 18)
    assert len(of(happened, events.Move)) == 2 * 18 / days
    assert not of(happened, events.Fatigue)


def test_a_road_is_half_as_fast_again_and_only_along_its_length(walk):
    game = classic(walk, "swamp", lines="0303-0304 road\n0403-0404 road\n", **NEVER_LOST)
    south = game.do("move S").one("move")
    assert (south["by"], south["marks"], south["minutes"], south["at"]) == ("road", 1, 40, "0304")
    across = game.do("move NE").one("move")
    assert (across["by"], across["marks"], across["hour"], across["minute"]) == ("foot", 5, 12, 40)


def test_a_step_after_the_days_march_tires(walk):
    game = classic(walk, "swamp", **NEVER_LOST)
    game.do("move S"), game.do("move N")
    assert game.party.fatigue == 0
    game.do("rest 6"), game.do("move S")
    assert game.party.fatigue == 5


def test_whole_hexes_have_their_own_directions(walk):
    ends = {"N": "0302", "NE": "0402", "SE": "0403", "S": "0304", "SW": "0203", "NW": "0202"}
    for direction, end in ends.items():
        game = classic(walk, **NEVER_LOST)
        assert game.do(direction).one("move")["place"] == end
    with pytest.raises(Exception, match="Moves go NE, SE, S, SW, NW, N"):
        game.do("move E")


@pytest.mark.parametrize(
    ("terrain", "lost", "met"),
    [("plains", 1, 1), ("farmland", 1, 1), ("forest", 2, 2), ("hills", 2, 2), ("mountains", 2, 3),
     ("desert", 3, 2), ("swamp", 3, 3)],
)  # fmt: skip
def test_classic_has_its_odds_once_a_day(crawler, walk, terrain, lost, met):
    odds = crawler.json("odds", "--procedure", "classic", "--terrain", terrain)["checks"]
    assert (odds["Lost"]["yes"], odds["Encounter"]["yes"]) == (lost / 6, met / 6)
    throws = of(played(classic(walk, terrain, size=12), days := 400), events.Throw)
    for name, chance in ("Lost", lost / 6), ("Encounter", met / 6):
        results = [throw.result == "yes" for throw in throws if throw.check == name]
        assert days * 0.9 <= len(results) <= days + 1
        assert abs(sum(results) / len(results) - chance) < 3.5 * sqrt(chance * (1 - chance) / days)


def test_nobody_is_lost_on_a_road_or_a_river(walk):
    game = classic(walk, "swamp", lines="0303-0304 road\n0304-0305 river\n")
    turn = game.do("move S") + game.do("move S")
    assert not [event for event in turn if event.get("check") == "Lost"]
    game.resolve_all()
    assert [event["chance"] for event in game.do("move NE") if event.get("check") == "Lost"] == [3]


def test_the_hazard_die_is_rolled_three_times_a_day(walk):
    happened = played(walk("plains", procedure="hazard", sub_hexes=1, size=12), 200)
    results = Counter(throw.result for throw in of(happened, events.Throw))
    assert results.total() == pytest.approx(600, abs=3)
    assert results.keys() == {"Encounter", "Sign", "Change", "Loss", "Exhaustion", "Discovery"}
    assert all(abs(count - 100) < 32 for count in results.values())


def test_with_one_action_a_task_takes_a_watch(walk):
    game = walk("plains", procedure="hazard", sub_hexes=1, checks__hazard__when="")
    game.do("explore")
    assert game.state.clock == 8
    game.do("move S")
    assert game.state.clock == 16


@pytest.mark.parametrize(
    ("when", "hours"),
    [("dawn", {6}), ("noon", {12}), ("nightfall", {22}), ("watch", {2, 6, 10, 14, 18, 22}),
     ("day", set(range(7, 22))), ("night", {22, 23, 0, 1, 2, 3, 4, 5})],
)  # fmt: skip
def test_each_moment_comes_at_its_hours(walk, write, when, hours):
    game = written(walk, write, f'[checks.Omen]\nwhen = "{when}"\nchance = 1', party__rations=40)
    throws = game.do(f"referee wait {40 * DAY}").of("throw") + game.do("referee wait 0").of("throw")
    assert len(throws) == (240 if when == "watch" else 40)
    seen = {throw["hour"] for throw in throws}
    assert seen <= hours
    assert len(seen) > len(hours) * 0.7


def test_steps_hexes_and_camps_are_checked_as_they_come(walk, write):
    text = "".join(f'[checks.{w}]\nwhen = "{w}"\nchance = 1\n' for w in ("step", "hex", "camp"))
    game = written(walk, write, text, sub_hexes=7)
    turns_ = [game.do(action) for action in ("move E", "move E", "rest 2", "rest 6", "camp")]
    checks = [[throw["check"] for throw in turn.of("throw")] for turn in turns_]
    assert checks == [["step"], ["step", "hex"], [], ["camp"], []]


CAMP = """
[checks.Camp]
when = "step"
dice = { default = "2d6", night = "3d6" }
add = { forest = 2, fog = 1 }
skill = "anima"
rolls = { default = 1, swamp = 2, hills = 0 }
[checks.Camp.results]
"2-8" = { name = "Quiet" }
"9+" = { name = "Thieves", then = { do = "lose", item = "Ration", dice = 3 } }
"""


def test_modifiers_add_up_and_results_take_effect(walk, write):
    game = written(walk, write, CAMP, "forest", weather="fog")
    assert game.do("move S", "2,2").one("throw")["result"] == "Quiet"
    throw = game.do("move N", "2,3").one("throw")
    assert (throw["modifier"], throw["total"], throw["result"]) == (4, 9, "Thieves")
    assert game.party.pack["Ration"] == 9


@pytest.mark.parametrize(("terrain", "times"), [("swamp", 2), ("hills", 0), ("plains", 1)])
def test_a_check_may_be_rolled_twice_or_not_at_all(walk, write, terrain, times):
    assert len(written(walk, write, CAMP, terrain).do("move S").of("throw")) == times


def test_odds_count_the_dice_and_the_modifiers(crawler, write):
    odds = crawler.json("odds", "--procedure", write("p.toml", CAMP), "--terrain", "forest")
    assert odds["checks"]["Camp"]["Quiet"] == pytest.approx(Fraction(10, 36))  # 5 or less on 2d6


def test_a_check_that_takes_time_cannot_bring_itself_on_for_ever(walk, write):
    game = written(walk, write, '[checks.Delay]\nwhen = "watch"\nthen = { do = "wait", dice = 4 }')
    game.do("referee wait 4")
    assert 4 < game.state.clock < DAY + 8


def test_a_campaign_can_add_a_check_to_sigil(walk):
    turn = walk(toml='[checks.Toll]\nwhen = "step"\nthen = { do = "coin", cp = -1 }').do(
        "move E", "3"
    )
    assert turn.of("danger")
    assert turn.one("coin")["change"] == -1


def test_a_simulation_sets_each_check_beside_its_exact_odds(crawler, write):
    write("m.txt", map_text("forest", 9))
    told = crawler.json(
        "simulate", "--map", "m.txt", "--set", "procedure=classic", "--runs", 60, "--days", 10,
        "--seed", 1, "--jobs", 1,
    )  # fmt: skip
    for name in "Lost 2-in-6", "Encounter 2-in-6":
        figure = told["rates"][name]["yes"]
        assert figure["exact"] == pytest.approx(1 / 3, abs=1e-6)
        assert figure["low"] < 1 / 3 < figure["high"]
    assert told["danger_rolls"] == 0 < told["per_run"]["times_lost"]["value"]


SIGILS_TERMS = r"Sigil|Danger|Wyrd|Still Watch|Special Event|\bMarks?\b|At Risk|Fragment|Sisters"


@pytest.mark.parametrize("procedure", ["classic", "hazard"])
@pytest.mark.parametrize("played_out", [(), ("--resolve", "--policy", "explorer")])
def test_nothing_of_sigils_turns_up(crawler, write, procedure, played_out):
    terrains = ["plains", "forest", "hills", "swamp", "desert", "mountains"]
    write(
        "m.txt",
        "".join(
            f"{c:02}{r:02} {terrains[(c + r) % 6]}\n" for c in range(1, 9) for r in range(1, 9)
        ),
    )
    log = "log", "--map", "m.txt", "--set", f"procedure={procedure}", "--days", 150, *played_out
    log += "--set", "party.vitality=999", "--seed", 1
    assert not re.findall(SIGILS_TERMS, crawler(*log))
    ours = rulebooks.load()
    printed = {row.text for table in ours.tables if table.source == "printed" for row in table.rows}
    met = {e["name"] for e in crawler.json(*log)["events"] if e["kind"] in ("encounter", "beat")}
    assert len(met) > 10
    assert met & printed <= {"Bandits", "Brigands"}


@pytest.mark.parametrize("procedure", ["sigil", "wilds", "classic", "hazard"])
def test_a_referee_can_have_none_of_our_creatures(walk, procedure):
    ours = rulebooks.load().creatures
    game = walk("forest", procedure=procedure, bestiary="false")
    met = {event.name for event in of(played(game, 40), events.Encounter)}
    assert met
    assert not met & ours.keys()
    assert not game.view.rulebook.creatures


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[travel]\nmiles_a_day = 9\nspeed = { forrest = 2 }", r"line 3.*Did you mean 'forest'"),
        ("[travel]\nspeed = { forest = 2 }", "miles_a_day"),
        ("[travel]\nwatch_hours = 5", "line 2"),
        ("[travel]\nmiles_a_day = 9\nspeed = 0", "line 3"),
        ('[checks.A]\nwhen = "dusk"\nchance = 1', "no choice 'dusk'"),
        ("[checks.A]\nchance = 1", "Say when"),
        ("[checks.A]\nat = 6\nchance = 1\ntarget = 3", "Keep one"),
        ("[travel]\nhours_a_hex = { road = 8 }", "a default"),
        ('[checks.A]\nwhen = "dawn"', "Give it a chance"),
        ('[checks.A]\nwhen = "dawn"\nchance = 7', "never show more than 6"),
        ('[checks.A]\nwhen = "dawn"\nchance = 1\ndice = "d6!"', "must be exact"),
        ('[checks.A]\nwhen = "dawn"\nresults = { 1-3 = { name = "a" } }', "d6 gives 1 to 6"),
        ('[checks.A]\nwhen = "dawn"\nresults = { x = { name = "a" } }', "is no total"),
        ('[checks.A]\nwhen = "dawn"\nresults = { 1.name = "a", 3-6.name = "b" }', "is for 2"),
        ('[checks.A]\nwhen = "dawn"\nthen = { do = "roll", table = "Nope" }', "no table 'Nope'"),
    ],
)  # fmt: skip
def test_a_bad_procedure_is_refused_with_its_cause(crawler, write, text, said):
    assert re.search(said, crawler.refuses("check", write("p.toml", text)))
    with pytest.raises(Exception, match=said):
        campaigns.load(settings=["procedure=p.toml"])


def test_a_save_keeps_its_procedure(crawler, write, tmp_path):
    write("m.txt", map_text("plains"))
    write("p.toml", "[travel]\nmiles_a_day = 12")
    crawler("new", "a.db", "--map", "m.txt", "--set", "procedure=p.toml", "--set", "sub_hexes=1")
    (tmp_path / "p.toml").unlink()
    assert crawler.json("do", "a.db", actions.Move("S"))["state"]["hour"] == 11


BY_WATCHES = """
sub_hexes = 1
[travel]
watch_hours = 8
hours_a_day = 16
hours_a_hex = { default = 24, trail = 16, road = 8 }
delay = { forest = 8 }
[checks.Astray]
when = "watch"
only = "marching"
chance = { default = 3, road = 0 }
"""


@pytest.mark.parametrize(
    ("terrain", "also", "miles"),
    [("plains", "road", 12), ("plains", "trail", 6), ("forest", "day", 3)],
)
def test_a_game_may_count_in_watches(crawler, write, terrain, also, miles):
    odds = "odds", "--procedure", write("p.toml", BY_WATCHES), "--terrain", terrain, "--also", also
    assert crawler.json(*odds)["miles_a_day"] == miles


def test_a_check_on_the_way_goes_by_the_step_and_not_by_the_road_that_is_left(walk, write):
    game = walk(lines="0303-0302 road\n", procedure=write("p.toml", BY_WATCHES))
    turn = game.do("move S")
    assert (len(turn.of("throw")), turn.one("headway")["marks"], game.at) == (2, 16, "0303")


def test_a_day_may_run_past_nightfall(walk, write):
    game = written(walk, write, "[travel]\nhours_a_day = 18\nmiles_a_day = 3", hex_miles=1)
    assert len(of(played(game, 10), events.Move)) == 30


FORCED = """
[travel]
miles_a_day = 24
hours_a_day = 8
speed = { fast = "5/4" }
[checks.March]
when = "overtime"
dice = "d20"
target = 11
rises = 1
otherwise = { do = "fatigue", amount = 1 }
"""


def test_a_forced_march_may_call_for_saves_that_grow_harder(walk, write):
    game = written(walk, write, FORCED)
    for way in "S", "N", "S", "N":
        assert not game.do(f"move {way}").of("throw")
    throws = game.do("move S", "11,11").of("throw") + game.do("move N", "13,13").of("throw")
    assert [(t["target"], t["result"]) for t in throws] == [
        (11, "passed"), (12, "failed"), (13, "passed"), (14, "failed"),
    ]  # fmt: skip
    assert game.party.fatigue == 2


def test_a_procedure_has_the_paces_that_it_names(walk, write):
    game = written(walk, write, FORCED)
    assert [action for action in game.actions if "pace" in action] == ["pace fast"]
    game.do("pace fast")
    assert game.do("move S").one("move")["minutes"] == 36
    with pytest.raises(Exception, match="no slow pace"):
        game.do("pace slow")


def test_a_check_may_be_at_set_hours(walk, write):
    game = written(walk, write, "[checks.Bell]\nat = [6, 18]\nchance = 1")
    assert [throw["hour"] for throw in game.do("referee wait 24").of("throw")] == [18, 6]


def test_time_that_is_lost_comes_out_of_the_days_march(walk):
    game = classic(walk, "swamp", **NEVER_LOST)
    game.do("explore"), game.resolve_all(), game.do("forage"), game.do("move S"), game.do("move N")
    assert game.party.fatigue == 5


def test_a_procedure_may_bring_its_own_weather(walk, write):
    write("sky.md", "| d1 | Weather |\n|-|-|\n| 1 | Sleet |\n")
    text = 'replace.weather = "sky.md"\n[travel]\nmiles_a_day = 24\ntimes = { sleet = 0.5 }'
    assert written(walk, write, text, weather="").do("move S").one("move")["marks"] == 5


def test_one_speed_stands_for_all_of_a_modes(walk, write):
    text = "[travel]\nmiles_a_day = 20\n[house.modes.saddle]\nspeed = 1"
    game = written(walk, write, text, "forest", party__gear="Horses")
    assert game.do("move S").one("move")["marks"] == 3


def test_the_odds_give_the_miles_that_the_weather_leaves(crawler, write):
    write("c.toml", 'map = "thornwood.txt"\nprocedure = "classic"\n[weathers.fog]\nspeed = 0.5')
    miles = (crawler.json("odds", "--campaign", "c.toml", "--weather", w) for w in ("clear", "fog"))
    assert [each["miles_a_day"] for each in miles] == [24, 12]


def test_a_log_says_why_a_days_march_is_short(crawler, write):
    """At 7 hours a hex, the second step runs 6 hours past a march of 8, and leaves the next day 2.
    So that day has one step, and its camp is at 13:00."""
    write("m.txt", map_text("plains"))
    write("p.toml", "[travel]\nhours_a_hex = 7\nhours_a_day = 8")
    sets = "--set", "procedure=p.toml", "--set", "sub_hexes=1", "--set", "weather=clear"
    told = crawler.json("log", "--map", "m.txt", "--start", "0101", "--to", "0106", *sets)
    camps = [
        (e["day"], e["hour"], "early" in e["detail"])
        for e in told["events"]
        if e.get("what") == "camp"
    ]
    assert camps[:2] == [(1, 20, False), (2, 13, True)]
