"""A save of each released format still opens, whole, and plays on."""

import os
import shutil
from collections import Counter
from pathlib import Path

import pytest

from crawler.play.saved_game import SavedGame
from crawler.present import lobby
from tests.harness import ROOT
from tests.saves.helpers import snapshot, story


@pytest.fixture
def save():
    """Left in mid-scene after a recursion, with a table of its own and a turn undone."""
    return shutil.copy(ROOT / "tests/saves/format-1.db", "old.db")


def test_it_stands_as_it_was_left(crawler, save):
    state = crawler.json("status", save)
    assert (state["day"], state["hour"], state["at"], state["weather"]) == (3, 6, "0303/4", "fog")
    assert state["pending"]["name"] == "Hag Coven"
    assert (state["party"]["purse"], state["party"]["pack"]["Strange Brew"]) == (25, 2)
    assert len(crawler.json("journal", save)["events"]) == 115
    assert "Kept for ever: <b>'|" in crawler("journal", save, "--search", "kept for ever")


def test_its_remade_land_lies_as_it_did(crawler, save):
    land = crawler.json("map", save, "--referee")
    terrain = Counter(cell["terrain"] for cell in land["cells"])
    assert (terrain["plains"], terrain["forest"], terrain["dead-forest"]) == (95, 63, 58)
    assert [land["hexes"][f"010{row}"] for row in (1, 2, 4)] == ["mountains", "forest", "hills"]


def test_it_plays_on_and_can_be_undone(crawler, save):
    assert crawler.json("do", save, "redo")["events"][0]["question"] == "Will it open?"
    assert crawler.json("do", save, "agree")["state"]["pending"]["name"] == "Wolf"
    crawler("do", save, "resolve")
    assert crawler.json("do", save, "roll own", "--dice", "3")["events"][0]["result"] == "Owl"
    assert crawler.json("do", save, "move E")["state"]["at"] == "0303/3"
    while "undo" in (state := crawler.json("do", save, "undo")["state"])["actions"]:
        pass
    assert (state["day"], state["at"], state["party"]["purse"]) == (1, "0105/0", 30)


@pytest.fixture
def left(request):
    """One of the saves in format-1/, each with its last turn undone, and its journal beside it."""
    return shutil.copy(ROOT / f"tests/saves/format-1/{request.param}.db", "old.db")


@pytest.mark.parametrize("name", ["mid-fight", "mid-market", "mid-chase"])
def test_a_journal_exports_as_it_did_but_for_a_row_s_note(crawler, name):
    shutil.copy(ROOT / f"tests/saves/format-1/{name}.db", "old.db")
    crawler("journal", "old.db", "-o", "now.md")
    then = (ROOT / f"tests/saves/format-1/{name}.md").read_text(encoding="utf-8")
    assert Path("now.md").read_text(encoding="utf-8") == then.replace(" (secretly spies)", "")
    assert ("secretly spies" in crawler("journal", "old.db", "--referee")) == (name == "mid-fight")


@pytest.mark.parametrize("left", ["mid-fight", "mid-market", "mid-chase"], indirect=True)
def test_every_old_turn_can_be_undone_and_redone(crawler, left):
    def now():
        with SavedGame.open(Path(left)) as game:
            return snapshot(game), sorted(map(str, story(game)))

    crawler("do", left, "redo")
    end = now()
    for word in "undo", "redo":
        while word in crawler.json("do", left, word)["state"]["actions"]:
            pass
    assert now() == end


@pytest.mark.parametrize("left", ["mid-fight"], indirect=True)
def test_a_fight_plays_on_with_its_secrets_out_of_the_view(crawler, left):
    with SavedGame.open(Path(left)) as game:
        assert "spies" not in repr(game.view.state)
        assert (game.journey.land.wilds_call, list(game.journey.land.intents)) == (
            "skip",
            ["Hunters"],
        )
    won = crawler.json("do", left, "fight", "--dice", "19")["state"]
    assert (won["party"]["vitality"], won["pending"]["name"]) == (13, "peddlers")


@pytest.mark.parametrize("left", ["mid-market"], indirect=True)
def test_a_market_plays_on(crawler, left):
    state = crawler.json("do", left, "buy Ration")["state"]
    assert (state["party"]["purse"], state["pending"]["stock"]["Ration"]) == (30 - 3 * 2, 96)
    assert state["still_count"] == 2


@pytest.mark.parametrize("left", ["mid-chase"], indirect=True)
def test_a_chase_plays_on(crawler, left):
    danger, *_, chase = crawler.json("do", left, "move E", "--dice", "2,1,1,1,20")["events"][1:]
    assert danger["modifiers"] == {"pursued": 1, "watched": 1}
    assert (chase["what"], chase["name"]) == ("shaken", "Warg")


def test_the_opening_menu_upgrades_nothing(crawler, save):
    Path("home").mkdir()
    before = Path(shutil.copy(save, "home")).read_bytes()
    assert len(lobby.recent()) == 1
    assert [path.read_bytes() for path in Path("home").iterdir()] == [before]


def test_one_that_cannot_be_written_to_can_still_be_read(crawler, save, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: False)
    before = Path(save).read_bytes()
    assert crawler.json("status", save)["pending"]["name"] == "Hag Coven"
    assert "read-only" in crawler.refuses("do", save, "agree")
    assert Path(save).read_bytes() == before


@pytest.fixture
def second():
    """Two members, lost and in a fight, on a keyed map under `classic`, with a turn undone."""
    return shutil.copy(ROOT / "tests/saves/format-2.db", "old.db")


def test_format_2_stands_as_it_was_left(crawler, second):
    state = crawler.json("status", second, "--referee")
    assert (state["day"], state["hour"], state["minute"]) == (2, 7, 25)
    assert (state["at"], state["truly"], state["pending"]["kind"]) == ("0102/2", "0102/0", "fight")
    pim, brannoch = state["party"]["members"]
    assert (pim["skills"]["survival"], brannoch["vitality"]) == (3, 11)
    assert [thread["kind"] for thread in state["threads"]] == ["errand", "vow"]
    assert (state["orders"]["wary"], state["people"][0]["name"]) == ("stop", "Wat")
    assert "Kept for ever: <b>'|" in crawler("journal", second, "--search", "kept for ever")
    assert "no bottom" in crawler("journal", second, "--referee")
    assert "no bottom" not in crawler("journal", second)


def test_format_2_plays_on_and_can_be_undone(crawler, second):
    assert crawler.json("do", second, "redo")["state"]["pending"] is None
    assert crawler.json("do", second, "roll own", "--dice", "3")["events"][0]["result"] == "Owl"
    assert crawler.json("do", second, "explore")["state"]["at"] == "0102/0"
    while "undo" in (state := crawler.json("do", second, "undo")["state"])["actions"]:
        pass
    assert (state["day"], state["at"], state["threads"]) == (1, "0101/0", [])
