"""A save of each released format still opens, whole, and plays on."""

import shutil
from collections import Counter

import pytest

from tests.harness import ROOT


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
