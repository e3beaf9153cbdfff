import pytest

from crawler.files import campaigns
from crawler.play.saved_game import SavedGame
from tests.harness import map_text


@pytest.fixture
def new(crawler, write):
    """Make a save at 0303/0 on a 6x6 map of one terrain, and return a way to act in it."""

    def new(terrain="plains", *settings, save="a.db", lines=""):
        write("map.txt", map_text(terrain) + lines)
        sets = [word for pair in ("weather=clear", *settings) for word in ("--set", pair)]
        crawler("new", save, "--map", "map.txt", "--start", "0303", "--seed", "1", *sets)

        def do(action, faces=""):
            return crawler.json("do", save, action, "--dice", faces)["events"]

        return do

    return new


@pytest.fixture
def journey(tmp_path, write):
    """Open a new save, a.db, on a 6x6 map of one terrain."""
    opened = []

    def journey(terrain="plains", *settings, campaign=None):
        map_file = write("map.txt", map_text(terrain))
        loaded = campaigns.load(campaign, map_file, ["start=0303", *settings], "1")
        opened.append(SavedGame.create(tmp_path / "a.db", loaded, "1"))
        return opened[-1]

    yield journey
    for each in opened:
        each.close()
