"""`crawler log`: days rolled in advance for a Referee."""

import re
import shlex
from itertools import pairwise
from pathlib import Path

import pytest

from tests.harness import map_text
from tests.saves.helpers import GHOUL, STILL, of

every_campaign = pytest.mark.parametrize("campaign", ["starter", "bleak-forest", "borderland"])


@pytest.fixture
def log(crawler, write):
    """The events of a log from 0303/0, on a 6x6 map of one terrain."""

    def log(*words, terrain="plains", lines=""):
        write("map.txt", map_text(terrain) + lines)
        world = ("--map", "map.txt", "--start", "0303", "--seed", 1, "--set", "weather=clear")
        return crawler.json("log", *world, *words)["events"]

    return log


def path(events):
    return [move["at"] for move in of("move", events)]


def flowed(text):
    return " ".join(text.split())


def test_it_visits_each_stop_in_turn_and_ends_at_the_last(log):
    way = path(log("--to", "0606", "--to", "Mill", "--to", "0303", lines='0101 plains "Mill"\n'))
    assert way.index("0606/0") < way.index("0101/0") and way[-1] == "0303/0"


def test_days_cut_a_route_short(log):
    events = log("--to", "0606", "--days", 1, terrain="swamp")
    assert events[-1]["day"] == 1 and "0606/0" not in path(events)


def test_with_no_stop_it_roams_for_a_week_and_camps_each_night(log):
    events = log()
    camps = [rest for rest in of("rest", events) if rest["what"] == "camp"]
    assert [camp["day"] for camp in camps] == [1, 2, 3, 4, 5, 6, 7]
    assert all(6 < move["hour"] <= 22 for move in of("move", events))
    assert len(set(path(events))) > 20


@pytest.mark.parametrize(("pace", "hour"), [("normal", 7), ("Scouted", 8), ("noisy", 7)])
def test_a_scouted_pace_adds_a_mark_to_each_move(log, pace, hour):
    assert of("move", log("--pace", pace, "--days", 1))[0]["hour"] == hour


def test_the_safest_route_goes_round_what_the_quickest_crosses(log):
    def crossed(*words):
        lines = "0304 bleak-forest\n0303-0304-0305 road\n"
        events = log("--to", "0305", "--set", "fog=false", *words, lines=lines)
        return {move["terrain"] for move in of("move", events)}

    assert "bleak-forest" in crossed() - crossed("--safest")


def test_supplies_are_counted_but_never_run_out(log, crawler):
    bare = ("--set", "party.rations=0", "--set", "party.torches=0", "--save", "a.db")
    events = log("--days", 4, *bare, terrain="bleak-forest")
    assert [dawn["fed"] for dawn in of("dawn", events)] == [True] * 3
    assert {light["what"] for light in of("light", events)} == {"torch"}
    assert not any("risk" in str(roll["modifiers"]).lower() for roll in of("danger", events))
    assert re.search(r"Used 1 ration and \d torches", flowed(crawler("journal", "a.db")))


def test_no_scene_brings_harm_delay_or_pursuit_and_no_portal_is_taken(log):
    events = log("--days", 80, terrain="bleak-forest")
    assert "Portal" in {event["name"] for event in of("special", events)}
    assert not of("chase", events) and not of("end", events) and not of("outcome", events)
    assert all(event["change"] > 0 for event in of("vitality", events))
    assert {move["by"] for move in of("move", events)} <= {"foot", "ford"}
    for before, event in pairwise(events):
        if event["kind"] == "settled":
            assert (event["day"], event["hour"]) == (before["day"], before["hour"])


@every_campaign
def test_a_week_has_everything_rolled_and_the_choices_left_open(crawler, campaign):
    words = ("log", "--campaign", campaign, "--seed", 1)
    whole, text = crawler.json(*words), flowed(crawler(*words))
    events = whole["events"]
    assert re.findall(r"Day (\d+) ", text) == list("1234567")
    assert all(move["at"] in text for move in of("move", events))
    spares = [event for each in whole["spares"].values() for event in each]
    for met in of("encounter", events + spares):
        assert met["name"].upper() in text and flowed(met["text"]) in text
        if met["number"]:
            assert f"{met['paces']} paces, {met['mood']}" in text and met["choices"]
    for choice in (choice for event in events + spares for choice in event.get("choices", ())):
        assert choice["label"] in text
        if "check" in choice:
            assert choice["success"] and choice["check"] in text and choice["failure"] in text
    assert all(event["text"] for kind in ("special", "still") for event in of(kind, events))


@every_campaign
def test_it_ends_with_spare_encounters_for_each_terrain_crossed(crawler, campaign):
    whole = crawler.json("log", "--campaign", campaign, "--seed", 1, "--to", "goal")
    crossed = {move["terrain"] for move in of("move", whole["events"])} - {"settlement"}
    assert all(len(of("encounter", whole["spares"][terrain])) >= 3 for terrain in crossed)


@pytest.mark.parametrize(
    "words",
    [
        ("--days", 2),
        ("--campaign", "borderland", "--days", 2, "--pace", "scouted", "--set", "title=It's far"),
        ("--campaign", "bleak-forest", "--to", "Warden's Post", "--safest", "--seed", "a b"),
        ("--start", "Charcoal End", "--until", 2, "--resolve", "--policy", "bold"),
    ],
)
def test_the_command_in_its_header_makes_it_again(crawler, words):
    first = crawler.json("log", *words)
    program, *again = shlex.split(first["preface"][0].partition("again: ")[2])
    assert program == "crawler" and crawler.json(*again) == first


@every_campaign
def test_resolve_plays_the_scenes_out(crawler, campaign):
    whole = crawler.json("log", "--campaign", campaign, "--seed", 1, "--resolve")
    events = whole["events"]
    assert of("outcome", events) and of("check", events)
    assert not of("settled", events) and "spares" not in whole
    assert not any("choices" in event for event in events)


@every_campaign
def test_a_players_copy_is_the_same_journey_without_the_spoilers(crawler, campaign):
    words = ("log", "--campaign", campaign, "--seed", "hush-hush")
    referee, players = crawler.json(*words), crawler.json(*words, "--players")
    told = [e["text"] for e in referee["events"] if e["kind"] != "check"]  # theirs to make
    assert [e["text"] for e in players["events"]] == told
    assert not any({"secret", "choices", "rolls"} & event.keys() for event in players["events"])
    for ending in (".md", ".html", ".csv", ".txt"):
        crawler(*words, "--players", "-o", f"out{ending}")
        text = Path(f"out{ending}").read_text("utf-8")
        assert not re.search(r"hush-hush|Referee only|Spare encounters|fail: |\dd6", text)


def test_it_carries_on_from_a_save_without_changing_it(new, crawler):
    new("forest")("move E", GHOUL)
    before = Path("a.db").read_bytes()
    events = crawler.json("log", "--from", "a.db", "--until", 3)["events"]
    assert path(events)[0] == "0303/2" and events[-1]["day"] == 3
    assert Path("a.db").read_bytes() == before


def test_it_carries_on_from_the_last_turn_that_stands(new, crawler):
    do = new()
    do("note Undone")
    do("undo")
    assert "Undone" not in crawler("log", "--from", "a.db", "--days", 1, "--save", "b.db")
    assert not crawler.json("journal", "b.db", "--search", "undone", "--kind", "note")["events"]
    assert "redo" in crawler.json("status", "a.db")["actions"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("--from", "a.db", "--seed", 1), "Leave out"),
        (("--days", 2, "--until", 2), "not both"),
        (("--save", "a.db"), "exists already"),
        (("--pace", "scoutd"), "Did you mean 'scouted'"),
        (("--to", "Harow Ford"), "Did you mean 'Harrow Ford'"),
        (("--days", 0), "--days"),
    ],
)
def test_a_muddled_request_is_explained(new, crawler, words, message):
    new()
    assert message in crawler.refuses("log", *words)


def test_a_stop_that_cannot_be_reached_is_refused(crawler, write):
    write("isle.txt", "0101 plains\n0102 water\n0103 plains\n")
    words = ("--map", "isle.txt", "--start", "0101", "--to", "0103", "--save", "a.db")
    assert "no way to 0103" in crawler.refuses("log", *words)
    assert not Path("a.db").exists()


@pytest.fixture
def morning(crawler):
    """The day's log, which begins with what has been played of it."""
    return lambda: flowed(crawler("log", "--from", "a.db", "--days", 1))


def test_a_meeting_is_headed_by_its_place_pool_reasons_and_faces(new, morning):
    new("forest")("move E", GHOUL)
    assert "08:00 0303/2, forest. 2d6 (forest +1): [3] 5 = 8, Common. GHOUL" in morning()


def test_quiet_steps_share_a_heading_and_give_their_effects(new, morning):
    do = new()
    do("move E", STILL)
    do("move W", STILL)
    do("note Enough")
    text = morning()
    assert "07–08 Quiet going through plains. 07:00 0303/2. 1d6: [2], Still Watch 1" in text
    assert "Old passage: +2" in text


def test_only_a_broken_silence_is_told_as_a_check_for_surprise(new, morning):
    do = new()
    do("explore", "2")
    do("note Enough")
    assert "Wits 13" in (text := morning().partition("Enough")[0]) and "Surprised" not in text


def test_a_roll_made_on_the_way_says_when(new, morning):
    new("hills", "procedure=wilds", "hour=9")("move E", "1,2")
    assert "11:00 0303/2, hills. At 10:00, Wilds 2d6 (ordinary): 1 2 = 3, Encounter." in morning()


def test_the_check_against_a_broken_silence_is_left_to_the_players(new, morning):
    do = new()
    for action, faces in (("move E", "2,4"), ("move W", "2,1"), ("move E", "2,6")):
        do(action, faces)
    do("note Enough")
    text = morning().partition("Enough")[0]
    assert "The silence breaks." in text and "Surprised unless the players make Anima" in text
    assert "surprises you" not in text
