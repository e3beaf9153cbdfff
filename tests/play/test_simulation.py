import csv
import json
import os
import pickle
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from crawler import api
from crawler.engine import turns
from crawler.play.autopilot import pilots
from crawler.play.simulation import study, summary
from crawler.play.simulation.batches import Job, Variant
from crawler.play.simulation.counting import Start, Tallier
from crawler.play.simulation.tally import Sums
from tests.harness import map_text

SIMULATE = "simulate", "--seed", "1", "--days", "12"


def rows_of(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_dice_match_their_exact_odds_and_every_run_is_counted(crawler):
    report = crawler.json(*SIMULATE, "--runs", 400, "--jobs", 1)
    assert report["runs"] == sum(ending["runs"] for ending in report["endings"].values()) == 400
    assert report["danger_rolls"] == sum(sum(pool.values()) for pool in report["by_pool"].values())
    two_dice = report["by_pool"]["2"]
    rolls = sum(two_dice.values())
    for result, ways in {"special": 6, "still": 6, "common": 18, "uncommon": 6, "rare": 0}.items():
        assert two_dice[result] / rolls == pytest.approx(ways / 36, abs=0.025)
        assert report["rates"]["2d6"][result]["exact"] == pytest.approx(ways / 36, abs=1e-6)


def test_the_result_is_the_same_for_any_number_of_workers(crawler):
    words = *SIMULATE, "--runs", 50, "--campaign", "bleak-forest", "--policy", "explorer"
    one = crawler.json(*words, "--jobs", 1, "-o", "one.csv")
    assert one == crawler.json(*words, "--jobs", 3, "-o", "three.csv")
    assert rows_of("one.csv") == rows_of("three.csv")


@pytest.mark.parametrize("campaign", ["starter", "bleak-forest", "borderland"])
def test_any_run_reopens_as_a_save_with_the_same_outcome(crawler, campaign):
    words = *SIMULATE, "--campaign", campaign, "--policy", "bold"
    crawler(*words, "--runs", 4, "--jobs", 1, "-o", "runs.csv")
    for row in rows_of("runs.csv")[1::2]:
        save = f"run{row['run']}.db"
        state = crawler.json(*words, "--reopen", row["run"], "--save", save)
        kinds = [event["kind"] for event in crawler.json("journal", save)["events"]]
        assert (state["ending"] or "out-of-days") == row["ending"]
        assert (state["day"] - 1) * 24 + (state["hour"] - 6) % 24 == int(row["marks"])
        counted = [int(row[key]) for key in ("danger_rolls", "wilds_rolls", "steps")]
        assert [kinds.count(kind) for kind in ("danger", "wilds", "move")] == counted


@pytest.mark.parametrize("procedure", ["both", "classic"])
@pytest.mark.parametrize("name", ["starter", "bleak-forest", "borderland"])
def test_the_events_that_a_simulation_leaves_unbuilt_change_no_count(name, procedure):
    campaign = api.load(name, settings={"procedure": procedure})
    pilot, tallier, rows = pilots.by_name("explorer", campaign), Tallier(campaign), []
    for run in range(6):
        happened = []
        journey = turns.begin(campaign, f"1/{run}", happened.append)
        start = Start(journey.state.clock, len(journey.party.members))
        ending = pilots.play_out(journey, pilot, 15, ())
        rows.append(tallier.count(run, happened, start, journey.state, ending))
    untold = Job([Variant("", campaign, "explorer")], "1", 15, keeps_rows=True).play(range(6))
    assert untold == ([tallier.tally(rows, rows)], [rows])


def test_variants_play_paired_seeds(crawler):
    vary = "--vary", "party.name=A,B", "--vary", "party.evasion=0,1"
    variants = crawler.json(*SIMULATE, "--runs", 40, "--jobs", 1, *vary, "-o", "runs.db")[
        "variants"
    ]
    first, evasive, renamed, _ = variants
    assert evasive["variant"] == "party.name=A party.evasion=1"
    assert first["difference"] is None
    assert evasive["difference"]["rare"]["high"] < 0
    assert renamed["difference"]["rare"] == {"value": 0, "low": 0, "high": 0}
    with closing(sqlite3.connect("runs.db")) as db:
        assert db.execute("SELECT count(*), count(DISTINCT run) FROM runs").fetchone() == (160, 40)


def test_variants_end_side_by_side(crawler, write):
    world = "--map", write("m.txt", map_text("settlement")), "--set", "start=0101"
    study = "simulate", *world, "--runs", 10, "--days", 1, "--jobs", 1, "--vary"
    rows = crawler(*study, "goal=0101/1,0101/2,0101/3").split("Side by side")[1].splitlines()
    # Wilson's interval for 10 of 10 starts at 72.2%.
    assert [row.split()[:5] for row in rows if row.startswith("goal=")] == [
        [f"goal=0101/{n}", "100.0%", "72.2%", "to", "100.0%"] for n in (1, 2, 3)
    ]


@pytest.mark.parametrize("ranks", ["0,1", "0,1,2"])
def test_a_page_leads_with_the_comparison_and_charts_each_pair(crawler, ranks):
    vary = "--vary", f"party.evasion={ranks}"
    crawler("simulate", "--runs", 2, "--days", 1, "--jobs", 1, *vary, "-o", "runs.html")
    parts = Path("runs.html").read_text("utf-8").split("<h2>")
    pairs = [part for part in parts if "(B) against" in part]
    assert parts[1].startswith("Side by side")
    assert len(pairs) == ranks.count(",") and all("<svg" in pair for pair in pairs)


def test_intervals():
    # Wilson's interval for 8 of 10; and for 1, 2, 3, 4 the mean is 2.5 with an error of 0.6455.
    assert list(summary.share(8, 10).values()) == pytest.approx([0.8, 0.4902, 0.9433], abs=1e-4)
    figure = summary.mean(Sums.of([[1], [2], [3], [4]]), 0)
    assert list(figure.values()) == pytest.approx([2.5, 1.2348, 3.7652], abs=1e-4)


@pytest.mark.parametrize(
    ("name", "least", "most"), [("starter", 0.80, 0.95), ("bleak-forest", 0.35, 0.60)]
)
def test_the_house_rules_are_balanced_and_choices_matter(name, least, most):
    def finished(policy, runs):
        return api.simulate(api.load(name), runs, 30, policy)["per_run"]["finished"]["value"]

    assert least <= finished("cautious", 800) <= most
    assert finished("random", 40) < 0.15


@pytest.mark.parametrize("policy", ["cautious", "bold", "explorer"])
@pytest.mark.parametrize("traveller", ["Wayfarers", "Poacher"])
def test_autopilots_do_not_stall_on_generated_land(policy, traveller):
    settings = {"procedure": "both", "generate.size": "20x14", "generate.heart": "true"}
    for seed in "ab":
        campaign = api.load("borderland", None, settings | {"party.traveller": traveller}, seed)
        assert api.simulate(campaign, 12, 25, policy)["endings"]["stalled"]["runs"] == 0


def test_a_policy_of_one_s_own_and_runs_that_stall_or_run_out(write):
    campaign = api.load(map=write("m.txt", map_text("settlement")))

    def endings(policy):
        report = api.simulate(campaign, 3, 2, policy)
        return {name for name, ending in report["endings"].items() if ending["runs"] == 3}

    assert endings(lambda view: "camp") == {"out-of-days"}
    assert endings(lambda view: "pace normal") == endings(lambda view: "") == {"stalled"}


def test_the_page_has_charts_and_heat_maps_and_names_stay_text(crawler):
    crawler(
        *SIMULATE,
        "--runs",
        30,
        "--jobs",
        1,
        "--policy",
        "bold",
        "--set",
        "title=<b>$x$",
        "-o",
        "r.html",
    )
    page = Path("r.html").read_text()
    assert page.count('<img src="data:image/png') == 3
    assert "<rect" in page
    assert "<b>" not in page
    assert "house rules" in page


def test_ctrl_c_keeps_what_has_finished():
    def interrupt(batch):
        signal.raise_signal(signal.SIGINT)

    job = Job([Variant("", api.load(), "cautious")], "1", 2)
    report = summary.summarise(study.conduct(job, 80, 1, on_batch=interrupt))
    assert (report["runs"], report["interrupted"]) == (10, True)


@pytest.mark.skipif(not hasattr(os, "killpg"), reason="needs process groups")
def test_ctrl_c_at_the_terminal_stops_the_workers_and_writes_the_rows(tmp_path):
    words = [*SIMULATE, "--runs", "1000000", "--jobs", "2", "--json", "-o", "runs.csv"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = [sys.executable, "-m", "crawler", *words]
    with subprocess.Popen(command, start_new_session=True, text=True, **pipes) as running:
        while not any(draft.stat().st_size for draft in tmp_path.glob(".runs.csv*")):
            assert running.poll() is None
            time.sleep(0.05)
        os.killpg(running.pid, signal.SIGINT)
        try:
            out, errors = running.communicate(timeout=60)
        except subprocess.TimeoutExpired:  # as where SIGINT is ignored, in a background job
            os.killpg(running.pid, signal.SIGKILL)
            raise
    assert (running.returncode, "Traceback" in errors) == (130, False)
    assert json.loads(out)["runs"] == len(rows_of("runs.csv")) > 0


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--runs 0", "runs"),
        ("--days 7501", "days"),
        ("--policy cautous", "Did you mean 'cautious'"),
        ("--vary party.evasion=1", "two values"),
        ("--vary party.evasoin=0,1", "Did you mean 'evasion'"),
        ("--vary generate.size=9x9,20x20", "read from a file"),
        ("--reopen 3 --save a.db", "--seed"),
        ("-o report.pdf", ".html"),
    ],
)
def test_bad_arguments(crawler, words, cause):
    assert cause in crawler.refuses("simulate", *words.split())


def test_one_of_our_autopilots_can_be_sent_to_a_worker():
    campaign = api.load("starter")
    sent = pickle.loads(pickle.dumps(api.autopilot("bold", campaign)))
    assert (
        api.simulate(campaign, 3, 5, sent)["per_run"]
        == api.simulate(campaign, 3, 5, "bold")["per_run"]
    )


def test_numpy_s_integers_serve_as_faces_and_days():
    game = api.Game(api.load("starter", settings={"weather": "clear"}), 1)
    game.do("move E", list(np.array([6, 5, 12])))
    assert json.loads(json.dumps(game.events())) and game.status()["pending"]["name"] == "Ghoul"
    assert api.simulate("starter", np.int64(2), np.int64(1))["days"] == 1
