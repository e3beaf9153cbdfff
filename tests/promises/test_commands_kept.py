"""Each command gives a true answer, or says plainly why it cannot."""

import json
import os
import re
import select
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from crawler import api
from tests.promises.play import of, one, started

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc, /dev/full or a pty")
PORTALS = '[tables]\n"Minor Event".rows = ["Portal"]\n"Moderate Event".rows = ["Portal"]'


def flowed(text):
    return " ".join(text.split())


# Logs


def test_a_log_walks_and_offers_each_portal(crawler, world):
    words = world(toml=PORTALS, start="0101", goal="0606", fog="off")
    events = crawler.json("log", *words, "--seed", 1, "--to", "goal")["events"]
    portals = [event for event in of(events, "special") if event["name"] == "Portal"]
    assert portals
    assert all("Step through" in portal["choices"][0]["label"] for portal in portals)
    assert {move["by"] for move in of(events, "move")} == {"foot"}
    assert events[-1]["at"] == "0606/0"


def test_a_log_mentions_each_ford_and_its_days_add_up(crawler):
    events = crawler.json("log", "--seed", 7, "--to", "0706", "--to", "0806", "-o", "log.txt")[
        "events"
    ]
    told = flowed(Path("log.txt").read_text(encoding="utf-8"))
    fords = [move["at"] for move in of(events, "move") if move["by"] == "ford"]
    assert fords
    assert all(re.search(rf"{at}, [\w ]+, fording", told) for at in fords)
    miles, rations = map(int, re.search(r"In all: (\d+) miles, (\d+) rations", told).groups())
    assert sum(map(int, re.findall(r"Day \d+ \S+ to \S+, (\d+) mile", told))) == miles
    assert sum(map(int, re.findall(r"Used (\d+) ration", told))) == rations
    assert rations == len(of(events, "dawn"))


def test_a_journal_and_a_simulation_count_the_same_rations(crawler, world):
    toml = '[tables]\nCommon.rows = ["Wolf"]\nMood.rows = ["Hostile"]'
    words = ["simulate", *world("forest", toml=toml), "--seed", 1, "--days", 3]
    counted = crawler.json(*words, "--runs", 1)["per_run"]["rations"]["value"]
    crawler(*words, "--reopen", 1, "--save", "a.db")
    events = crawler.json("journal", "a.db")["events"]
    spent = [
        e["number"] for e in of(events, "goods") if (e["what"], e["item"]) == ("spent", "Ration")
    ]
    told = re.findall(r"Used (\d+) ration", flowed(crawler("journal", "a.db")))
    assert spent
    assert counted == sum(map(int, told)) == sum(spent) + sum(e["fed"] for e in of(events, "dawn"))


def test_a_logs_heading_gives_the_version_and_the_command(crawler):
    version = crawler("--version").split()[-1]
    heading = crawler.json("log", "--seed", 7, "--days", 1)["preface"][0]
    assert version in heading
    assert "crawler log --seed 7 --days 1" in heading


def test_a_saved_log_that_stopped_at_the_goal_does_not_end_by_surprise(crawler, world):
    crawler("log", *world(goal="0304"), "--seed", 1, "--to", "goal", "--save", "a.db")
    assert not crawler.json("status", "a.db")["over"]
    assert not crawler.json("do", "a.db", "rest 1")["state"]["over"]


def test_a_log_carries_on_from_a_full_pack(crawler, game):
    played = game(party__slots=5)
    played.do("referee goods Ration 18")
    assert "Immobile" in played.status()["effects"]
    played.save("a.db")
    assert of(crawler.json("log", "--from", "a.db", "--days", 1)["events"], "move")


# Journals


def test_each_encounter_found_keeps_its_own_hour_and_hex(crawler, game):
    played, met = game(), []
    for place in ("0101", "0505"):
        for action in (f"referee place {place}", "referee wait 1", "referee meet Toad", "resolve"):
            met += of(played.do(action), "encounter")
    played.save("a.db")
    crawler("journal", "a.db", "--kind", "encounter", "-o", "met.html")
    page = Path("met.html").read_text(encoding="utf-8")
    found = re.findall(r'data-when="([^"]*)" data-hexes="([^"]*)"', page)
    assert found == [("Day 1, 07:00", "0101"), ("Day 1, 08:00", "0505")]


def test_a_referees_page_draws_the_land_between_recursions(crawler, game):
    played = game(lines="0101 swamp\n0202 hills\n")
    for action in ("move E", "recursion", "note One", "recursion", "note Two"):
        played.do(action, [2, 1] if action == "move E" else [])
    played.save("a.db")
    crawler("journal", "a.db", "--referee", "-o", "tale.html")
    page = Path("tale.html").read_text(encoding="utf-8")
    lands = re.findall(
        r'<g data-from="(\d+)"(?: data-to="(\d+)")?[^>]*><g class="unseen">(.*?)</g>', page
    )
    spans = [(since, until) for since, until, _ in lands]
    assert len({land for *_, land in lands}) == 3
    assert [since for since, _ in spans] == ["0", *(until for _, until in spans[:-1])]
    assert spans[-1][1] == ""


def test_search_finds_words_in_scripts_without_spaces(crawler, game):
    played = game()
    played.do("note 日本語の文")
    played.save("a.db")
    assert one(crawler.json("journal", "a.db", "--search", "日本")["events"], "note")
    assert not crawler.json("journal", "a.db", "--search", "中国")["events"]


def test_lonelog_gives_each_choice_a_line_and_inspiration_its_dice(crawler, game):
    played = game()
    for action in ("referee meet Toad", "pass", "referee meet Draconic Worm", "listen", "inspire"):
        played.do(action)
    played.save("a.db")
    told = crawler("journal", "a.db", "--lonelog")
    assert "\n@ Pass by\n" in told
    assert "\n@ Keep still and feel the ground\n" in told
    assert re.search(r"tbl: Deed d30=\d+, Quality d30=\d+, Thing d30=\d+ -> ", told)
    assert "d1=" not in told


# Play


def test_a_free_roll_shows_its_faces(crawler):
    crawler("new", "a.db", "--seed", 1)
    assert "2d10: 3 9 = 12" in crawler("do", "a.db", "roll", "2d10", "--dice", "3,9")


def test_a_market_shows_its_wares_to_an_empty_purse(crawler, game):
    played = game(lines="0303 village\n", party__purse="0cp")
    prices = one(played.do("market"), "trade")["prices"]
    played.save("a.db")
    told = crawler("status", "a.db")
    assert all(re.search(rf"{re.escape(name)}: \d+[gsc]p", told) for name in prices)


@on_linux
def test_the_menus_show_faces_and_offer_no_travel_to_where_the_party_is(game):
    import pty
    import termios

    played = game(toml=PORTALS, fog="off")
    played.do("step 0505", [1])
    played.do("portal 0505", [2, 1])
    for _ in range(3):  # so that the game opens on its menu, with nothing to read first
        played.do("note Through")
    played.save("a.db")
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    shown = b""
    with started("play", "a.db", stdin=theirs, stdout=theirs, stderr=theirs) as running:
        try:
            for awaited, keys in [
                (rb"Travel to", b":"),
                (rb"", b"roll 2d10\r"),
                (rb"2d10: \d+ \d+ =", b""),
            ]:
                while not re.search(awaited, shown):
                    assert select.select([ours], [], [], 8)[0], shown
                    shown += os.read(ours, 65536)
                os.write(ours, keys)
        finally:
            running.kill()
            os.close(ours)
            os.close(theirs)
    assert b"Travel on" not in shown


def test_a_damaged_save_is_refused_without_a_traceback(crawler, game, tmp_path):
    played = game()
    for action in ("referee meet Fae Lord", "serve", "note Hello", "referee meet Toad"):
        played.do(action)
    played.save("whole.db")
    whole, random, save = Path("whole.db").read_bytes(), Random(1), tmp_path / "home" / "hurt.db"
    used = [place for place, byte in enumerate(whole) if byte]
    save.parent.mkdir()
    # Damage that leaves the file well formed, and then damage at random.
    swaps = {b"Fae Lord": b"Fae Lard", b"vitality": b"vitalitz", b"0303/0": b"\xff303/0"}
    copies, refusals = [whole.replace(*swap) for swap in swaps.items()], 0
    for _ in range(int(os.environ.get("CRAWLER_DAMAGES", 3))):
        copies.append(damaged := bytearray(whole))
        for place in random.sample(used, random.choice([1, 3, 20])):
            damaged[place] = random.choice([random.randrange(256), *b"0123456789az"])
    for damaged in copies:
        for words in ("status hurt", "journal hurt", "do hurt pass", "play --plain"):
            save.write_bytes(damaged)
            result = crawler.run(*words.split(), input="look\nundo\njournal\nquit\n")
            assert result.exit_code in (0, 1)
            refusals += "damaged" in result.stderr
    assert refusals


# Simulations


def test_a_simulation_visits_each_stop_in_turn(crawler, world):
    words = [*world(party__vitality=200), "--to", "0301", "--to", "0304", "--seed", 1]
    crawler("simulate", *words, "--reopen", 1, "--save", "a.db")
    events = crawler.json("journal", "a.db")["events"]
    places = [move["place"] for move in of(events, "move")]
    assert "0301/0" in places
    assert (places[-1], events[-1]["what"]) == ("0304/0", "arrival")


def test_a_simulation_that_could_never_arrive_is_refused_with_the_cause(crawler, world):
    assert "starts at its goal" in crawler.refuses("simulate", "--start", "Harrow Ford")
    words = world(lines="".join(f"05{row:02} water\n" for row in range(1, 7)))
    assert "water" in crawler.refuses("simulate", *words, "--to", "0603")
    assert "water" in crawler.refuses("simulate", *words, "--to", "0603", "--to", "0101")


def test_a_shares_interval_lies_between_0_and_1():
    summary = api.simulate(api.load("starter"), runs=10, days=30, seed=1)
    shares = [*summary["endings"].values(), *map(summary["per_run"].get, ("died", "finished"))]
    assert all(0 <= each["low"] <= each["value"] <= each["high"] <= 1 for each in shares)
    assert all(each["low"] >= 0 for each in summary["per_run"].values())


def test_a_reopened_run_is_exported(crawler):
    crawler("simulate", "--seed", 1, "--days", 1, "--reopen", 2, "--save", "a.db", "-o", "run.json")
    exported = json.loads(Path("run.json").read_text(encoding="utf-8"))
    assert exported == crawler.json("journal", "a.db")


def children(pid):
    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for task in tasks for child in task.read_text().split()]


def is_running(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    return False


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not (met := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.002)
    return met


@on_linux
def test_a_simulation_that_is_told_to_end_leaves_nothing_behind():
    # Runs of so many days come one to a batch, and on the starter they end in a week.
    words = ["simulate", "--runs", 10**6, "--days", 2000, "--jobs", 2]
    with started(*words, "-o", "runs.csv", stderr=subprocess.PIPE) as running:
        try:
            wait_until(lambda: any(draft.stat().st_size for draft in Path().glob(".*")))
            workers = children(running.pid)
            running.terminate()
            said = running.communicate(timeout=30)[1]
        finally:
            running.kill()
    assert (running.returncode, said) == (128 + signal.SIGTERM, b"")
    assert workers and not any(map(is_running, workers))
    assert not list(Path().iterdir())


@on_linux
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_as_workers_start_stops_a_simulation_cleanly(stop):
    first = f"""
import multiprocessing, os
multiprocessing.set_start_method("fork")
os.register_at_fork(after_in_parent=lambda: os.kill(os.getpid(), {stop:d}))
os.register_at_fork(after_in_child=lambda: os.kill(os.getpid(), {signal.SIGINT:d}))
"""
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    words = ["simulate", "--runs", 8, "--days", 1, "--jobs", 2]
    with started(*words, first=first, **streams) as running:
        try:
            said = running.communicate(timeout=30)[1]
        finally:
            running.kill()
    assert b"Traceback" not in said
    assert running.returncode


@on_linux
def test_a_full_disk_on_standard_output_is_told_plainly():
    with Path("/dev/full").open("wb") as full:
        running = started("log", "--days", 1, stdout=full, stderr=subprocess.PIPE)
        said = running.communicate()[1].decode()
    assert running.returncode == 1
    assert said == "Cannot write the output: no space left on device.\n"


# Rolls, maps and checks


@pytest.mark.parametrize(("what", "dice"), [("danger", "6"), ("wilds", "1,2")])
def test_a_single_roll_uses_the_campaigns_encounters(crawler, write, what, dice):
    toml = 'map = "thornwood.txt"\ntables.Own.rows = ["Eel Wife"]\nencounters.hills = "Own"'
    words = ["--campaign", write("own.toml", toml), "--terrain", "hills", "--dice", dice]
    assert crawler.json("roll", what, *words)["text"] == "Eel Wife"


def test_a_built_in_campaign_has_a_map(crawler):
    assert crawler.json("map", "starter")["hexes"]["0602"] == "forest"


def test_terrains_with_no_glyph_are_told_apart(crawler, world):
    toml = 'map = "land.txt"\n[terrains]\nash = { danger = 1 }\nalkali = { danger = 1 }'
    world(lines="0101 ash\n0202 alkali\n", toml=toml)
    told = crawler("map", "own.toml")
    glyphs = {re.search(rf"(\S) {name}", told)[1] for name in ("ash", "alkali", "plains")}
    assert len(glyphs - {"?"}) == 3


def test_check_gives_warnings_beside_problems(crawler, write):
    write("land.txt", "0101 plains wibble\n0102 plains\n01x3 plains\n")
    write("own.toml", 'map = "land.txt"\nhour = 99')
    for name in ("land.txt", "own.toml"):
        [report] = json.loads(crawler.run("check", name, "--json").stdout)["files"]
        assert report["problems"]
        assert "wibble" in str(report["warnings"])
