"""What the party knows of rivers, shut paths and its goal."""

import pytest

from tests.engine.play import QUEST, WAYS

ROCKFALL = """
[scenes.Rockfall.stages.start]
text = ["The slope gives way."]
effects = [{ do = "path", change = "shut-ahead" }]
"""


def test_a_river_shows_only_where_it_runs_and_once_it_is_seen(start):
    game = start("plains", "0601-0602 river\n")
    river = game.cell("0601/0")
    assert not game.view.has_river(river) and not game.view.has_river(game.state.at)
    game.do("referee reveal 0601")
    assert game.view.has_river(river)


def test_the_names_of_the_goal_and_challenges_are_known_from_the_start_and_no_others(start):
    lines = '0101 plains tower "Far End"\n0601 plains tower "Arch"\n0606 plains tower "Secret"\n'
    game = start("plains", lines, QUEST + 'place = "0601"', goal="0101")
    assert {site.name for site in game.view.sites().values()} == {"Far End", "Arch"}


@pytest.mark.parametrize(
    ("ends", "found", "seeks"), [("true", 1, True), ("true", 2, False), ("false", 1, False)]
)
def test_fragments_must_be_sought_only_if_their_challenge_is_the_way_to_win(
    start, ends, found, seeks
):
    game = start(toml=f"{QUEST}ends = {ends}")
    game.state.quests["The Gate"].found = found
    assert game.view.must_seek() == seeks


def test_a_shut_path_is_on_the_map_whichever_way_it_runs(start):
    for way in WAYS:
        game = start(toml=ROCKFALL)
        game.do(f"move {way}")
        game.do("referee meet Rockfall")
        assert [near for near, _ in game.view.shut_paths()] == [game.state.at], way
