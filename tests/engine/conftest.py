import pytest

from tests.engine.play import HUSH, SHEET, Play


@pytest.fixture
def start(walk):
    """Like `walk`, with a party that has no bonuses. Still Watches do nothing, unless `still`."""

    def start(terrain="plains", lines="", toml="", still=False, **settings):
        return Play(walk(terrain, lines, toml + ("" if still else HUSH), **SHEET | settings))

    return start


@pytest.fixture
def rare(start):
    """Step east into a Rare scene in the Dead Forest, with faces for the scene's own dice."""

    def rare(name, *faces, lines="", toml="", **settings):
        game = start("dead-forest", lines, toml, **settings)
        game.rare(name, *faces)
        return game

    return rare
