"""Actions, and their words."""

import pytest

from crawler.engine import actions, verbs


@pytest.mark.parametrize(
    ("typed", "action"),
    [
        ("North-East", actions.Move("NE")),
        ("travel 0405 SAFEST", actions.Go("travel", "0405/0", "safest")),
        ("step", actions.Go("step")),
        ("portal 0405", actions.Portal("0405")),
        ("Rest UNGUARDED 3", actions.Rest("rest", 3, "unguarded")),
        ("drop 2 torches", actions.Handle("drop", "Torch", 2)),
        ("drop ration all", actions.Handle("drop", "Ration", 12)),
        ("light off", actions.SetLight(False)),
        ("call 3", actions.Call(3)),
        ("resolve lost loot 2sp, a key paid=14cp harm 1 harm 2 note lost harm",
         actions.Resolve(3, 0, 14, ("2sp", "a key"), "lost harm", True)),
        ("note @0304 Mind the well", actions.Note("Mind the well", "0304/0")),
        ("ask Likely: is it far?", actions.Ask("is it far?", "likely")),
        ("referee goods Ration 5", actions.Ruling("goods", "Ration 5")),
        ("pass, then camp", actions.PassThen(actions.Rest("camp"))),
        ("Undo", actions.TakeBack("undo")),
    ],
)  # fmt: skip
def test_words_are_read_once_and_an_action_s_own_words_read_back(walk, typed, action):
    view = walk().view
    assert verbs.read(view, typed) == action == verbs.read(view, str(action))


def test_going_on_past_the_harmless_stops_at_whatever_was_waiting(walk):
    rows = '[creatures.Wren]\nharmless = true\n[tables]\nCommon = ["Wren\\nTroll"]\nMood = ["Wary"]'
    party = walk(toml=rows)
    party.do("move E", "6")
    turn = party.do("pass, then move W")
    assert (turn.one("encounter")["name"], turn.of("move")) == ("Troll", [])
