"""What every command promises: JSON alone when asked, and refusals that change nothing."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.harness import map_text


def run(*words, **options):
    command = [sys.executable, "-m", "crawler", *words]
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


@pytest.fixture
def save(crawler):
    crawler("new", "a.db", "--seed", "1", "--set", "weather=clear")
    return Path("a.db")


def test_status_has_its_keys_and_lists_only_actions_that_do_accepts(crawler, save):
    crawler("do", save, "move E", "--dice", "6,5,12")
    for pending in ("Ghoul", None):
        state, before = crawler.json("status", save), save.read_bytes()
        assert (state["day"], state["hour"], state["at"]) == (1, 7, "0104/2")
        assert (state["weather"], state["still_count"], state["over"]) == ("clear", 0, False)
        assert (state["pending"] and state["pending"]["name"]) == pending
        for action in state["actions"]:
            crawler("do", save, action)
            save.write_bytes(before)
        crawler.run("do", save, "resolve")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("do a.db move N", "NE, E, SE"),
        ("do a.db mvoe E", "Did you mean 'move'"),
        ("do a.db move E --dice 7", "from 1 to 6"),
        ("do a.db move E --dice 6,1,21", "from 1 to 20"),
        ("do a.db move E --dice x", "whole numbers"),
        ("do a.db rest 17", "1 to 16"),
        ("do a.db resolve", "Nothing is open"),
        ("do a.db fight", "No scene is open"),
        ("do a.db travel 9999", "not on the map"),
        ("do a.db travel Harow Ford", "Did you mean 'Harrow Ford'"),
        ("do a.db drop ratoin", "Did you mean 'Ration'"),
        ("do a.db undo", "nothing to undo"),
        ("route a.db 0104/9", "/0 to /6"),
        ("new a.db", "exists already"),
        ("new b.db --campaign bleek-forest", "Did you mean 'bleak-forest'"),
        ("new b.db --start 0107", "water"),
        ("new b.db --set hour=24", "23"),
        ("new b.db --set wether=fog", "Did you mean 'weather'"),
        ("new b.db --map nowhere.txt", "nowhere.txt"),
        ("new nowhere/b.db", "no folder"),
        ("new ../b", "no name for a save"),
        ("status b.db", "no save"),
        ("journal a.db --kind encountr", "Did you mean 'encounter'"),
        ("map a.db -o a.db", "stays"),
        ("odds --terrain forrest", "Did you mean 'forest'"),
        ("roll 999999999d6", "1,000"),
        ("roll danger --nigth", "--night"),
        ("do a.db move E --dice 3 5", "with commas"),
        ("new b.db --set evasion=1", "party.evasion"),
        ("new b.db --set creatures.Trol.harm=1", "Did you mean 'Troll'"),
        ("new b.db --campaign land.txt", "--map land.txt"),
        ("roll Uncomon", "Did you mean 'Uncommon'"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(crawler, save, words, cause):
    before = save.read_bytes()
    assert cause in crawler.refuses(*words.split())
    assert save.read_bytes() == before
    assert [path.name for path in Path().iterdir()] == ["a.db"]


def test_a_negative_address_is_not_taken_for_an_option(crawler, write):
    land = write("m.txt", "-01-01 plains\n00-01 plains\n-0100 plains\n")
    crawler("new", "a.db", "--map", land, "--start", "-0100", "--set", "fog=off")
    assert crawler.json("route", "a.db", "-01-01")["routes"][0]["marks"] == 3
    assert crawler.json("do", "a.db", "step", "-01-01/3", "--dice", "2,1")["state"]["hour"] == 7


def test_a_save_by_name_and_names_in_any_case(crawler):
    crawler("new", "My Trip", "--campaign", "Bleak Forest", "--set", "Weather=High Winds")
    assert crawler.json("status", "my-trip")["weather"] == "high-winds"
    assert "Did you mean 'My Trip'" in crawler.refuses("status", "my trop")


def test_a_map_alone_gives_a_plain_campaign(crawler, write):
    state = crawler.json("new", "a.db", "--map", write("m.txt", map_text("hills")))
    assert (state["goal"], state["party"]["size"], state["terrain"]) == (None, 2, "hills")
    assert state["party"]["pack"].keys() == {"Ration", "Torch"}
    assert len(crawler.json("map", "a.db")["cells"]) == 1


def test_odds(crawler):
    told = crawler.json("odds", "--terrain", "forest", "--night")
    ways = {"special": 36, "still": 4, "common": 51, "uncommon": 70, "rare": 55}
    assert told["pool"] == 3
    assert told["odds"] == pytest.approx({result: n / 216 for result, n in ways.items()})
    wilds = crawler.json("odds", "--procedure", "wilds", "--region", "haunted")["odds"]
    assert (wilds["dangerous-encounter"], wilds["encounter"]) == (6 / 36, 0)


def test_rolls_at_the_table(crawler):
    assert crawler.json("roll", "2d6+1", "--dice", "3,4")["total"] == 8
    assert crawler.json("roll", "uncommon", "--dice", "17")["text"] == "Troll"
    danger = crawler.json("roll", "danger", "--terrain", "forest", "--dice", "3,5,5,12")
    assert (danger["pool"], danger["result"], danger["text"]) == (2, "common", "Ghoul")
    assert (
        crawler.json("roll", "wilds", "--region", "safe", "--dice", "1,1")["result"] == "uneventful"
    )


def test_paths_with_spaces_and_accents_and_an_ascii_terminal():
    Path("sauvegardes d'été").mkdir()
    save, ascii_only = "sauvegardes d'été/Zoë 1.db", os.environ | {"PYTHONIOENCODING": "ascii"}
    for words in ["new", save], ["do", save, "note Zoë"], ["journal", save], ["map", save]:
        done = run(*words, env=ascii_only)
        assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("words", ["status a.db", "map a.db", "log --days 1", "simulate --runs 2"])
def test_a_narrow_terminal(crawler, save, monkeypatch, words):
    monkeypatch.setenv("COLUMNS", "40")
    lines = crawler(*words.split()).splitlines()
    to_paste = [line for line in lines if "--reopen" in line]
    assert max(len(line.rstrip()) for line in lines if line not in to_paste) <= 40


@pytest.mark.parametrize("words", ["log --days 60", "log --days 60 --json", "simulate --runs 2"])
def test_a_closed_pipe_is_quiet(words):
    command = [sys.executable, "-m", "crawler", *words.split()]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as running:
        running.stdout.close()
        assert running.stderr.read() == b""


def test_version_and_completion():
    assert run("--version").stdout.startswith("crawler, version ")
    asked = {"_CRAWLER_COMPLETE": "bash_complete", "COMP_WORDS": "crawler si", "COMP_CWORD": "1"}
    assert run(env=os.environ | asked).stdout == "plain,simulate\n"


def test_help_imports_nothing_heavy():
    code = "import sys, crawler.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"networkx", "sqlite_utils", "questionary", "rich", "msgspec"} & set(loaded)


@pytest.mark.parametrize(
    "words",
    [
        "generate --size 3x3 -o m.txt",
        "map a.db -o m.txt",
        "map m.txt -o m.txt",
        "log --map m.txt -o m.txt",
        "log --campaign c.toml -o own.csv",
        "simulate --campaign c.toml --runs 1 -o own.csv",
    ],
)
def test_a_user_s_own_files_are_never_written_over(crawler, write, save, words):
    crawler("generate", "--size", "3x3", "-o", "m.txt")
    write("m.txt", Path("m.txt").read_text() + '0101 tower "Mine"')
    write("own.csv", "d2,Result\n1,Wolf\n2,Owl\n")
    write("c.toml", 'map = "m.txt"\n[encounters]\nforest = "own.csv"\n')
    before = {path: path.read_bytes() for path in Path().glob("*.*")}
    assert "stays" in crawler.refuses(*words.split())
    assert {path: path.read_bytes() for path in Path().glob("*.*")} == before
