import gc
import json
import random

import pytest
from click.testing import CliRunner
from hypothesis import settings

from crawler.cli import main
from crawler.files import campaigns
from crawler.play.saved_game import SavedGame
from tests import browsing
from tests.harness import Walk, map_text

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


def pytest_collection_finish():
    """The tests and all that they import stay to the end, so the collector can pass them over."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def _own_folders(tmp_path, monkeypatch):
    """Each test works in an empty folder, and keeps its named saves there."""
    monkeypatch.setenv("CRAWLER_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def _repeatable_seeds(monkeypatch):
    """A command that is given no seed gets the same one each time that the test runs."""
    seeds = random.Random(0)
    monkeypatch.setattr(random, "SystemRandom", lambda: seeds)


@pytest.fixture(scope="module")
def browser():
    """Not for the session: while it is open, its event loop keeps prompt_toolkit's from running."""
    if browsing.IS_SKIPPED:
        pytest.skip("needs Chromium")
    with browsing.chromium() as browser:
        yield browser


@pytest.fixture
def write(tmp_path):
    """Write a file in the test's folder, and return its name."""

    def write(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    return write


@pytest.fixture
def walk(write):
    """Start at 0303/0 on a 6x6 map of one terrain, with the weather held clear.

    `lines` are added to the map, and `toml` is a campaign file's text. Other keywords are
    settings, with __ for a dot: `party__size=1`. `weather=""` lets the weather change.
    """

    def walk(terrain="plains", lines="", toml="", seed="1", size=6, **settings):
        settings = {"start": "0303", "weather": "clear"} | settings
        pairs = [f"{key.replace('__', '.')}={value}" for key, value in settings.items()]
        map_file = write("walk.txt", map_text(terrain, size) + lines)
        return Walk(write("walk.toml", toml) if toml else None, map_file, pairs, seed)

    return walk


class Crawler:
    """The command, run in this process."""

    def run(self, *words, input=None):
        return CliRunner().invoke(main, list(map(str, words)), input, catch_exceptions=False)

    def __call__(self, *words, input=None):
        """What a command prints. It must succeed."""
        result = self.run(*words, input=input)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    def json(self, *words):
        return json.loads(self(*words, "--json"))

    def refuses(self, *words):
        """The message with which a command is refused."""
        result = self.run(*words)
        assert result.exit_code != 0, result.stdout
        return result.stderr


@pytest.fixture
def crawler():
    return Crawler()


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
        each.save.close()
