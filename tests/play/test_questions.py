"""A designer's first questions: which road, how much food, which number, and how many runs."""

import csv
import re
import shlex
from collections import Counter
from html import unescape
from math import ceil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawler.base.notation import Notation
from crawler.play.simulation import summary, variants
from tests.harness import map_text

ROADS = '0103-0301-0603 road "The North Road"\n0103-0306-0603 trail "Low Way"\n0305 tower "Keep"\n'


@pytest.fixture
def world(write):
    land = write("land.txt", map_text("plains") + ROADS)
    settings = "goal=0603", "party.vitality=900", "weather=clear"
    sets = [word for pair in settings for word in ("--set", pair)]
    return "simulate", "--map", land, "--start", "0103", "--seed", 1, "--jobs", 1, *sets


@pytest.mark.parametrize(
    ("via", "through"), [("north road", "0301"), ("Low Way", "0306"), ("Keep", "0305")]
)
def test_a_party_goes_by_the_road_or_the_place_that_is_named(crawler, world, via, through):
    crawler(*world, "--via", via, "--reopen", 1, "--save", "a.db")
    steps = [e["at"] for e in crawler.json("journal", "a.db", "--kind", "move")["events"]]
    assert through in [at[:4] for at in steps] and steps[-1] == "0603/0"


def test_a_way_round_is_longer_than_none_and_an_unknown_one_lists_the_roads(crawler, world):
    report = crawler.json(*world, "--runs", 10, "--vary", "via=none,Low Way")
    assert report["variants"][1]["difference"]["steps"]["low"] > 0
    assert "Roads: The North Road, Low Way" in crawler.refuses(*world, "--via", "Nowhere")


@pytest.mark.parametrize(
    "words",
    [
        ("--via", "goal"),
        ("--to", "0603", "--to", "0603"),
        ("--via", "Keep", "--to", "goal", "--to", "0603"),
    ],
)
def test_a_party_arrives_though_its_last_stop_is_named_twice(crawler, world, words):
    assert crawler.json(*world, "--runs", 5, *words)["endings"]["arrival"]["runs"] == 5


def test_left_to_itself_the_autopilot_takes_about_as_many_steps_as_travel_would(crawler):
    words = "--runs", 40, "--seed", 1, "--jobs", 1, "--vary", "via=none,goal"
    report = crawler.json("simulate", *words, "--set", "party.vitality=900")
    own, routed = (each["per_run"]["steps"]["median"] for each in report["variants"])
    assert own == pytest.approx(routed, rel=0.15)


def test_the_rows_name_the_same_endings_as_the_report(crawler):
    report = crawler.json("simulate", "--runs", 12, "--seed", 1, "--jobs", 1, "-o", "runs.csv")
    rows = csv.DictReader(Path("runs.csv").read_text("utf-8-sig").splitlines())
    named = Counter(row["named_ending"] for row in rows)
    assert named == report["named_endings"]


def test_a_campaign_that_ends_in_a_challenge_goes_on_after_its_stop(crawler):
    words = "--campaign", "borderland", "--via", "0505", "--set", "party.vitality=900"
    report = crawler.json("simulate", *words, "--runs", 3, "--seed", 1, "--jobs", 1)
    assert report["endings"]["victory"]["runs"] == 3


@given(st.lists(st.integers(0, 30), min_size=1, max_size=60))
def test_the_median_and_p95_are_values_of_those_ranks(values):
    ranked = sorted(values)
    assert summary._spread(Counter(("steps", value) for value in values), "steps") == {
        "median": ranked[ceil(len(values) / 2) - 1],
        "p95": ranked[ceil(len(values) * 95 / 100) - 1],
    }


def test_what_to_pack_counts_the_meals_that_were_missed(crawler, world):
    """Each of five dawns wants a ration, whatever the party has."""
    roaming = *world, "--to", "none", "--days", 5, "--runs", 20, "--policy", "random"
    crawler(*roaming, "--set", "party.rations=0", "-o", "runs.csv")
    with Path("runs.csv").open(encoding="utf-8-sig") as file:
        rows = [row for row in csv.DictReader(file) if row["ending"] == "out-of-days"]
    assert (
        min(int(row["rations"]) for row in rows) < 5 <= min(int(r["rations_wanted"]) for r in rows)
    )
    report = crawler.json(*roaming, "--set", "party.rations=0")
    wanted = sorted(int(row["rations_wanted"]) for row in rows)
    assert report["to_pack"]["rations"] == wanted[ceil(len(wanted) * 0.95) - 1]
    assert f"Pack {report['to_pack']['rations']} rations" in report["answer"]


def test_with_too_few_torches_it_says_to_pack_more(crawler):
    words = "--campaign", "bleak-forest", "--set", "party.torches=0", "--set", "party.vitality=900"
    assert "more than" in crawler.json("simulate", *words, "--runs", 20, "--jobs", 1)["answer"]


def test_it_says_when_the_pack_cannot_hold_what_is_wanted(crawler, world):
    """Four slots hold under thirty days' rations, and forty hold more."""
    roaming = *world, "--to", "none", "--runs", 20, "--set", "party.rations=1", "--set"
    small, large = (crawler.json(*roaming, f"party.slots={slots}") for slots in (4, 40))
    assert "cannot hold" in small["answer"] and not small["to_pack"]["fits"]
    assert "cannot hold" not in large["answer"] and large["to_pack"]["fits"]


def test_a_few_runs_give_no_advice_on_packing_and_late_ones_are_mentioned(crawler):
    told = crawler.json("simulate", "--runs", 3, "--days", 1, "--seed", 2, "--jobs", 1)["answer"]
    assert told.startswith("0% of parties die (0% to 56%). 100% are still on the way after 1 day")
    assert "Pack" not in told


def test_of_three_variants_the_last_is_named_if_it_is_clearly_behind(crawler):
    vary = "--vary", "party.vitality=1,900,901"
    report = crawler.json("simulate", "--runs", 30, "--seed", 1, "--jobs", 1, *vary)
    assert re.search(r"cannot tell .* party.vitality=1, at .* clearly behind", report["answer"])


def test_roads_that_lead_to_different_endings_say_so(crawler):
    """The fever runs on while a party takes the long way."""
    vary = "--vary", "via=High Drove,Southern Way"
    told = crawler.json("simulate", "--runs", 24, "--seed", 1, "--jobs", 2, *vary)["answer"]
    assert re.search("“In time” ends .* with via=Southern Way|“Eleven graves” .* via=High", told)


def test_where_no_pair_of_runs_differs_a_share_still_has_an_interval(crawler, world):
    """By the rule of three, what is not seen in 30 tries may come one time in ten."""
    report = crawler.json(*world, "--runs", 30, "--vary", "party.purse=1cp,2cp")
    assert list(report["variants"][1]["difference"]["died"].values()) == [0, -0.1, 0.1]


@pytest.mark.parametrize(
    ("was", "now"), [("1d3+1", "1d3+2"), ("2d6", "2d6+1"), ("3", "4"), ("d6x10", "d6x10+1")]
)
def test_dice_are_nudged_by_one(was, now):
    assert variants._raised(Notation(was)) == now


def test_precision_is_reached_by_the_same_runs_with_any_number_of_workers(crawler):
    words = "simulate", "--seed", 1, "--days", 7, "--precision"
    one, two = crawler.json(*words, "8%", "--jobs", 1), crawler.json(*words, "0.08", "--jobs", 2)
    assert one == two and not one["interrupted"]
    assert all(
        f["value"] - 0.08 <= f["low"] <= f["high"] <= f["value"] + 0.08
        for f in one["endings"].values()
    )
    assert crawler.json(*words[:-1], "--runs", one["runs"] - 50, "--jobs", 1)["margin"] > 0.08
    assert one["answer"].startswith(f"It took {one['runs']} runs")
    short = crawler.json(*words, "1%", "--runs", 10, "--jobs", 1)
    assert short["runs"] == 10 and "not 1%" in short["answer"]


@pytest.mark.parametrize("typed", ["", "0", "nan", "-2%", "60%", "fine"])
def test_a_precision_that_is_none_is_refused(crawler, typed):
    assert "such as 2%" in crawler.refuses("simulate", "--precision", typed)


def test_sensitivity_puts_first_the_number_that_decides_the_journey(crawler, write):
    """Some eight steps fit in a day's march at a Mark each, and not at two."""
    write("land.txt", map_text("plains"))
    quiet = "".join(
        f'tables.{name}.rows = ["Nothing"]\n' for name in ("Common", "Uncommon", "Rare")
    )
    write("c.toml", f'map = "land.txt"\nstart = "0103"\ngoal = "0503"\nweather = "clear"\n{quiet}')
    words = "--campaign", "c.toml", "--days", 1, "--runs", 30, "--seed", 1, "--jobs", 1
    report = crawler.json("simulate", *words, "--sensitivity")
    top, named = report["sensitivity"][0], [each["setting"] for each in report["sensitivity"]]
    assert (top["setting"], top["from"], top["to"]) == ("terrains.plains.marks", "1", "2")
    assert top["change"]["high"] < 0 and report["answer"].startswith(
        "terrains.plains.marks matters"
    )
    assert "house.travel.ferry_fare" not in named


def test_the_page_has_each_variants_maps_and_a_command_that_reopens_a_death(crawler, world):
    words = "--set", "party.vitality=1", "--vary", "via=Low Way,Keep", "--runs", 12
    crawler(*world, *words, "-o", "runs.html")
    page = Path("runs.html").read_text(encoding="utf-8")
    assert "Where parties walk (via=Low Way)" in page and "Where parties walk (via=Keep)" in page
    again, reopening = (
        shlex.split(unescape(re.sub("</?span>", "", command)))[1:]
        for command in re.findall("<code>(.*?)</code>", page)
    )
    assert crawler.json(*reopening)["ending"] == "death"
    assert crawler.json(*again, "--jobs", 1)["answer"] in unescape(page)
