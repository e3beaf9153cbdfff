"""Words that might be taken for other words."""

import pytest

from crawler import api
from crawler.base.errors import Malformed
from crawler.engine import actions, verbs


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("loot a lost ring", actions.Resolve(loot=("a lost ring",))),
        ("loot tax paid stamp lost", actions.Resolve(loot=("tax paid stamp",), lost=True)),
        (
            "lost harm 2 loot claw marks map",
            actions.Resolve(2, loot=("claw marks map",), lost=True),
        ),
    ],
)
def test_loot_may_hold_the_words_of_other_terms(walk, typed, meant):
    assert verbs.read(walk().view, f"resolve {typed}") == meant


def test_using_several_is_refused_and_not_taken_for_one(walk):
    with pytest.raises(Malformed, match="One at a time"):
        walk().do("use Ration 3")


def test_a_status_from_the_api_does_not_change_with_the_game():
    game = api.Game(api.load("starter"), seed=1)
    before = game.status()
    rations = before["party"]["pack"]["Ration"]
    game.do("drop Ration")
    assert before["party"]["pack"]["Ration"] == rations
