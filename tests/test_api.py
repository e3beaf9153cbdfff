import pytest

from crawler import api


def test_a_game_is_made_stepped_read_and_saved(crawler):
    game = api.Game(api.load("starter", settings={"weather": "fog"}), seed=1)
    events = game.do("move E", dice=[2, 3, 1])
    assert [event["kind"] for event in events] == ["move", "danger", "still"]
    assert game.view.state.sigil.still_count == game.status()["still_count"] == 1
    game.save("a.db")
    assert crawler.json("journal", "a.db")["events"] == game.events()
    assert crawler.json("do", "a.db", "move W")["events"] == game.do("move W")


@pytest.mark.parametrize(("action", "dice"), [("move E", [6, 9]), ("fight", []), ("move up", [])])
def test_a_refusal_changes_nothing(action, dice):
    refused, untouched = (api.Game(api.load(), seed=1) for _ in range(2))
    with pytest.raises(api.Refusal):
        refused.do(action, dice)
    assert refused.status() == untouched.status()
    assert refused.do("move E") == untouched.do("move E")
