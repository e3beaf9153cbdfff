"""These tests know only the command, `crawler.api`, `crawler.state` and the save's views."""

import pytest

from crawler import api
from tests.harness import map_text


@pytest.fixture
def world(write):
    """The options for 0303/0 on a 6x6 map of one terrain, with the weather held clear.

    `lines` are added to the map, and `toml` is a campaign file's text. Other keywords are
    settings, with __ for a dot: `party__size=1`. `weather=""` lets the weather change.
    """

    def world(terrain="plains", lines="", toml="", **settings):
        words = ["--map", write("land.txt", map_text(terrain) + lines)]
        words += ["--campaign", write("own.toml", toml)] if toml else []
        for key, value in ({"start": "0303", "weather": "clear"} | settings).items():
            words += ["--set", f"{key.replace('__', '.')}={value}"]
        return words

    return world


@pytest.fixture(scope="session")
def _loaded():
    return {}


@pytest.fixture
def campaign(world, _loaded):
    """The same world, loaded. Tests that ask for the same one share it."""

    def campaign(*arguments, **keywords):
        words = world(*arguments, **keywords)
        settings = dict(word.split("=", 1) for word in words if "=" in word)
        own, key = "own.toml" if "--campaign" in words else None, repr((arguments, keywords))
        if key not in _loaded:
            _loaded[key] = api.load(own, "land.txt", settings)
        return _loaded[key]

    return campaign


@pytest.fixture
def game(campaign):
    """A game in that world."""
    return lambda *arguments, **keywords: api.Game(campaign(*arguments, **keywords), seed=1)
